//! The kinds of tile that a map can hold.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{Playhead, Ticks};
use spritekiln_core::{Clip, Color, HitShape, Library, Playback, Rect, Sampling, SpriteId};

use super::{MapObject, ObjectShape, Properties};

/// A handle to a [`Tile`] of a [`TileMap`](super::TileMap).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(pub(super) u32);

/// One kind of tile. Its bottom left corner goes on that of its cell, so a larger one reaches up and right.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Tile {
    /// Its name for [`TileMap::tile_named`](super::TileMap::tile_named). In a map from an editor it is `tileset/number`.
    pub name: String,
    /// Its class in Tiled, or the identifier of an IntGrid value in LDtk.
    pub class: String,
    /// The enum values that it is tagged with in LDtk.
    pub tags: Vec<String>,
    /// The size that it is drawn at.
    pub size: Vec2,
    /// How far it is moved from its cell.
    pub offset: Vec2,
    /// Its tint, on top of its layer's. With an alpha of 0, cells that hold it draw nothing.
    pub tint: Color,
    /// Whether it [blocks](super::TileMap::blocks) bodies and casts shadows.
    pub is_solid: bool,
    /// Its collision shapes, from its top left.
    pub shapes: Vec<MapObject>,
    /// The game's own data.
    pub properties: Properties,
    /// The art of each frame of its clip. A still tile has one frame.
    pub(super) frames: Vec<TileFrame>,
    pub(super) sampling: Sampling,
    animation: Option<TileAnimation>,
    /// The index of the frame that it shows now.
    frame: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TileFrame {
    pub sprite: SpriteId,
    bounds: Rect,
}

impl TileFrame {
    fn new(library: &Library, sprite: SpriteId) -> Self {
        let bounds = library.get(sprite).map_or(Rect::new(Vec2::ZERO, Vec2::ONE), |asset| asset.bounds());
        Self { sprite, bounds }
    }
}

#[derive(Clone, Debug)]
struct TileAnimation {
    clip: Clip,
    /// The time on the map's clock at which the tile was added.
    start: f64,
}

impl Tile {
    /// A bitmap or a vector sprite, at its own size and with its own name and hit shapes.
    pub fn new(library: &Library, sprite: SpriteId) -> Self {
        let asset = library.get(sprite);
        let bare = Self::without_marks(library, sprite);
        let from_top_left = Affine2::from_translation(-bare.art_bounds().min);
        let shapes = asset.into_iter().flat_map(|asset| asset.hit_shapes()).map(|(name, shape)| MapObject {
            name: name.to_owned(),
            shape: ObjectShape::Area(shape.transformed(from_top_left)),
            ..MapObject::default()
        });
        Self {
            name: library.name(sprite).unwrap_or_default().to_owned(),
            shapes: shapes.collect(),
            sampling: asset.map(|asset| asset.sampling()).unwrap_or_default(),
            ..bare
        }
    }

    /// A tile that takes only its size from its sprite.
    pub(super) fn without_marks(library: &Library, sprite: SpriteId) -> Self {
        let frame = TileFrame::new(library, sprite);
        Self {
            name: String::new(),
            class: String::new(),
            tags: Vec::new(),
            size: frame.bounds.size(),
            offset: Vec2::ZERO,
            tint: Color::WHITE,
            is_solid: true,
            shapes: Vec::new(),
            properties: Properties::default(),
            frames: vec![frame],
            sampling: Sampling::default(),
            animation: None,
            frame: 0,
        }
    }

    /// Shows a clip in place of its art, with each frame stretched to its size.
    pub fn animated(mut self, library: &Library, clip: &Clip) -> Self {
        self.frames = clip.frames().iter().map(|frame| TileFrame::new(library, frame.sprite)).collect();
        self.animation = Some(TileAnimation { clip: clip.clone(), start: 0.0 });
        self.set_time(0.0);
        self
    }

    /// The art that it shows now.
    pub fn sprite(&self) -> SpriteId {
        self.frames[self.frame].sprite
    }

    pub(super) fn art_bounds(&self) -> Rect {
        self.frames[self.frame].bounds
    }

    pub(super) fn animation_clip(&self) -> Option<&Clip> {
        self.animation.as_ref().map(|animation| &animation.clip)
    }

    pub(super) fn is_animated(&self) -> bool {
        self.animation.is_some()
    }

    /// Whether all its frames have the same bounds, so that one transform stretches each of them to its size.
    pub(super) fn has_even_frames(&self) -> bool {
        self.frames.iter().all(|frame| frame.bounds == self.frames[0].bounds)
    }

    /// Its clip, to play by the map's clock.
    pub(super) fn playback(&self) -> Option<Playback<'_>> {
        self.animation.as_ref().map(|animation| animation.clip.playing(animation.start, 1.0))
    }

    /// Starts its clip at a time of the map's clock.
    pub(super) fn start_at(&mut self, seconds: f64) {
        if let Some(animation) = &mut self.animation {
            animation.start = seconds;
        }
        self.set_time(seconds);
    }

    /// Shows the frame that the GPU picks for a time of the map's clock. A tile reports no events.
    pub(super) fn set_time(&mut self, seconds: f64) {
        if let Some(TileAnimation { clip, start }) = &self.animation {
            self.frame = Playhead::new(clip, *start, 1.0).frame(clip, Ticks::from_seconds(seconds));
        }
    }

    /// The collision shapes that have an inside, which points and lines do not.
    pub(super) fn areas(&self) -> impl Iterator<Item = &HitShape> {
        self.shapes.iter().filter_map(MapObject::area)
    }
}
