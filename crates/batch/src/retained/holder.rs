//! The one sprite that a composite is drawn as, and what its parts take from it.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_core::internal::{Detail, Placement, SpriteStyle};
use spritekiln_core::{Camera, Rect};

use crate::instance::level::ShaderLevel;
use crate::instance::run::Material;
use crate::textures::SpriteTexture;

/// Art this many pixels outside the viewport counts as in sight, since snapping and filtering can bring it in.
const MARGIN_PIXELS: f32 = 4.0;

/// What the vertex shader needs of a holder. Its twin is in `retained/placing.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Placing {
    /// Where the holder's x and y units point in the world, and where its pivot is.
    x_axis: Vec2,
    y_axis: Vec2,
    origin: Vec2,
    /// These two are RGBA8 colours, with red in the lowest byte.
    tint: u32,
    flash: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Holder<'a> {
    pub placement: Placement,
    /// Its detail, if that has anything for its parts. They otherwise have none, and so get a cheaper shader.
    pub detail: Option<&'a Detail>,
}

impl<'a> Holder<'a> {
    pub fn new(placement: &Placement, detail: &'a Detail) -> Self {
        if detail.is_inherited() {
            return Self { placement: *placement, detail: Some(detail) };
        }
        Self { placement: Placement { style: placement.style.without_detail(), ..*placement }, detail: None }
    }

    /// The detail of a part that has one of its own.
    pub fn detail_for(&self, own: &Detail) -> Detail {
        let Some(inherited) = self.detail else { return own.clone() };
        Detail { size: own.size, scroll: own.scroll, composite: own.composite.clone(), ..inherited.clone() }
    }

    /// The material of a composite that is drawn in one go.
    pub fn material(&self, texture: Option<&SpriteTexture>) -> Material {
        Material::new(
            self.placement.style.blend(),
            self.detail.and_then(|detail| detail.effect.as_ref()),
            texture,
        )
    }

    /// The style of a part.
    pub(super) fn style_for(&self, own: SpriteStyle) -> SpriteStyle {
        own.inside(self.placement.style)
    }

    pub(super) fn placing(&self) -> Placing {
        let Placement { axes: [x_axis, y_axis], position, tint, flash, .. } = self.placement;
        let [tint, flash] = [tint, flash].map(|color| u32::from_le_bytes(color.to_array()));
        Placing { x_axis, y_axis, origin: position, tint, flash }
    }

    /// The shader that its flash or its mask needs.
    pub(super) fn level(&self) -> ShaderLevel {
        if self.detail.is_some_and(|detail| detail.mask.is_some()) {
            return ShaderLevel::Masked;
        }
        ShaderLevel::of_flash(self.placement.flash.alpha() > 0.0)
    }

    /// The most that it lengthens each axis of a part, which is upright or else may be turned any way.
    pub(super) fn stretch(&self, is_part_upright: bool) -> Vec2 {
        let lengths = Vec2::from(self.placement.axes.map(Vec2::length));
        if is_part_upright { lengths } else { Vec2::splat(lengths.max_element()) }
    }

    /// The box around what a camera sees, in the holder's own space. `largest_scale` is that of any of its parts,
    /// which an effect's margin grows with. There is no box if nothing can be seen.
    pub(super) fn sight(&self, camera: &Camera, largest_scale: f32) -> Option<Rect> {
        let mut area = camera.visible_area();
        if let Some(scissor) = self.detail.and_then(|detail| detail.scissor) {
            // Rounding can leave a deep zoom's view with no area, and that must not count as empty.
            area = Rect { min: area.min.max(scissor.min), max: area.max.min(scissor.max) };
        }
        let margin = MARGIN_PIXELS / camera.pixels_per_unit().abs();
        let to_own_space = self.placement.transform().inverse();
        let area = area.expanded([margin; 2]).transformed(to_own_space);
        let effect_margin = self.detail.map_or(0.0, |detail| 2.0 * detail.effect_margin * largest_scale);
        let can_see =
            to_own_space.is_finite() && area.min.cmple(area.max).all() && !camera.viewport().is_empty();
        can_see.then(|| area.expanded([effect_margin; 2]))
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader, VertexSource};

    use super::*;

    #[test]
    fn the_shaders_read_a_placing_as_it_is_written() {
        let module = SpriteModule {
            vertex_source: VertexSource::Particles,
            ..SpriteModule::new(SpriteShader::Tinted)
        };
        let fields = rust_fields!(Placing { x_axis, y_axis, origin, tint, flash });
        assert_eq!(Shader::parse(&module.wgsl()).fields("Placing"), fields);
    }
}
