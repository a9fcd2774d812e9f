//! Flash movies: their characters and timelines. What only a reader needs, such as names and labels, is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use spritekiln_movie::Role;
use spritekiln_movie::swf::{
    BlendMode, Character, CharacterId, ColorTransform, Depth, Edge, EdgeStyles, FillStyle, Filter, Frame,
    Glow, Gradient, GradientKind, Instance, Keyframe, LineStyle, Matrix, MorphShape, Movie, PlacedGlyph,
    Shape, StaticText, StyledPath, Subject, Timeline,
};

use crate::codec::{Decoded, Reader, Stored, Writer, require, stored_enum, stored_struct};

stored_struct!(Frame { subject, age, to_puppet, color_transform, hides_markers });
stored_enum!(Subject { 0 => Stage, 1 => Instance(instance), 2 => Depths { clip, depths, has_backdrop } });

stored_enum!(Character {
    0 => Shape(shape),
    1 => MorphShape(shape),
    2 => StaticText(text),
    3 => Bitmap(bitmap),
    4 => MovieClip(timeline),
    5 => LeftOut,
});
stored_struct!(Shape { paths, group_count });
stored_struct!(StyledPath { path, fill_style, fill_rule, line_style });
stored_struct!(MorphShape { edges, fill_styles, line_styles });
stored_struct!(Edge { from, control, to, styles });
stored_struct!(EdgeStyles { left_fill, right_fill, line });
stored_struct!(StaticText { glyphs, lacks_glyphs });
stored_struct!(PlacedGlyph { outline, transform, color });

stored_enum!(FillStyle { 0 => Color(color), 1 => Gradient(gradient), 2 => Bitmap { id, matrix, is_smoothed, is_repeating } });
// The format itself has room for 15 stops.
stored_struct!(Gradient { kind, matrix, spread, is_in_linear_light, records }, |gradient| gradient
    .records
    .len()
    < 16);
stored_enum!(GradientKind { 0 => Linear, 1 => Radial(focus) });
stored_struct!(Matrix { factors, translation });
stored_struct!(LineStyle {
    width,
    fill_style,
    cap,
    join,
    miter_limit,
    scales_with_x,
    scales_with_y,
    may_close
});

stored_struct!(Keyframe { frame, instance });
stored_struct!(ColorTransform { mult_terms, add_terms });
stored_enum!(BlendMode { 0 => Normal, 1 => Layer, 2 => Alpha, 3 => Erase, 4 => Blend(blend) });
stored_enum!(Filter { 0 => Blur(deviation), 1 => Glow(glow), 2 => ColorMatrix(rows), 3 => LeftOut });
stored_struct!(Glow { deviation, offset, strength, color, is_inner, is_knockout, shows_source });
stored_enum!(Role { 0 => Art, 1 => Pivot, 2 => Hitbox, 3 => Point });

impl Stored for RangeInclusive<Depth> {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&[*self.start(), *self.end()]);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let [first, last] = reader.get()?;
        require(first <= last, "a range of depths")?;
        Ok(first..=last)
    }
}

impl Stored for Instance {
    fn write(&self, writer: &mut Writer<'_>) {
        let Self {
            character,
            placed_frame,
            transform,
            color_transform,
            ratio,
            role,
            clip_depth,
            filters,
            blend_mode,
            background,
            is_hidden,
            name: _,
            filters_hash: _,
        } = self;
        writer.put(character);
        writer.put(placed_frame);
        writer.put(transform);
        writer.put(color_transform);
        writer.put(ratio);
        writer.put(role);
        writer.put(clip_depth);
        writer.put(filters);
        writer.put(blend_mode);
        writer.put(background);
        writer.put(is_hidden);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Self {
            character: reader.get()?,
            placed_frame: reader.get()?,
            transform: reader.get()?,
            color_transform: reader.get()?,
            ratio: reader.get()?,
            role: reader.get()?,
            clip_depth: reader.get()?,
            filters: reader.get()?,
            blend_mode: reader.get()?,
            background: reader.get()?,
            is_hidden: reader.get()?,
            ..Self::default()
        })
    }
}

impl Stored for Timeline {
    fn write(&self, writer: &mut Writer<'_>) {
        let Self { frame_count, depths, labels: _ } = self;
        writer.put(frame_count);
        writer.put(depths);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Self { frame_count: reader.get()?, depths: reader.get()?, ..Self::default() })
    }
}

/// Writes a movie with only the characters that `roots` lead to, so that a few symbols of a large library stay small.
pub(super) fn write_movie(movie: &Movie, roots: BTreeSet<CharacterId>, writer: &mut Writer<'_>) {
    let mut used: BTreeMap<CharacterId, &Character> = BTreeMap::new();
    let mut waiting = Vec::from_iter(roots);
    while let Some(id) = waiting.pop() {
        let Some(character) = movie.characters.get(&id).filter(|_| !used.contains_key(&id)) else { continue };
        used.insert(id, character);
        match character {
            Character::MovieClip(timeline) => waiting.extend(timeline.characters()),
            Character::Shape(shape) => waiting.extend(shape.bitmap_ids()),
            Character::MorphShape(morph) => waiting.extend(morph.at(0.0).bitmap_ids()),
            Character::StaticText(_) | Character::Bitmap(_) | Character::LeftOut => {}
        }
    }
    writer.put(&(movie.stage, movie.background));
    writer.put(&used.len());
    for (id, character) in used {
        writer.put(&id);
        writer.put(character);
    }
}

pub(super) fn read_movie(reader: &mut Reader<'_>) -> Decoded<Movie> {
    let (stage, background) = reader.get()?;
    Ok(Movie { stage, background, characters: reader.get()?, ..Movie::default() })
}
