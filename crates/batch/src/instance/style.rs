//! The word of an instance that holds its sampling, blend mode, kind and detail.

use bytemuck::{Pod, Zeroable};
use spritekiln_core::internal::{SpriteKind, SpriteStyle};
use spritekiln_core::{BlendMode, Sampling};

// The sampling, the blend mode and the kind take three bits each, and the detail has the rest.
// Each holds its enum's discriminant. A test checks those against the constants of `instance.wgsl`.
const SAMPLING_SHIFT: u32 = 0;
const BLEND_SHIFT: u32 = 3;
const KIND_SHIFT: u32 = 6;
const DETAIL_SHIFT: u32 = 9;

const NEAREST: u32 = (Sampling::Nearest as u32) << SAMPLING_SHIFT;
const ADD: u32 = (BlendMode::Add as u32) << BLEND_SHIFT;

// Each of the two is tested as a single bit.
const _: () = assert!(NEAREST.is_power_of_two() && ADD.is_power_of_two());

/// A sprite's style, in the bits that the shaders read.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct PackedStyle(u32);

impl PackedStyle {
    /// `art_sampling` applies unless the style chose another.
    #[inline(always)]
    pub fn new(style: SpriteStyle, art_sampling: Sampling) -> Self {
        let sampling = style.sampling().unwrap_or(art_sampling) as u32;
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

    /// The same as [`new`](Self::new) if the result [is plain](Self::is_plain), and otherwise `None`.
    #[inline(always)]
    pub fn plain(style: SpriteStyle, art_sampling: Sampling) -> Option<Self> {
        if !style.is(SpriteKind::Plain) || style.detail().is_some() {
            return None;
        }
        Some(Self::new(style, art_sampling)).filter(|packed| packed.is_plain())
    }

    /// The style of a sprite that [is default or additive](SpriteStyle::is_default_or_additive), given the
    /// [nearest bit](Self::nearest_bit) of its art. This runs for every sprite, so it packs no more than it must.
    #[inline(always)]
    pub fn default_or_additive(style: SpriteStyle, nearest_bit: u32) -> Self {
        Self(nearest_bit | if style == SpriteStyle::default() { 0 } else { ADD })
    }

    /// Whether the plain shader can draw it: art as it is, smooth or nearest, normal or additive, with no detail.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0 & !(NEAREST | ADD) == 0
    }

    /// A bit that is set for nearest sampling, or else 0.
    #[inline]
    pub fn nearest_bit(self) -> u32 {
        self.0 & NEAREST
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
            ("KIND_SOLID", default.with_kind(SpriteKind::Solid)),
            ("KIND_PANEL", default.with_kind(SpriteKind::Panel)),
            ("KIND_TILED", default.with_kind(SpriteKind::Tiled)),
            ("KIND_TILE", default.with_kind(SpriteKind::Tile)),
        ];
        for (name, style) in values {
            assert_eq!(shader.constant(name), bits(style), "{name}");
        }
        let mask = |shift: u32, next_shift: u32| (1 << next_shift) - (1 << shift);
        assert_eq!(shader.constant("SAMPLING_MASK"), mask(SAMPLING_SHIFT, BLEND_SHIFT));
        assert_eq!(shader.constant("BLEND_MASK"), mask(BLEND_SHIFT, KIND_SHIFT));
        assert_eq!(shader.constant("KIND_MASK"), mask(KIND_SHIFT, DETAIL_SHIFT));
        assert_eq!(bits(style_with_first_detail()), 1 << shader.constant("DETAIL_SHIFT"));
    }

    #[test]
    fn only_smooth_or_nearest_art_that_is_normal_or_additive_is_plain() {
        let default = SpriteStyle::default();
        let additive = default.with_blend(BlendMode::Add);
        let cases = [
            (default, Sampling::Smooth, true),
            (default, Sampling::Nearest, true),
            (default, Sampling::Crisp, false),
            (additive, Sampling::Nearest, true),
            (additive.with_sampling(Sampling::Smooth), Sampling::Crisp, true),
            (default.with_sampling(Sampling::Crisp), Sampling::Smooth, false),
            (default.with_blend(BlendMode::Screen), Sampling::Smooth, false),
            (default.with_kind(SpriteKind::Tile), Sampling::Smooth, false),
            (style_with_first_detail(), Sampling::Smooth, false),
        ];
        for (style, art_sampling, is_plain) in cases {
            let packed = PackedStyle::new(style, art_sampling);
            assert_eq!(packed.is_plain(), is_plain, "{style:?}");
            let shortcut = PackedStyle::plain(style, art_sampling);
            assert_eq!(shortcut.map(|plain| plain.0), is_plain.then_some(packed.0), "{style:?}");
            if is_plain && style.is_default_or_additive() {
                assert_eq!(PackedStyle::default_or_additive(style, packed.nearest_bit()).0, packed.0);
            }
        }
    }
}
