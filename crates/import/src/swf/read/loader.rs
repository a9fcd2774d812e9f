//! Reads a movie's header and walks its tags, within the limits. Control tags build the timelines here.

use std::collections::{BTreeMap, HashMap};

use spritekiln_core::{Color, Error, Result};
use spritekiln_files::limits;
use spritekiln_movie::swf::{Character, FrameLabel, MAIN_TIMELINE, Movie, Timeline};
use swf::extensions::ReadSwfExt;
use swf::read::Reader;
use swf::{CharacterId, PlaceObject, PlaceObjectAction, SwfStr, Tag, TagCode};

use super::container::{RawTag, decompress, next_tag};
use super::filters::unsupported_name;
use super::placing::place_instance;
use super::records::to_rect;
use super::references::Reference;
use super::text::{Font, glyphs_overlap};
use crate::animation::ArtBuilder;

/// The header's frame rate is an 8.8 fixed-point number.
const FRAME_RATE_SCALE: f64 = 256.0;
/// At a frame rate of 0 a player goes as fast as it can, which is taken to be this.
const FASTEST_FRAME_RATE: f64 = 60.0;
/// Each byte of a text tag counts as this many towards the limit, since a glyph can take no bits at all
/// there.
const TEXT_BYTE_WEIGHT: usize = 16;
const SCRIPTS_WARNING: &str = "scripts are not run, so every timeline plays and loops";

/// A movie while its tags are being read.
pub(super) struct Loader<'a> {
    pub movie: Movie,
    pub fonts: HashMap<CharacterId, Font>,
    pub jpeg_tables: &'a [u8],
    /// The uses of one character by another. They are checked at the end, when all characters are known.
    pub references: Vec<Reference>,
    pub totals: Totals,
    builder: &'a mut ArtBuilder,
    version: u8,
}

/// What the tags read so far add up to, for the limits on a whole file.
#[derive(Default)]
pub(super) struct Totals {
    tags: u32,
    shape_bytes: usize,
    pub glyphs: usize,
    pub pixels: u64,
}

pub(in crate::swf) fn read_movie(bytes: &[u8], builder: &mut ArtBuilder) -> Result<Movie> {
    let file = decompress(bytes).map_err(|error| builder.error(None, error))?;
    let mut reader = Reader::new(&file.body, file.version);
    let movie = read_header(&mut reader).map_err(|_| builder.error(None, "it is cut short in its header"))?;
    let mut loader = Loader {
        movie,
        fonts: HashMap::new(),
        jpeg_tables: &[],
        references: Vec::new(),
        totals: Totals::default(),
        builder,
        version: file.version,
    };
    let main_timeline = loader.read_timeline(MAIN_TIMELINE, reader.get_ref())?;
    loader.movie.characters.insert(MAIN_TIMELINE, Character::MovieClip(main_timeline));
    loader.resolve_references();
    Ok(loader.movie)
}

/// Returns a movie with no characters yet.
fn read_header(reader: &mut Reader<'_>) -> swf::error::Result<Movie> {
    let frame_size = reader.read_rectangle()?;
    let frame_rate = reader.read_u16()?;
    // The frames are counted from the `ShowFrame` tags instead.
    let _frame_count = reader.read_u16()?;
    Ok(Movie {
        stage: to_rect(&frame_size),
        background: Color::WHITE,
        frame_rate: if frame_rate == 0 {
            FASTEST_FRAME_RATE
        } else {
            f64::from(frame_rate) / FRAME_RATE_SCALE
        },
        characters: BTreeMap::new(),
        exports: BTreeMap::new(),
        scaling_grids: HashMap::new(),
        clip_lengths: HashMap::new(),
    })
}

/// What messages call a character.
pub(super) fn describe(id: CharacterId) -> String {
    if id == MAIN_TIMELINE { "the main timeline".to_owned() } else { format!("symbol {id}") }
}

impl<'a> Loader<'a> {
    pub fn warn(&mut self, id: CharacterId, cause: impl Into<String>) {
        self.builder.warn(&describe(id), cause);
    }

    pub fn error(&self, id: CharacterId, cause: &str) -> Error {
        self.builder.error(Some(&describe(id)), cause)
    }

    pub fn warn_of_unsupported_filters(&mut self, id: CharacterId, filters: &[swf::Filter]) {
        for name in filters.iter().filter_map(unsupported_name) {
            self.warn(id, format!("the {name} filter is left out"));
        }
    }

    /// Decodes a string, whose encoding depends on the version of the format.
    pub fn decode_string(&self, string: &SwfStr) -> String {
        string.to_string_lossy(SwfStr::encoding_for_version(self.version))
    }

    /// Reads the tags of the main timeline or of a movie clip.
    fn read_timeline(&mut self, id: CharacterId, mut bytes: &'a [u8]) -> Result<Timeline> {
        let mut timeline = Timeline::default();
        // Some tools leave out a movie clip's `End` tag. The main timeline needs one, to show that the file
        // is whole.
        while id == MAIN_TIMELINE || !bytes.is_empty() {
            let tag = next_tag(&mut bytes).ok_or_else(|| self.error(id, "it is cut short"))?;
            self.totals.add_tag(&tag);
            self.totals.check_limits().map_err(|cause| self.error(id, &cause))?;
            match TagCode::from_u16(tag.code) {
                Some(TagCode::End) => break,
                Some(TagCode::DefineSprite) => self.define_movie_clip(id, tag.body)?,
                Some(TagCode::DefineFont2 | TagCode::DefineFont3) if glyphs_overlap(tag.body) => {
                    self.warn(id, "a font whose glyphs overlap in the file is left out");
                }
                _ => self.parse_tag(id, &tag, &mut timeline)?,
            }
        }
        Ok(timeline)
    }

    /// Reads a `DefineSprite` tag. Only the main timeline may hold one, which also bounds the recursion.
    fn define_movie_clip(&mut self, parent: CharacterId, body: &'a [u8]) -> Result<()> {
        if let [id_low, id_high, _frame_count_low, _frame_count_high, ref tags @ ..] = *body {
            let id = CharacterId::from_le_bytes([id_low, id_high]);
            if parent == MAIN_TIMELINE && id != MAIN_TIMELINE {
                let timeline = self.read_timeline(id, tags)?;
                self.define(id, Character::MovieClip(timeline));
                return Ok(());
            }
        }
        self.warn(parent, "a symbol that is defined wrongly is left out");
        Ok(())
    }

    fn parse_tag(&mut self, id: CharacterId, raw: &RawTag<'a>, timeline: &mut Timeline) -> Result<()> {
        match Reader::new(raw.whole, self.version).read_tag() {
            Ok(tag) => self.apply_tag(id, tag, timeline)?,
            Err(error) => {
                let name = match TagCode::from_u16(raw.code) {
                    Some(code) => format!("{code:?}"),
                    None => raw.code.to_string(),
                };
                self.warn(id, format!("a damaged {name} tag is left out: {error}"));
            }
        }
        Ok(())
    }

    fn apply_tag(&mut self, id: CharacterId, tag: Tag<'a>, timeline: &mut Timeline) -> Result<()> {
        match tag {
            Tag::DoAction(_) | Tag::DoInitAction { .. } | Tag::DoAbc(_) | Tag::DoAbc2(_) => {
                self.warn(id, SCRIPTS_WARNING);
            }
            Tag::DefineSound(_) | Tag::SoundStreamBlock(_) | Tag::StartSound(_) | Tag::StartSound2 { .. } => {
                self.warn(id, "sound is not played");
            }
            Tag::ImportAssets { .. } => self.warn(id, "symbols from another file are left out"),
            Tag::ShowFrame => timeline.frame_count += 1,
            Tag::RemoveObject(remove) => timeline.remove(remove.depth),
            Tag::PlaceObject(place) => self.place_object(id, *place, timeline),
            Tag::FrameLabel(label) => {
                let name = self.decode_string(label.label);
                timeline.labels.insert(FrameLabel { frame: timeline.frame_count, name });
            }
            Tag::DefineSceneAndFrameLabelData(data) => {
                for label in data.frame_labels {
                    let name = self.decode_string(label.label);
                    timeline.labels.insert(FrameLabel { frame: label.frame_num, name });
                }
            }
            tag => self.apply_definition(tag)?,
        }
        Ok(())
    }

    fn place_object(&mut self, id: CharacterId, place: PlaceObject<'_>, timeline: &mut Timeline) {
        if place.clip_actions.is_some() {
            self.warn(id, SCRIPTS_WARNING);
        }
        if place.class_name.is_some() && place.action == PlaceObjectAction::None {
            self.warn(id, "an instance that only a script could make is left out");
        }
        self.warn_of_unsupported_filters(id, place.filters.as_deref().unwrap_or_default());
        let name = place.name.map(|name| self.decode_string(name));
        place_instance(timeline, name, place);
    }
}

impl Totals {
    fn add_tag(&mut self, tag: &RawTag<'_>) {
        self.tags += 1;
        self.shape_bytes += match TagCode::from_u16(tag.code) {
            Some(
                TagCode::DefineShape
                | TagCode::DefineShape2
                | TagCode::DefineShape3
                | TagCode::DefineShape4
                | TagCode::DefineMorphShape
                | TagCode::DefineMorphShape2
                | TagCode::DefineFont
                | TagCode::DefineFont2
                | TagCode::DefineFont3
                | TagCode::DefineButton
                | TagCode::DefineButton2,
            ) => tag.body.len(),
            Some(TagCode::DefineText | TagCode::DefineText2) => tag.body.len() * TEXT_BYTE_WEIGHT,
            _ => 0,
        };
    }

    fn check_limits(&self) -> Result<(), String> {
        if self.tags > limits::ELEMENTS {
            return Err(format!("the file is past the limit of {} tags", limits::ELEMENTS));
        }
        if self.shape_bytes > limits::SWF_SHAPE_BYTES {
            let mebibytes = limits::SWF_SHAPE_BYTES >> 20;
            return Err(format!("the file's shapes and fonts are past the limit of {mebibytes} MiB"));
        }
        if self.glyphs > limits::ELEMENTS as usize {
            return Err(format!("the file's texts are past the limit of {} glyphs", limits::ELEMENTS));
        }
        Ok(())
    }
}
