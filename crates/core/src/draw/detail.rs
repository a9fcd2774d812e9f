//! The parts of a sprite that a draw list keeps apart from its placement.

use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::effect_source::EffectSource;
use super::map_chunk::CachedMapChunk;
use crate::{Rect, Text};

/// What few sprites have, kept apart so that the others stay small.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Detail {
    /// The size of a panel or a tiled fill.
    pub size: Vec2,
    /// How far the pattern of a tiled fill is moved.
    pub scroll: Vec2,
    /// The area of the world that the sprite is cut to.
    pub scissor: Option<Rect>,
    /// The effect that colours the sprite.
    pub effect: Option<Arc<EffectSource>>,
    /// How far outside the art the effect paints.
    pub effect_margin: f32,
    /// What the effect is given.
    pub effect_parameters: Vec4,
    /// What [`SpriteKind::Text`](super::style::SpriteKind::Text) draws.
    pub text: Option<Text>,
    /// What [`SpriteKind::CachedImage`](super::style::SpriteKind::CachedImage) draws.
    pub image: Option<CachedImage>,
}

/// Texels of the atlas that are no sprite's and no glyph's.
#[derive(Clone, Debug, PartialEq)]
pub enum CachedImage {
    /// A chunk of a tile map.
    MapChunk(Arc<CachedMapChunk>),
    /// A whole page, by its number, over a unit square around the origin.
    AtlasPage(u32),
}
