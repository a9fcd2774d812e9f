//! The word of an instance that holds its sampling, blend mode, kind and detail.

use bytemuck::{Pod, Zeroable};
use spritekiln_core::internal::{SpriteKind, SpriteStyle};
use spritekiln_core::{BlendMode, Sampling};

use super::level::ShaderLevel;

// The sampling, the blend mode and the kind take three bits each, and the detail has the rest.
// Each holds its enum's discriminant. A test checks those against the constants of `instance.wgsl`.
const SAMPLING_SHIFT: u32 = 0;
const BLEND_SHIFT: u32 = 3;
const KIND_SHIFT: u32 = 6;
const DETAIL_SHIFT: u32 = 9;

const NEAREST: u32 = (Sampling::Nearest as u32) << SAMPLING_SHIFT;
const CRISP: u32 = (Sampling::Crisp as u32) << SAMPLING_SHIFT;
const ADD: u32 = (BlendMode::Add as u32) << BLEND_SHIFT;
/// A shape has no sampling, and sets the spare bit of that field, which a union of other styles never does.
const SHAPE: u32 = 4 << SAMPLING_SHIFT;

// Each of the three is tested as a single bit.
const _: () = assert!(NEAREST.is_power_of_two() && CRISP.is_power_of_two() && ADD.is_power_of_two());

/// A sprite's style, in the bits that the shaders read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PackedStyle(u32);

impl PackedStyle {
    /// `art_sampling` applies unless the style chose another.
    #[inline(always)]
    pub fn new(style: SpriteStyle, art_sampling: Sampling) -> Self {
        let sampling =
            if style.is(SpriteKind::Shape) { SHAPE } else { style.sampling().unwrap_or(art_sampling) as u32 };
        let blend = style.blend() as u32;
        // To the shaders, a glyph or a map chunk is art like any other.
        let kind = if style.is(SpriteKind::Entry) { SpriteKind::Plain } else { style.kind() } as u32;
        // Details are numbered from 1, so that 0 can mean none.
        let detail = style.detail().map_or(0, |index| index as u32 + 1);
        Self(
            (sampling << SAMPLING_SHIFT)
                | (blend << BLEND_SHIFT)
                | (kind << KIND_SHIFT)
                | (detail << DETAIL_SHIFT),
        )
    }

    /// The style of a sprite that [is default or additive](SpriteStyle::is_default_or_additive), given the
    /// [sampling bits](Self::sampling_bits) of its art. This runs for every sprite, so it packs no more than it must.
    #[inline(always)]
    pub fn default_or_additive(style: SpriteStyle, sampling_bits: u32) -> Self {
        Self(sampling_bits | if style == SpriteStyle::default() { 0 } else { ADD })
    }

    #[inline]
    pub fn sampling_bits(self) -> u32 {
        self.0 & (NEAREST | CRISP)
    }

    /// The bits that are set in either. That is no style, but its [level](Self::level) draws them both.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The cheapest shader that can draw its sampling, its kind and its detail.
    #[inline]
    pub fn level(self) -> ShaderLevel {
        let has_shape = self.0 & SHAPE != 0;
        if self.0 >> DETAIL_SHIFT != 0 {
            if has_shape { ShaderLevel::Masked } else { ShaderLevel::Full }
        } else if has_shape {
            ShaderLevel::Distance
        } else if self.0 >> KIND_SHIFT != 0 || self.0 & CRISP != 0 {
            ShaderLevel::Shaped
        } else if self.0 & NEAREST != 0 {
            ShaderLevel::Plain
        } else {
            ShaderLevel::Tinted
        }
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_core::internal::DrawListExt;
    use spritekiln_core::{DrawList, Rect, Sprite};
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    fn bits(style: SpriteStyle) -> u32 {
        PackedStyle::new(style, Sampling::Smooth).0
    }

    fn style_with_first_detail() -> SpriteStyle {
        let area = Rect::new([0.0; 2], [1.0; 2]);
        let mut list = DrawList::new();
        list.scissored(area, |list| list.push(Sprite::rect(area)));
        list.placements()[0].style.with_kind(SpriteKind::Plain)
    }

    #[test]
    fn the_shaders_agree_on_the_bits_of_a_style() {
        let shader = Shader::parse(&SpriteModule::new(SpriteShader::Full).wgsl());
        let default = SpriteStyle::default();
        let values = [
            ("SAMPLING_NEAREST", default.with_sampling(Sampling::Nearest)),
            ("SAMPLING_CRISP", default.with_sampling(Sampling::Crisp)),
            ("BLEND_ADD", default.with_blend(BlendMode::Add)),
            ("BLEND_COPY", default.with_blend(BlendMode::Copy)),
            ("KIND_PLAIN", default.with_kind(SpriteKind::Plain)),
            ("KIND_SOLID", default.with_kind(SpriteKind::Solid)),
            ("KIND_PANEL", default.with_kind(SpriteKind::Panel)),
            ("KIND_TILED", default.with_kind(SpriteKind::Tiled)),
            ("KIND_TILE", default.with_kind(SpriteKind::Tile)),
        ];
        for (name, style) in values {
            assert_eq!(shader.constant(name), bits(style), "{name}");
        }
        assert_eq!(shader.constant("KIND_SHAPE") | SHAPE, bits(default.with_kind(SpriteKind::Shape)));
        let mask = |shift: u32, next_shift: u32| (1 << next_shift) - (1 << shift);
        assert_eq!(shader.constant("SAMPLING_MASK"), mask(SAMPLING_SHIFT, BLEND_SHIFT));
        assert_eq!(shader.constant("BLEND_MASK"), mask(BLEND_SHIFT, KIND_SHIFT));
        assert_eq!(shader.constant("KIND_MASK"), mask(KIND_SHIFT, DETAIL_SHIFT));
        assert_eq!(bits(style_with_first_detail()), 1 << shader.constant("DETAIL_SHIFT"));
    }

    #[test]
    fn each_style_gets_the_cheapest_shader_that_draws_it() {
        use ShaderLevel::{Distance, Full, Plain, Shaped, Tinted};

        let default = SpriteStyle::default();
        let additive = default.with_blend(BlendMode::Add);
        let cases = [
            (default, Sampling::Smooth, Tinted),
            (default, Sampling::Nearest, Plain),
            (default, Sampling::Crisp, Shaped),
            (additive, Sampling::Nearest, Plain),
            (additive.with_sampling(Sampling::Smooth), Sampling::Crisp, Tinted),
            (default.with_sampling(Sampling::Crisp), Sampling::Smooth, Shaped),
            (default.with_blend(BlendMode::Screen), Sampling::Smooth, Tinted),
            (default.with_kind(SpriteKind::Entry), Sampling::Smooth, Tinted),
            (default.with_kind(SpriteKind::Tile), Sampling::Smooth, Shaped),
            (default.with_kind(SpriteKind::Solid), Sampling::Smooth, Shaped),
            (default.with_kind(SpriteKind::Shape), Sampling::Smooth, Distance),
            (style_with_first_detail(), Sampling::Smooth, Full),
        ];
        for (style, art_sampling, level) in cases {
            let packed = PackedStyle::new(style, art_sampling);
            assert_eq!(packed.level(), level, "{style:?}");
            if style.is_default_or_additive() {
                assert_eq!(PackedStyle::default_or_additive(style, packed.sampling_bits()), packed);
            }
            for (other, other_sampling, other_level) in cases {
                assert_eq!(
                    packed.union(PackedStyle::new(other, other_sampling)).level(),
                    level.with(other_level)
                );
            }
        }
    }
}
