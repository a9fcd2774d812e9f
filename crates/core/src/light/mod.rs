//! Lights, and what casts shadows from them.

pub mod occluders;

use std::f32::consts::TAU;

use self::occluders::Occluders;
use crate::geometry::is_length;
use crate::internal::{Composite, Shown};
use crate::{BlendMode, Draw, DrawList, Sprite, SpriteId};

/// A cone fades out over this share of its angle on each side, unless it is told otherwise.
const DEFAULT_FEATHER_SHARE: f32 = 0.2;

/// A point light or a cone light, at the origin. It is white, so that a tint gives it its colour, and the tint's alpha
/// dims it. At a share `d` of its radius, its strength is `(1 - d²)²`.
///
/// Draw it in [`DrawList::lit`] to light up what is under it. Anywhere else it adds a glow. Its blend mode is always
/// additive. A number that is negative or not finite draws nothing, and is counted as invalid.
///
/// ```
/// # use spritekiln_core::*;
/// # let (mut list, hero, facing) = (DrawList::new(), [0.0; 2], 0.0);
/// let walls = Occluders::from_iter([HitShape::Rect(Rect::new([80.0, -20.0], [20.0, 40.0]))]);
/// list.lit(Color::hex(0x202840), 10, |list| {
///     let torch = Light::cone(300.0, 0.9).shadowed_by(&walls).source_radius(4.0);
///     list.push(Sprite::new(torch).at(hero).rotated(facing).tinted(Color::hex(0xffe0a0)));
/// });
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Light(LightSource);

/// What a [`Light`] holds.
#[derive(Clone, Debug, PartialEq)]
pub struct LightSource {
    /// Where it has faded to nothing.
    pub radius: f32,
    /// The angle from one side of its cone to the other.
    pub angle: f32,
    /// The angle that each side fades over.
    pub feather: f32,
    /// See [`Light::source_radius`].
    pub source_radius: f32,
    /// See [`Light::intensity`].
    pub intensity: f32,
    /// What casts its shadows.
    pub occluders: Option<Occluders>,
}

impl Light {
    /// It shines all round, and fades smoothly to nothing at `radius`.
    pub fn point(radius: f32) -> Self {
        Self::cone(radius, TAU)
    }

    /// It shines along the x axis, and `angle` is from one side to the other, in radians. Rotate its sprite to aim it.
    pub fn cone(radius: f32, angle: f32) -> Self {
        let feather = angle * DEFAULT_FEATHER_SHARE;
        Self(LightSource { radius, angle, feather, source_radius: 0.0, intensity: 1.0, occluders: None })
    }

    /// Sets the angle that each side of a cone fades over. The default is a fifth of the cone.
    pub fn feathered(self, radians: f32) -> Self {
        Self(LightSource { feather: radians, ..self.0 })
    }

    /// Multiplies its strength, which never passes 1. A light with more than that is at its full colour over a wider
    /// middle.
    pub fn intensity(self, factor: f32) -> Self {
        Self(LightSource { intensity: factor, ..self.0 })
    }

    /// Makes these shapes cast shadows. They are in the world, wherever the light's sprite is put.
    pub fn shadowed_by(self, occluders: &Occluders) -> Self {
        Self(LightSource { occluders: Some(occluders.clone()), ..self.0 })
    }

    /// Gives the lamp itself a size, in design units. Its shadows then grow softer with their length.
    pub fn source_radius(self, radius: f32) -> Self {
        Self(LightSource { source_radius: radius, ..self.0 })
    }
}

impl Shown for Light {}

impl Draw for Sprite<Light> {
    fn draw(self, list: &mut DrawList) {
        let source = self.art().0.clone();
        let numbers = [source.radius, source.angle, source.feather, source.source_radius, source.intensity];
        let is_valid = numbers.into_iter().all(is_length);
        let placement = self.blend(BlendMode::Add).placement_of(SpriteId::NONE);
        let placement = if is_valid { placement } else { placement.invalidated() };
        list.push_composite(placement, Composite::Light(source), 1);
    }
}
