//! The parts of a sprite that a draw list keeps apart from its placement.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};

use super::applied_effect::EffectInputs;
use super::effect_source::EffectSource;
use super::map_chunk::CachedMapChunk;
use crate::light::LightSource;
use crate::particles::births::EmitterSnapshot;
use crate::retained::blocks::LayerSnapshot;
use crate::{DrawnPath, Mesh, Rect, Text};

/// What few sprites have, kept apart so that the others stay small.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Detail {
    /// The size of a panel or a tiled fill.
    pub size: Vec2,
    /// How far the pattern of a tiled fill is moved.
    pub scroll: Vec2,
    /// The area of the world that the sprite is cut to.
    pub scissor: Option<Rect>,
    /// It takes the world to a space in which the sprite is cut to the square from (-1, -1) to (1, 1), with smooth
    /// edges. Only plain sprites have one.
    pub crop: Option<Affine2>,
    /// The effect that colours the sprite.
    pub effect: Option<Arc<EffectSource>>,
    /// How far outside the art the effect paints.
    pub effect_margin: f32,
    /// What the effect is given.
    pub effect_parameters: Vec4,
    /// The effect's second sprite and uniforms.
    pub effect_inputs: Option<Arc<EffectInputs>>,
    /// The index of the sprite's innermost mask, among those of its list.
    pub mask: Option<u32>,
    /// What [`SpriteKind::Composite`](super::style::SpriteKind::Composite) draws.
    pub composite: Option<Composite>,
}

impl Detail {
    /// Whether it has a scissor, a mask or an effect, which the parts of a composite inherit.
    #[inline]
    pub fn is_inherited(&self) -> bool {
        self.scissor.is_some() || self.mask.is_some() || self.effect.is_some()
    }

    /// Whether the numbers that place the sprite's quads are all finite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.size.is_finite() && self.scroll.is_finite() && self.effect_margin.is_finite()
    }
}

/// What takes one place in a list, and is drawn as something other than one sprite of a library.
#[derive(Clone, Debug, PartialEq)]
pub enum Composite {
    /// The glyphs of a text.
    Text(Text),
    /// A chunk of a tile map.
    MapChunk(Arc<CachedMapChunk>),
    /// A whole page of the atlas, by its number, over a unit square around the origin.
    AtlasPage(u32),
    /// Some or all of a retained layer.
    Layer(LayerSnapshot),
    /// The particles of an emitter.
    Particles(EmitterSnapshot),
    /// The triangles of a path.
    Path(DrawnPath),
    /// The triangles of a mesh.
    Mesh(Mesh),
    /// A light with its shadows.
    Light(LightSource),
    /// The picture of a group, by its index among those of the list.
    Group(usize),
}
