//! Reads a movie's tags into its characters and timelines.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use spritekiln_core::internal::Bitmap;
use spritekiln_core::{Color, Error, Rect, Result};
use spritekiln_files::internal::BitmapError;
use spritekiln_files::limits;
use swf::extensions::ReadSwfExt;
use swf::read::Reader;
use swf::{ButtonState, SwfStr, Tag, TagCode, Twips};

use super::container::{RawTag, next_tag, unpack};
use super::morph::Morph;
use super::shape::{Shape, bitmap_ids};
use super::text::{Font, Text, glyphs_overlap};
use super::timeline::Timeline;
use super::{bitmaps, filters};
use crate::animation::{Reel, find_cycles};

/// The id that stands for the main timeline.
pub(super) const MAIN: u16 = 0;

pub(super) enum Character {
    Shape(Shape),
    Morph(Morph),
    Text(Text),
    Bitmap(Arc<Bitmap>),
    Symbol(Timeline),
    /// It has had its warning.
    Undrawn,
}

pub(super) struct Movie {
    pub stage: Rect,
    pub background: Color,
    pub rate: f64,
    pub characters: BTreeMap<u16, Character>,
    pub exports: BTreeMap<String, u16>,
    pub grids: HashMap<u16, Rect>,
    /// The frames of each symbol that moves: its own, or if it has only one, the most of any in it.
    pub lengths: HashMap<u16, u32>,
}

pub(super) fn point(x: Twips, y: Twips) -> Vec2 {
    vec2(x.get() as f32, y.get() as f32) / 20.0
}

fn rect(rect: &swf::Rectangle<Twips>) -> Rect {
    Rect { min: point(rect.x_min, rect.y_min), max: point(rect.x_max, rect.y_max) }
}

pub(super) fn affine(matrix: &swf::Matrix) -> Affine2 {
    let [a, b, c, d] = [matrix.a, matrix.b, matrix.c, matrix.d].map(|value| value.to_f32());
    Affine2::from_cols(vec2(a, b), vec2(c, d), point(matrix.tx, matrix.ty))
}

pub(super) fn color(color: swf::Color) -> Color {
    Color::rgba(color.r, color.g, color.b, color.a)
}

struct Loader<'a> {
    movie: Movie,
    reel: &'a mut Reel,
    version: u8,
    fonts: HashMap<u16, Font>,
    jpeg_tables: &'a [u8],
    /// The bitmaps that shapes are filled with.
    fills: Vec<(u16, u16)>,
    tags: u32,
    art_bytes: usize,
    glyphs: usize,
    pixels: u64,
}

impl Movie {
    pub fn read(bytes: &[u8], reel: &mut Reel) -> Result<Self> {
        let (version, body) = unpack(bytes).map_err(|error| reel.error(None, error))?;
        let mut reader = Reader::new(&body, version);
        let (Ok(stage), Ok(rate), Ok(_)) = (reader.read_rectangle(), reader.read_u16(), reader.read_u16())
        else {
            return Err(reel.error(None, "it is cut short in its header"));
        };
        let movie = Self {
            stage: rect(&stage),
            background: Color::WHITE,
            // At 0 a player goes as fast as it can.
            rate: if rate == 0 { 60.0 } else { f64::from(rate) / 256.0 },
            characters: BTreeMap::new(),
            exports: BTreeMap::new(),
            grids: HashMap::new(),
            lengths: HashMap::new(),
        };
        let (fonts, fills) = Default::default();
        let mut loader = Loader {
            movie,
            reel,
            version,
            fonts,
            jpeg_tables: &[],
            fills,
            tags: 0,
            art_bytes: 0,
            glyphs: 0,
            pixels: 0,
        };
        let main = loader.timeline(MAIN, reader.get_ref())?;
        loader.movie.characters.insert(MAIN, Character::Symbol(main));
        loader.check_links();
        Ok(loader.movie)
    }

    pub fn timeline(&self, id: u16) -> Option<&Timeline> {
        if let Character::Symbol(timeline) = self.characters.get(&id)? { Some(timeline) } else { None }
    }
}

fn describe(id: u16) -> String {
    if id == MAIN { "the main timeline".to_owned() } else { format!("symbol {id}") }
}

impl<'a> Loader<'a> {
    fn timeline(&mut self, id: u16, mut bytes: &'a [u8]) -> Result<Timeline> {
        let mut timeline = Timeline::default();
        // Some tools leave out a symbol's end tag. The file's is the sign that it is whole.
        while id == MAIN || !bytes.is_empty() {
            let raw = next_tag(&mut bytes)
                .ok_or_else(|| self.reel.error(Some(&describe(id)), "it is cut short"))?;
            self.count(&raw, id)?;
            match (TagCode::from_u16(raw.code), raw.body) {
                (Some(TagCode::End), _) => break,
                (Some(TagCode::DefineSprite), [low, high, _, _, tags @ ..])
                    if id == MAIN && [*low, *high] != [0; 2] =>
                {
                    let inner = u16::from_le_bytes([*low, *high]);
                    let symbol = self.timeline(inner, tags)?;
                    self.define(inner, Character::Symbol(symbol));
                }
                (Some(TagCode::DefineSprite), _) => {
                    self.reel.warn(&describe(id), "a symbol that is defined wrongly is left out")
                }
                (Some(TagCode::DefineFont2 | TagCode::DefineFont3), body) if glyphs_overlap(body) => {
                    self.reel.warn(&describe(id), "a font whose glyphs overlap in the file is left out");
                }
                (code, _) => match Reader::new(raw.whole, self.version).read_tag() {
                    Ok(tag) => self.tag(tag, &mut timeline, id)?,
                    Err(error) => {
                        let name = code.map_or_else(|| raw.code.to_string(), |code| format!("{code:?}"));
                        self.reel.warn(&describe(id), format!("a damaged {name} tag is left out: {error}"));
                    }
                },
            }
        }
        Ok(timeline)
    }

    fn count(&mut self, raw: &RawTag<'_>, id: u16) -> Result<()> {
        use TagCode::{DefineFont, DefineFont2, DefineFont3, DefineMorphShape, DefineMorphShape2};
        use TagCode::{DefineShape, DefineShape2, DefineShape3, DefineShape4, DefineText, DefineText2};
        self.tags += 1;
        match TagCode::from_u16(raw.code) {
            Some(
                DefineShape | DefineShape2 | DefineShape3 | DefineShape4 | DefineMorphShape
                | DefineMorphShape2,
            )
            | Some(DefineFont | DefineFont2 | DefineFont3 | TagCode::DefineButton | TagCode::DefineButton2) =>
            {
                self.art_bytes += raw.body.len();
            }
            // A glyph of a text can take no bits at all.
            Some(DefineText | DefineText2) => self.art_bytes += raw.body.len() * 16,
            _ => {}
        }
        let cause = match () {
            () if self.tags > limits::ELEMENTS => {
                format!("the file is past the limit of {} tags", limits::ELEMENTS)
            }
            () if self.art_bytes > limits::SWF_SHAPE_BYTES => {
                format!(
                    "the file's shapes and fonts are past the limit of {} MiB",
                    limits::SWF_SHAPE_BYTES >> 20
                )
            }
            () if self.glyphs > limits::ELEMENTS as usize => {
                format!("the file's texts are past the limit of {} glyphs", limits::ELEMENTS)
            }
            () => return Ok(()),
        };
        Err(self.reel.error(Some(&describe(id)), cause))
    }

    fn text(&self, text: &SwfStr) -> String {
        text.to_string_lossy(SwfStr::encoding_for_version(self.version))
    }

    /// As in a player, the first definition of an id stands.
    fn define(&mut self, id: u16, character: Character) {
        self.movie.characters.entry(id).or_insert(character);
    }

    fn leave_out(&mut self, id: u16, cause: impl Into<String>) {
        self.reel.warn(&describe(id), cause);
        self.define(id, Character::Undrawn);
    }

    fn define_bitmap(
        &mut self,
        id: u16,
        decode: impl FnOnce(&mut u64) -> Result<Bitmap, BitmapError>,
    ) -> Result<(), Error> {
        match decode(&mut self.pixels) {
            Ok(bitmap) => self.define(id, Character::Bitmap(bitmap.into())),
            Err(BitmapError::OverLimit(cause)) => return Err(self.reel.error(Some(&describe(id)), cause)),
            Err(error) => self.leave_out(id, format!("{error}; nothing is drawn for it")),
        }
        Ok(())
    }

    fn check_filters(&mut self, list: &[swf::Filter], id: u16) {
        for name in list.iter().filter_map(filters::unsupported) {
            self.reel.warn(&describe(id), format!("the {name} filter is left out"));
        }
    }

    fn tag(&mut self, tag: Tag<'a>, timeline: &mut Timeline, id: u16) -> Result<()> {
        let mut warn = |cause: &str| self.reel.warn(&describe(id), cause);
        match tag {
            Tag::DoAction(_) | Tag::DoInitAction { .. } | Tag::DoAbc(_) | Tag::DoAbc2(_) => warn(SCRIPTS),
            Tag::DefineSound(_) | Tag::SoundStreamBlock(_) | Tag::StartSound(_) | Tag::StartSound2 { .. } => {
                warn("sound is not played");
            }
            Tag::ImportAssets { .. } => warn("symbols from another file are left out"),
            Tag::ShowFrame => timeline.frames += 1,
            Tag::RemoveObject(remove) => timeline.remove(remove.depth),
            Tag::PlaceObject(place) => {
                if place.clip_actions.is_some() {
                    warn(SCRIPTS);
                }
                if place.class_name.is_some() && place.action == swf::PlaceObjectAction::None {
                    warn("an instance that only a script could make is left out");
                }
                self.check_filters(place.filters.as_deref().unwrap_or_default(), id);
                timeline.place(place.name.map(|name| self.text(name)), *place);
            }
            Tag::FrameLabel(label) => _ = timeline.labels.insert((timeline.frames, self.text(label.label))),
            Tag::DefineSceneAndFrameLabelData(data) => {
                timeline
                    .labels
                    .extend(data.frame_labels.iter().map(|label| (label.frame_num, self.text(label.label))));
            }
            tag => return self.definition(tag),
        }
        Ok(())
    }

    fn definition(&mut self, tag: Tag<'a>) -> Result<()> {
        match tag {
            Tag::SetBackgroundColor(background) => self.movie.background = color(background),
            Tag::ExportAssets(list) => {
                let names = Vec::from_iter(list.iter().map(|export| (self.text(export.name), export.id)));
                self.movie.exports.extend(names);
            }
            Tag::SymbolClass(list) => {
                let names = Vec::from_iter(list.iter().map(|link| (self.text(link.class_name), link.id)));
                self.movie.exports.extend(names);
            }
            Tag::DefineScalingGrid { id, splitter_rect } => {
                _ = self.movie.grids.insert(id, rect(&splitter_rect))
            }
            Tag::DefineShape(shape) => {
                let drawn = Shape::of(&shape);
                self.fills.extend(bitmap_ids(&drawn).map(|bitmap| (shape.id, bitmap)));
                self.define(shape.id, Character::Shape(drawn));
            }
            Tag::DefineMorphShape(tween) => {
                let (id, morph) = (tween.id, Morph::new(*tween));
                self.fills.extend(bitmap_ids(&morph.at(0.0)).map(|bitmap| (id, bitmap)));
                self.define(id, Character::Morph(morph));
            }
            Tag::DefineFont(font) => _ = self.fonts.insert(font.id, Font::new(1, &font.glyphs)),
            Tag::DefineFont2(font) => {
                self.fonts.insert(
                    font.id,
                    Font::new(font.version, font.glyphs.iter().map(|glyph| &glyph.shape_records)),
                );
            }
            Tag::DefineText(source) | Tag::DefineText2(source) => {
                let text = Text::new(&source, &self.fonts);
                self.glyphs += text.glyphs.len();
                if text.lacks_glyphs {
                    self.reel
                        .warn(&describe(source.id), "letters that its font has no outlines for are left out");
                }
                self.define(source.id, Character::Text(text));
            }
            Tag::DefineButton(button) | Tag::DefineButton2(button) => {
                let mut timeline = Timeline::default();
                for record in
                    button.records.into_iter().filter(|record| record.states.contains(ButtonState::UP))
                {
                    self.check_filters(&record.filters, button.id);
                    timeline.place_in_button(record);
                }
                self.reel.warn(&describe(button.id), "a button shows its up state only");
                self.define(button.id, Character::Symbol(timeline));
            }
            Tag::DefineEditText(field) => {
                self.leave_out(field.id(), "dynamic text is left out; make it static")
            }
            Tag::DefineVideoStream(video) => self.leave_out(video.id, "video is left out"),
            Tag::JpegTables(tables) => self.jpeg_tables = tables,
            Tag::DefineBits { id, jpeg_data } => {
                let tables = self.jpeg_tables;
                self.define_bitmap(id, |pixels| bitmaps::packed(tables, jpeg_data, &[], pixels))?;
            }
            Tag::DefineBitsJpeg2 { id, jpeg_data } => {
                self.define_bitmap(id, |pixels| bitmaps::packed(&[], jpeg_data, &[], pixels))?
            }
            Tag::DefineBitsJpeg3(image) => {
                self.define_bitmap(image.id, |pixels| {
                    bitmaps::packed(&[], image.data, image.alpha_data, pixels)
                })?;
            }
            Tag::DefineBitsLossless(image) => {
                self.define_bitmap(image.id, |pixels| bitmaps::lossless(&image, pixels))?
            }
            // The rest are settings and metadata, which show nothing.
            _ => {}
        }
        Ok(())
    }

    fn check_links(&mut self) {
        let Self { movie, reel, fills, .. } = self;
        let children =
            |movie: &Movie, id: u16| movie.timeline(id).map(Timeline::characters).unwrap_or_default();
        let (cuts, order) = find_cycles(movie.characters.keys().copied(), |id| children(movie, id));
        for (id, character) in &mut movie.characters {
            if let Character::Symbol(timeline) = character {
                timeline.drop_instances(|child| cuts.contains(&(*id, child)));
            }
        }
        for (id, child) in cuts {
            reel.warn(
                &describe(child),
                format!("it contains itself, so the copy in {} is left out", describe(id)),
            );
        }
        for id in order {
            let inner = children(movie, id);
            fills.extend(inner.iter().map(|child| (id, *child)));
            let own = movie.timeline(id).map(|timeline| timeline.frames).filter(|frames| *frames > 1);
            if let Some(length) =
                own.or_else(|| inner.iter().filter_map(|child| movie.lengths.get(child).copied()).max())
            {
                movie.lengths.insert(id, length);
            }
        }
        for (id, missing) in fills.iter().filter(|(_, other)| !movie.characters.contains_key(other)) {
            reel.warn(&describe(*id), format!("it uses symbol {missing}, which the file does not hold"));
        }
    }
}

const SCRIPTS: &str = "scripts are not run, so every timeline plays and loops";
