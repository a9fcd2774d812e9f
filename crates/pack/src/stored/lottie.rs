//! Lottie animations: their layers, shapes and keyframes. What only a reader needs, such as names, is left out.

use spritekiln_movie::Role;
use spritekiln_movie::lottie::*;

use crate::codec::{Decimals, Decoded, Reader, Stored, Writer, invalid, require, stored_enum, stored_struct};

// The byte that a property starts with. Most are absent or still, and those two are kept short.
const ABSENT: u8 = 0;
const STILL: u8 = 1;
const KEYED: u8 = 2;
const LOOPED: u8 = 3;
const COMPUTED: u8 = 4;
/// About what the list that holds a property's keyframes takes in memory, with one of them.
const BYTES_PER_TRACK: u64 = size_of::<Keyframe>() as u64 + 64;

stored_struct!(Frame { subject, time });
stored_enum!(Subject {
    0 => Whole { scale },
    1 => Layers { composition, top, clip },
    2 => Layer { composition, index, space, is_in_own_space },
    3 => Shapes { list, drawn, is_untinted },
});
stored_struct!(ListAddress { composition, layer, path });

stored_struct!(Animation { bounds, frame_rate, in_point, out_point, compositions }, |animation| {
    let is_linked_within = |layer: &Layer, count: usize| {
        let mut others = layer.parent.into_iter().chain(layer.matte.map(|matte| matte.layer));
        others.all(|other| other < count)
            && layer.precomposition().is_none_or(|inner| inner < animation.compositions.len())
    };
    animation
        .compositions
        .iter()
        .all(|layers| layers.iter().all(|layer| is_linked_within(layer, layers.len())))
});
stored_enum!(Content {
    0 => Null,
    1 => Shapes(elements),
    2 => Solid { color, size },
    3 => Image(image),
    4 => Text(text),
    5 => Precomposition(precomposition),
});
stored_struct!(Image { node, size });
stored_struct!(Precomposition { composition, size, start_time, time_stretch, time_remap });
stored_struct!(TrackMatte { layer, kind });
stored_struct!(Mask { mode, is_inverted, is_closed, path, opacity, expansion, feather });
stored_enum!(MaskMode { 0 => Add, 1 => Subtract, 2 => Intersect, 3 => Lighten, 4 => Darken, 5 => Difference });
stored_struct!(Transform {
    anchor,
    position,
    split_position,
    scale,
    rotation,
    skew,
    skew_axis,
    tilt,
    opacity,
    auto_orient
});
stored_struct!(SplitPosition { x, y });
stored_struct!(Tilt { x_rotation, y_rotation, orientation });

stored_struct!(Easing { out_handle, in_handle }, |easing| {
    are_in_range(&[easing.out_handle.x, easing.out_handle.y, easing.in_handle.x, easing.in_handle.y])
});
stored_struct!(SpatialTangents { out_tangent, in_tangent }, |tangents| {
    are_in_range(&[
        tangents.out_tangent.x,
        tangents.out_tangent.y,
        tangents.in_tangent.x,
        tangents.in_tangent.y,
    ])
});
stored_struct!(Loop { track, side, kind, cycle });
stored_enum!(LoopSide { 0 => In, 1 => Out });
stored_enum!(LoopKind { 0 => Cycle, 1 => PingPong, 2 => Offset, 3 => Continue });

stored_enum!(GraphicElement {
    0 => Shape(shape),
    1 => Style(style),
    2 => Modifier(modifier),
    3 => Join,
    4 => Merge(mode),
    5 => Group(group),
    6 => Repeater(repeater),
});
stored_struct!(Group { elements, transform, blend });
stored_struct!(Repeater { copies, offset, transform, start_opacity, end_opacity, later_copies_on_top });
stored_struct!(Shape { kind, center, is_reversed });
stored_enum!(ShapeKind {
    0 => Path { bezier, is_closed },
    1 => Rectangle { size, corner_radius },
    2 => Ellipse { size },
    3 => PolyStar(star),
});
stored_struct!(PolyStar { outer, inner, points, rotation });
stored_struct!(Ring { radius, roundness });
stored_struct!(Style { paint, stroke, fill_rule, opacity, blend });
stored_enum!(Paint { 0 => Solid(color), 1 => Gradient(gradient) });
stored_struct!(StrokeProperties { width, line_cap, line_join, miter_limit, dashes, dash_offset });
stored_struct!(Gradient { stops, start, end, highlight });
stored_struct!(GradientStops { numbers, color_stop_count });
stored_struct!(Highlight { length, angle });
stored_enum!(Modifier { 0 => TrimPath(trim), 1 => RoundedCorners { radius }, 2 => OffsetPath(offset), 3 => Distortion(distortion) });
stored_struct!(TrimPath { start, end, offset, is_sequential });
stored_struct!(OffsetPath { amount, line_join, miter_limit });
stored_enum!(kurbo::Join { 0 => Miter, 1 => Round, 2 => Bevel });
stored_enum!(Distortion { 0 => PuckerBloat { amount }, 1 => Twist { angle, center }, 2 => ZigZag(zig_zag) });
stored_struct!(ZigZag { amplitude, ridges, point_type });
stored_enum!(MergeMode { 0 => Add, 1 => Subtract, 2 => Intersect, 3 => Exclude });

stored_struct!(Effects { effects, styles });
stored_enum!(Effect {
    0 => DropShadow(shadow),
    1 => Blur(blur),
    2 => Fill { color, opacity },
    3 => Tint { black, white, amount },
    4 => Tritone { shadows, midtones, highlights, original },
    5 => Ramp(ramp),
});
stored_struct!(DropShadow { color, opacity, direction, distance, softness, is_alone });
stored_struct!(Blur { blurriness, dimensions, repeats_edges });
stored_struct!(Ramp { start, start_color, end, end_color, shape, original });
stored_struct!(LayerStyle { kind, paint, opacity, blend_mode });
stored_enum!(StylePaint { 0 => Halo(halo), 1 => Color(color), 2 => Gradient(overlay) });
stored_struct!(Halo { color, size, choke, angle, distance, source });
stored_struct!(Overlay { stops, shape, angle, is_reversed, scale, offset });

stored_struct!(Text { documents, document_index, animators, alignment, path });
stored_struct!(Document {
    layout,
    size,
    ascent,
    line_height,
    origin,
    box_width,
    alignment,
    baseline_shift,
    fill,
    stroke,
    stroke_width,
    is_stroke_on_top,
});
// A frame's steps are counted by the units, so those must cover the lines and the letters.
stored_struct!(Layout { lines, unit_counts, grouping }, |layout| {
    let letter_count: usize = layout.lines.iter().map(|line| line.letters.len()).sum();
    letter_count <= layout.unit_counts[Unit::Letter as usize]
        && layout.lines.len() <= layout.unit_counts[Unit::Line as usize]
});
stored_struct!(Line { letters, width });
stored_struct!(PlacedLetter { outline, span, group_span, units_before });
stored_enum!(Grouping { 0 => Letter, 1 => Word, 2 => Line, 3 => All });
stored_struct!(TextPath {
    path,
    is_closed,
    first_margin,
    last_margin,
    is_reversed,
    is_perpendicular,
    is_forced
});
stored_struct!(Animator { selector, attributes }, |animator| animator.attributes.len() <= Attribute::COUNT);
stored_enum!(Attribute {
    0 => Anchor,
    1 => Position,
    2 => Scale,
    3 => Rotation,
    4 => Skew,
    5 => SkewAxis,
    6 => Opacity,
    7 => FillColor,
    8 => FillOpacity,
    9 => StrokeColor,
    10 => StrokeOpacity,
    11 => StrokeWidth,
    12 => Tracking,
    13 => LineSpacing,
    14 => Blur,
});
stored_struct!(Selector {
    unit,
    is_by_index,
    shape,
    seed,
    start,
    end,
    offset,
    amount,
    ease_low,
    ease_high,
    smoothness
});
stored_enum!(Unit { 0 => Letter, 1 => LetterButSpace, 2 => Word, 3 => Line });
stored_enum!(RangeShape { 0 => Square, 1 => RampUp, 2 => RampDown, 3 => Triangle, 4 => Round, 5 => Smooth });

/// Drawing counts on numbers being no larger than a reader leaves them.
fn are_in_range(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.abs() <= MAX_NUMBER)
}

fn read_value(reader: &mut Reader<'_>) -> Decoded<Vec<f64>> {
    let Decimals(numbers) = reader.get()?;
    require(are_in_range(&numbers), "a keyframe")?;
    Ok(numbers)
}

impl Stored for Layer {
    fn write(&self, writer: &mut Writer<'_>) {
        let Self {
            content,
            frames,
            transform,
            parent,
            matte,
            is_visible,
            masks,
            effects,
            blend,
            name: _,
            own_name: _,
            role: _,
        } = self;
        writer.put(content);
        writer.put(frames);
        writer.put(transform);
        writer.put(parent);
        writer.put(matte);
        writer.put(is_visible);
        writer.put(masks);
        writer.put(effects);
        writer.put(blend);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Self {
            content: reader.get()?,
            frames: reader.get()?,
            transform: reader.get()?,
            parent: reader.get()?,
            matte: reader.get()?,
            is_visible: reader.get()?,
            masks: reader.get()?,
            effects: reader.get()?,
            blend: reader.get()?,
            name: "a layer".to_owned(),
            own_name: None,
            role: Role::Art,
        })
    }
}

impl Stored for Keyframe {
    fn write(&self, writer: &mut Writer<'_>) {
        let Self { time, value, end_value, is_hold, easings, spatial_tangents } = self;
        writer.put(time);
        Decimals::write(value, writer);
        Decimals::write(end_value, writer);
        writer.put(is_hold);
        writer.put(easings);
        writer.put(spatial_tangents);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let keyframe = Self {
            time: reader.get()?,
            value: read_value(reader)?,
            end_value: read_value(reader)?,
            is_hold: reader.get()?,
            easings: reader.get()?,
            spatial_tangents: reader.get()?,
        };
        require(keyframe.time.is_finite() && keyframe.easings.len() <= MAX_EASED_DIMENSIONS, "a keyframe")?;
        Ok(keyframe)
    }
}

impl Stored for Track {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put_all(self.keyframes());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let keyframes: Vec<Keyframe> = reader.get()?;
        require(keyframes.is_sorted_by_key(|keyframe| keyframe.time), "a list of keyframes")?;
        Ok(Self::new(keyframes))
    }
}

impl Stored for Property {
    fn write(&self, writer: &mut Writer<'_>) {
        match self {
            Self::Keyed(track) => match track.keyframes() {
                _ if track.max_len() == 0 => writer.byte(ABSENT),
                [only] => {
                    writer.byte(STILL);
                    Decimals::write(&only.value, writer);
                }
                _ => writer.put(&(KEYED, track.clone())),
            },
            Self::Looped(repeating, times) => writer.put(&(LOOPED, (repeating.clone(), times.clone()))),
            Self::Computed(curve, len) => writer.put(&(COMPUTED, (curve.clone(), *len))),
        }
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.budget.spend(BYTES_PER_TRACK)?;
        match reader.byte()? {
            ABSENT => Ok(Self::default()),
            STILL => read_value(reader).map(Self::constant),
            KEYED => reader.get().map(Self::Keyed),
            LOOPED => Ok(Self::Looped(reader.get()?, reader.get()?)),
            COMPUTED => Ok(Self::Computed(reader.get()?, reader.get::<usize>()?.min(MAX_COMPUTED_LEN))),
            _ => Err(invalid("a property")),
        }
    }
}
