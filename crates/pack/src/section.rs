//! A section: the sprites, clips, puppets and warnings of one file in a pack.
//!
//! A sprite's drawing is the number of a tree, or one frame of a movie. Neither is decoded with the section.

use std::any::Any;
use std::sync::Arc;

use glam::Vec2;
use spritekiln_animate::internal::Timeline;
use spritekiln_core::internal::{
    ArtExt, ArtPuppet, AssetExt, AssetFields, DrawingExt, Node, PartBaking, Summary, TreeSource,
};
use spritekiln_core::{Art, Asset, Borders, Clip, Drawing, Rect};
use spritekiln_movie::{DeferredFrame, Recipe, StepBudget, lottie, swf};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::codec::{Decoded, Raw, Reader, Writer, invalid, require, stored_enum, stored_struct};
use crate::stored::{Movie, StoredClip, UsedMovies, check_sprites};
use crate::tables::{Kind, TableWriters, Tables};

/// About what a sprite takes in memory, in a pack and in a library, besides its name and its marks.
const BYTES_PER_SPRITE: u64 = 1024;
/// The same for a warning, besides its text.
const BYTES_PER_WARNING: u64 = 512;

struct Section {
    /// The file's name, without its folder.
    source: String,
    group: Option<String>,
    /// The number in the pack of each movie that its frames are of.
    movies: Vec<usize>,
    sprites: Vec<StoredSprite>,
    clips: Vec<(String, StoredClip)>,
    /// The positions of the sprites of each live part, in the order that they show.
    live_parts: Vec<Vec<usize>>,
    timelines: Vec<Arc<Timeline>>,
    puppets: Vec<StoredPuppet>,
    /// Each is an element and a cause.
    warnings: Vec<(String, String)>,
}

struct StoredSprite {
    name: String,
    content: Content,
    summary: Summary,
    fields: AssetFields,
}

enum Content {
    /// With the sprite's fingerprint, so that a reload bakes again only what has changed.
    Tree { number: usize, fingerprint: Raw },
    /// `movie` is a position in the section's own list.
    Frame { movie: usize, frame: Frame, scale: Option<Vec2> },
}

#[derive(Clone)]
enum Frame {
    Lottie(lottie::Frame),
    Swf(swf::Frame),
}

struct StoredPuppet {
    name: String,
    timeline: usize,
    /// Its frames are the timeline's numbers.
    clip: StoredClip,
}

stored_struct!(Section { source, group, movies, sprites, clips, live_parts, timelines, puppets, warnings });
stored_struct!(StoredSprite { name, content, summary, fields });
stored_enum!(Content { 0 => Tree { number, fingerprint }, 1 => Frame { movie, frame, scale } });
stored_enum!(Frame { 0 => Lottie(frame), 1 => Swf(frame) });
stored_struct!(StoredPuppet { name, timeline, clip });
stored_struct!(Summary { bounds, crop, hairlines }, |summary| summary.bounds.is_none_or(is_empty_or_finite));
stored_struct!(
    AssetFields { frame, origin, hit_shapes, points, borders, sampling, density, part },
    |fields| { fields.density.is_none_or(|density| density.is_normal() && density > 0.0) }
);
stored_struct!(Borders { left, top, right, bottom });
stored_struct!(PartBaking { is_live, halvings }, |part| part
    .halvings
    .is_none_or(|count| u32::from(count) < u32::BITS));

fn is_empty_or_finite(bounds: Rect) -> bool {
    bounds.is_empty() || bounds.size().is_finite()
}

/// Encodes the art of one file, and adds its trees and its movies to the tables.
pub(crate) fn write_section(
    art: &Art,
    source: &str,
    group: Option<&str>,
    tables: &mut TableWriters,
) -> Decoded<Vec<u8>> {
    let mut movies = UsedMovies::default();
    let mut sprites = Vec::new();
    for (name, asset) in art.sprites() {
        let sprite = stored_sprite(name, asset, &mut movies, tables);
        sprites.push(sprite.map_err(|cause| format!("{name}: {cause}"))?);
    }
    let mut timelines: Vec<Arc<Timeline>> = Vec::new();
    let mut puppets = Vec::new();
    for (name, puppet) in art.puppets() {
        let timeline = puppet.timeline.clone().downcast().map_err(|_| invalid("a puppet"))?;
        // The puppets of one timeline follow each other.
        if !timelines.last().is_some_and(|last| Arc::ptr_eq(last, &timeline)) {
            timelines.push(timeline);
        }
        let clip = StoredClip::numbered(&puppet.clip);
        puppets.push(StoredPuppet { name: name.clone(), timeline: timelines.len() - 1, clip });
    }
    let positions_in = |clip: &Clip| clip.frames().iter().map(|frame| frame.sprite.index()).collect();
    let section = Section {
        source: source.to_owned(),
        group: group.map(str::to_owned),
        movies: movies.add_to(tables)?,
        sprites,
        clips: art
            .clips()
            .iter()
            .map(|(name, clip)| (name.clone(), StoredClip::of(clip, |id| id.index())))
            .collect(),
        live_parts: art.live_parts().iter().map(positions_in).collect(),
        timelines,
        puppets,
        warnings: art
            .warnings()
            .iter()
            .map(|warning| (warning.element.clone(), warning.cause.clone()))
            .collect(),
    };
    Writer::encode(&section, tables)
}

fn stored_sprite(
    name: &str,
    asset: &Asset,
    movies: &mut UsedMovies,
    tables: &mut TableWriters,
) -> Decoded<StoredSprite> {
    let drawing = asset.drawing();
    let deferred = drawing.source().and_then(<dyn Any>::downcast_ref::<DeferredFrame>);
    let scale = deferred.and_then(|deferred| deferred.scale);
    let content = match deferred.map(DeferredFrame::recipe).transpose()? {
        Some(Recipe::Lottie(animation, frame)) => {
            Content::Frame { movie: movies.lottie(animation), frame: Frame::Lottie(frame), scale }
        }
        Some(Recipe::Swf(movie, frame)) => {
            Content::Frame { movie: movies.swf(movie, frame.character()), frame: Frame::Swf(frame), scale }
        }
        Some(Recipe::Still(_)) | None => {
            let tree = Writer::encode(&drawing.checked_root()?, tables)?;
            Content::Tree { number: tables.add(Kind::Trees, tree), fingerprint: Raw(asset.fingerprint()) }
        }
    };
    Ok(StoredSprite { name: name.to_owned(), content, summary: drawing.summary(), fields: asset.fields() })
}

/// Turns the sections of one pack into art.
pub(crate) struct SectionReader<'a> {
    file: &'a str,
    checksum: u64,
    tables: &'a Arc<Tables>,
    /// The frames so far, of all the sections.
    frame_count: u64,
}

impl<'a> SectionReader<'a> {
    pub fn new(file: &'a str, checksum: u64, tables: &'a Arc<Tables>) -> Self {
        Self { file, checksum, tables, frame_count: 0 }
    }

    /// Returns the art with its group.
    pub fn read(&mut self, reader: &mut Reader<'_>) -> Decoded<(Option<String>, Art)> {
        let section: Section = reader.get()?;
        let sprite_count = section.sprites.len();
        reader.budget.spend((sprite_count as u64 + 1) * BYTES_PER_SPRITE)?;
        let mut art = Art::new(self.file);
        let steps = StepBudget::default();
        for sprite in section.sprites {
            let drawing = self.drawing(&sprite, &section.movies, &steps)?;
            art.push(sprite.name, Asset::from_fields(drawing, sprite.fields));
        }
        for (name, clip) in section.clips {
            clip.add_to(&mut art, name)?;
        }
        for positions in section.live_parts {
            require(positions.iter().all(|position| *position < sprite_count), "a live part")?;
            art.add_live_part(positions);
        }
        for timeline in &section.timelines {
            check_sprites(timeline, sprite_count)?;
        }
        for StoredPuppet { name, timeline, clip } in section.puppets {
            let timeline = section.timelines.get(timeline).ok_or_else(|| invalid("a puppet"))?.clone();
            art.add_puppet(name, ArtPuppet { timeline, clip: clip.into_numbered()? });
        }
        for (element, cause) in section.warnings {
            reader.budget.spend(BYTES_PER_WARNING + (section.source.len() + self.file.len()) as u64)?;
            art.warn(format!("{}: {element}", section.source), cause);
        }
        Ok((section.group, art))
    }

    fn drawing(&mut self, sprite: &StoredSprite, movies: &[usize], steps: &StepBudget) -> Decoded<Drawing> {
        let tables = self.tables.clone();
        match &sprite.content {
            Content::Tree { number, fingerprint } => {
                let source = StoredTree { tables, number: *number, file: self.file.into() };
                Ok(Drawing::stored(sprite.summary, fingerprint.0, source))
            }
            Content::Frame { .. } if !cfg!(feature = "movies") => {
                Err(format!("{}: a Lottie or a SWF in a pack needs the `pack-movies` feature", sprite.name))
            }
            Content::Frame { movie, frame, scale } => {
                let number = *movies.get(*movie).ok_or_else(|| invalid("a frame"))?;
                let frame = frame.clone();
                let recipe = move || match (tables.movie(number)?, &frame) {
                    (Movie::Lottie(animation), Frame::Lottie(frame)) => {
                        Ok(Recipe::Lottie(animation.clone(), frame.clone()))
                    }
                    (Movie::Swf(movie), Frame::Swf(frame)) => Ok(Recipe::Swf(movie.clone(), frame.clone())),
                    _ => Err(invalid("a frame")),
                };
                self.frame_count += 1;
                let identity = xxh3_64_with_seed(&self.frame_count.to_le_bytes(), self.checksum);
                let source = DeferredFrame::new(recipe, *scale, self.file.to_owned(), "".into(), steps);
                Ok(Drawing::stored(sprite.summary, identity, source))
            }
        }
    }
}

struct StoredTree {
    tables: Arc<Tables>,
    number: usize,
    file: Box<str>,
}

impl TreeSource for StoredTree {
    fn build(&self) -> Result<Node, String> {
        self.tables.tree(self.number).cloned().map_err(|cause| format!("{}: {cause}", self.file))
    }

    fn keeps_tree(&self) -> bool {
        true
    }
}
