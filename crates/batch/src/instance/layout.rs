//! The 40 bytes that the GPU reads for each quad.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_atlas::internal::{Feedback, KnownQuad, Listed, Lookup, Shortcuts, SquaredSize, Usage};
use spritekiln_core::internal::{Placement, SpriteKind};
use spritekiln_core::{BlendMode, Sampling};

use super::level::ShaderLevel;
use super::region::PackedRegion;
use super::style::PackedStyle;
use crate::buffers::data_table::DataTable;

pub(crate) const INSTANCE_BYTES: usize = size_of::<Instance>();
const ALPHA_BITS: u32 = u32::from_le_bytes([0, 0, 0, u8::MAX]);

/// One quad. Its twin is in `instance.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    x_axis: Vec2,
    y_axis: Vec2,
    position: Vec2,
    appearance: Appearance,
}

/// The part of an instance that the fragment shader needs too. Its twin is in `instance.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Appearance {
    /// These two are RGBA8 colours, with red in the lowest byte.
    tint: u32,
    flash: u32,
    region: PackedRegion,
    style: PackedStyle,
}

impl Appearance {
    #[inline]
    pub fn new(sprite: &Placement, region: PackedRegion, style: PackedStyle) -> Self {
        let [tint, flash] = [sprite.tint, sprite.flash].map(|color| u32::from_le_bytes(color.to_array()));
        Self { tint, flash, region, style }
    }
}

impl Instance {
    /// The attributes are those of `InstanceAttributes` in `vertex_buffer.wgsl`.
    pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: INSTANCE_BYTES as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint32x4],
    };

    #[inline]
    pub(super) fn new(sprite: &Placement, region: PackedRegion, style: PackedStyle) -> Self {
        let [x_axis, y_axis] = sprite.axes;
        Self { x_axis, y_axis, position: sprite.position, appearance: Appearance::new(sprite, region, style) }
    }

    /// The instance of a rectangle or a shape. There is none for a shape that is past the list's limit.
    #[inline(always)]
    pub(super) fn without_art(sprite: &Placement) -> Option<Self> {
        let mut region = PackedRegion::NONE;
        if sprite.style.is(SpriteKind::Shape) {
            region = PackedRegion::in_table(DataTable::start_of_shape(sprite.shape())?);
        }
        Some(Self::new(sprite, region, PackedStyle::new(sprite.style, Sampling::default())))
    }

    /// The instance of a plain sprite that is like one before it in the list, or of a plain shape. Any other gives `None`.
    #[inline(always)]
    pub(super) fn by_shortcut(sprite: &Placement, shortcuts: Shortcuts<'_>) -> Option<Self> {
        if !sprite.style.is_default_or_additive() {
            // The compiler knows the style here, and so packs it ahead of time.
            let is_plain_shape = sprite.style.is_default_shape() && sprite.is_finite();
            return if is_plain_shape { Self::without_art(sprite) } else { None };
        }
        // A shortcut takes only sizes that it has seen, and so no NaN.
        let size = SquaredSize::of(sprite.axes).or_nan_unless_finite(sprite.position);
        let KnownQuad { region, style_bits } = shortcuts.take(sprite.id, size)?;
        Some(Self::new(
            sprite,
            PackedRegion::in_atlas(region),
            PackedStyle::default_or_additive(sprite.style, style_bits),
        ))
    }

    /// The instance of a simple sprite, which has no detail and is one quad that needs no draw call of its own.
    /// It is noted in the feedback. Any other sprite gives `None`, and so does one that has no entry yet.
    #[inline]
    pub(super) fn simple(sprite: &Placement, lookup: &Lookup, feedback: &mut Feedback) -> Option<Self> {
        let shares_draw_call = matches!(sprite.style.blend(), BlendMode::Normal | BlendMode::Add);
        if !shares_draw_call || sprite.style.detail().is_some() || !sprite.is_finite() {
            return None;
        }
        if sprite.style.has_no_art() {
            return Self::without_art(sprite);
        }
        let size = SquaredSize::of(sprite.axes);
        let (entry, summary) = lookup.find(sprite.id, Usage::of(sprite.style, None), size)?;
        let style = PackedStyle::new(sprite.style, summary.sampling);
        let region = summary.only_region?;
        feedback.note(Listed { sprite, detail: None, size, entry, summary });
        if sprite.style.is_default_or_additive() {
            feedback.open_shortcut(entry, sprite.id, KnownQuad { region, style_bits: style.sampling_bits() });
        }
        Some(Self::new(sprite, PackedRegion::in_atlas(region), style))
    }
}

/// Finds the shader that some quads need. It only gathers their bits, so that a loop over them has no branch for it.
#[derive(Clone, Copy, Default)]
pub(super) struct LevelCheck {
    flashes: u32,
    styles: PackedStyle,
}

impl LevelCheck {
    #[inline(always)]
    pub fn add(&mut self, quad: &Instance) {
        self.flashes |= quad.appearance.flash;
        self.styles = self.styles.union(quad.appearance.style);
    }

    #[inline]
    pub fn level(self) -> ShaderLevel {
        self.styles.level().max(ShaderLevel::of_flash(self.flashes & ALPHA_BITS != 0))
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    fn shader() -> Shader {
        Shader::parse(&SpriteModule::new(SpriteShader::Tinted).wgsl())
    }

    #[test]
    fn the_shaders_read_an_instance_as_it_is_written() {
        let shader = shader();
        assert_eq!(
            shader.fields("Instance"),
            rust_fields!(Instance { x_axis, y_axis, position, appearance })
        );
        assert_eq!(shader.fields("Appearance"), rust_fields!(Appearance { tint, flash, region, style }));
        assert_eq!(shader.size_of("Instance"), INSTANCE_BYTES);
    }

    #[test]
    fn the_vertex_attributes_cover_the_fields_of_an_instance() {
        let attributes = Instance::VERTEX_LAYOUT.attributes;
        let offsets = Vec::from_iter(attributes.iter().map(|attribute| attribute.offset as usize));
        assert_eq!(
            offsets,
            [offset_of!(Instance, x_axis), offset_of!(Instance, position), offset_of!(Instance, appearance)]
        );
        let sizes = Vec::from_iter(attributes.iter().map(|attribute| attribute.format.size() as usize));
        assert_eq!(
            sizes,
            Vec::from_iter(shader().fields("InstanceAttributes").iter().map(|field| field.size))
        );
        assert_eq!(sizes.iter().sum::<usize>(), INSTANCE_BYTES);
    }
}
