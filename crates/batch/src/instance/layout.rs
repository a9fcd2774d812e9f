//! The 40 bytes that the GPU reads for each quad.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_atlas::internal::{Feedback, KnownQuad, Listed, Lookup, Shortcuts, SquaredSize, Usage};
use spritekiln_core::internal::{Placement, SpriteKind};

use super::region::PackedRegion;
use super::style::PackedStyle;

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
struct Appearance {
    /// These two are RGBA8 colours, with red in the lowest byte.
    tint: u32,
    flash: u32,
    region: PackedRegion,
    style: PackedStyle,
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
        let [tint, flash] = [sprite.tint, sprite.flash].map(|color| u32::from_le_bytes(color.to_array()));
        let appearance = Appearance { tint, flash, region, style };
        Self { x_axis, y_axis, position: sprite.position, appearance }
    }

    /// The instance of a plain sprite that is like one before it in the list. Any other gives `None`.
    #[inline(always)]
    pub(super) fn by_shortcut(sprite: &Placement, shortcuts: Shortcuts<'_>) -> Option<Self> {
        if !sprite.style.is_default_or_additive() {
            return None;
        }
        let KnownQuad { region, style_bits } = shortcuts.take(sprite.id, SquaredSize::of(sprite.axes))?;
        Some(Self::new(
            sprite,
            PackedRegion::in_atlas(region),
            PackedStyle::default_or_additive(sprite.style, style_bits),
        ))
    }

    /// The instance of a plain sprite, which is one quad of the atlas that the plain shader can draw.
    /// It is noted in the feedback. Any other sprite gives `None`, and so does one that has no entry yet.
    #[inline]
    pub(super) fn plain(sprite: &Placement, lookup: &Lookup, feedback: &mut Feedback) -> Option<Self> {
        if !sprite.style.is(SpriteKind::Plain) {
            return None;
        }
        let size = SquaredSize::of(sprite.axes);
        let (entry, summary) = lookup.find(sprite.id, Usage::of(sprite.style, None), size)?;
        let style = PackedStyle::plain(sprite.style, summary.sampling)?;
        let region = summary.only_region?;
        feedback.note(Listed { sprite, detail: None, size, entry, summary });
        if sprite.style.is_default_or_additive() {
            feedback.open_shortcut(entry, sprite.id, KnownQuad { region, style_bits: style.nearest_bit() });
        }
        Some(Self::new(sprite, PackedRegion::in_atlas(region), style))
    }
}

/// Notes whether any quad has a flash or nearest sampling, which the tinted shader cannot draw.
/// It gathers bits and not a `bool`, so that the loop over the quads has no branch for it.
#[derive(Clone, Copy, Default)]
pub(super) struct TintOnlyCheck {
    other_bits: u32,
}

impl TintOnlyCheck {
    #[inline]
    pub fn add(&mut self, quad: &Instance) {
        self.other_bits |= (quad.appearance.flash & ALPHA_BITS) | quad.appearance.style.nearest_bit();
    }

    #[inline]
    pub fn is_only_tinted(self) -> bool {
        self.other_bits == 0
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
