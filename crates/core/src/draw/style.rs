//! A sprite's kind, sampling, blend mode and detail, in four bytes.

use crate::{BlendMode, Sampling};

/// What a placement draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteKind {
    /// The art as it is.
    Plain,
    /// A unit square around the origin, in one colour.
    Solid,
    /// The art with its middle stretched.
    Panel,
    /// The art with its middle repeated.
    Tiled,
    /// The [`Composite`](super::detail::Composite) of its detail.
    Composite,
    /// What the renderer has found an entry of the view's table for: a glyph, a cached map chunk or a page.
    Entry,
    /// The art over a unit square around the origin, with hard edges.
    Tile,
    /// One of the list's shapes, from its distance function.
    Shape,
}

/// A sprite's kind, sampling, blend mode and detail. The default is plain art with nothing chosen.
///
/// The bits only keep a placement small. Nothing outside this file reads them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SpriteStyle(u32);

/// Some neighbouring bits of a style.
#[derive(Clone, Copy)]
struct BitField {
    shift: u32,
    width: u32,
}

impl BitField {
    #[inline]
    const fn max_value(self) -> u32 {
        (1 << self.width) - 1
    }
}

/// The sampling's discriminant plus one, or 0 if none was chosen.
const SAMPLING: BitField = BitField { shift: 0, width: 3 };
const BLEND: BitField = BitField { shift: 3, width: 3 };
const KIND: BitField = BitField { shift: 6, width: 3 };
/// The detail's index plus one, or 0 if there is none.
const DETAIL: BitField = BitField { shift: 9, width: 23 };

impl SpriteStyle {
    /// The largest index that [`detail`](Self::detail) gives. Later details read as this one too.
    pub const LAST_DETAIL: usize = DETAIL.max_value() as usize - 1;

    #[inline]
    const fn get(self, field: BitField) -> u32 {
        (self.0 >> field.shift) & field.max_value()
    }

    #[inline]
    const fn with(self, field: BitField, value: u32) -> Self {
        let others = self.0 & !(field.max_value() << field.shift);
        Self(others | (value << field.shift))
    }

    /// The sampling that was chosen in place of the art's own, if any.
    #[inline]
    pub const fn sampling(self) -> Option<Sampling> {
        match self.get(SAMPLING) {
            1 => Some(Sampling::Smooth),
            2 => Some(Sampling::Nearest),
            3 => Some(Sampling::Crisp),
            _ => None,
        }
    }

    /// Overrides the art's own sampling.
    #[inline]
    pub const fn with_sampling(self, sampling: Sampling) -> Self {
        self.with(SAMPLING, sampling as u32 + 1)
    }

    /// The blend mode.
    #[inline]
    pub const fn blend(self) -> BlendMode {
        match self.get(BLEND) {
            0 => BlendMode::Normal,
            1 => BlendMode::Add,
            2 => BlendMode::Multiply,
            3 => BlendMode::Screen,
            4 => BlendMode::Erase,
            5 => BlendMode::Copy,
            _ => BlendMode::Invert,
        }
    }

    /// Sets the blend mode.
    #[inline]
    pub const fn with_blend(self, blend: BlendMode) -> Self {
        self.with(BLEND, blend as u32)
    }

    /// Whether it is the default but for its blend mode, and that is normal or additive.
    #[inline]
    pub const fn is_default_or_additive(self) -> bool {
        const ADDITIVE: u32 = SpriteStyle(0).with_blend(BlendMode::Add).0;
        self.0 & !ADDITIVE == 0
    }

    /// Whether it is that of a shape with nothing chosen.
    #[inline]
    pub const fn is_default_shape(self) -> bool {
        self.0 == SpriteStyle(0).with_kind(SpriteKind::Shape).0
    }

    /// The kind.
    #[inline]
    pub const fn kind(self) -> SpriteKind {
        match self.get(KIND) {
            0 => SpriteKind::Plain,
            1 => SpriteKind::Solid,
            2 => SpriteKind::Panel,
            3 => SpriteKind::Tiled,
            4 => SpriteKind::Composite,
            5 => SpriteKind::Entry,
            6 => SpriteKind::Tile,
            _ => SpriteKind::Shape,
        }
    }

    /// Whether the sprite is of this kind.
    #[inline]
    pub const fn is(self, kind: SpriteKind) -> bool {
        self.get(KIND) == kind as u32
    }

    /// Whether the sprite is a panel or a tiled fill, whose size is in its detail.
    #[inline]
    pub const fn is_panel(self) -> bool {
        self.is(SpriteKind::Panel) || self.is(SpriteKind::Tiled)
    }

    /// Whether the sprite is a rectangle or a shape, which needs nothing from the atlas.
    #[inline]
    pub const fn has_no_art(self) -> bool {
        self.is(SpriteKind::Solid) || self.is(SpriteKind::Shape)
    }

    /// Sets the kind.
    #[inline]
    pub const fn with_kind(self, kind: SpriteKind) -> Self {
        self.with(KIND, kind as u32)
    }

    /// The index of the sprite's detail in [`details`](super::list_ext::DrawListExt::details), if it has one.
    #[inline]
    pub const fn detail(self) -> Option<usize> {
        (self.get(DETAIL) as usize).checked_sub(1)
    }

    /// Sets the index of the detail.
    #[inline]
    pub fn with_detail(self, index: usize) -> Self {
        self.with(DETAIL, index.min(Self::LAST_DETAIL) as u32 + 1)
    }

    /// The same style with no detail.
    #[inline]
    pub const fn without_detail(self) -> Self {
        self.with(DETAIL, 0)
    }

    /// The style of a sprite that is a part of a composite. It takes the composite's detail, and whatever sampling
    /// and blend mode were chosen for that.
    #[inline]
    pub fn inside(self, composite: Self) -> Self {
        let mut style = self.with(DETAIL, composite.get(DETAIL));
        for field in [SAMPLING, BLEND] {
            if composite.get(field) != 0 {
                style = style.with(field, composite.get(field));
            }
        }
        style
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_style_gives_back_all_that_it_was_given() {
        use BlendMode::{Add, Copy, Erase, Invert, Multiply, Normal, Screen};
        use SpriteKind::{Composite, Entry, Panel, Plain, Shape, Solid, Tile, Tiled};

        let empty = SpriteStyle::default();
        assert_eq!(
            (empty.kind(), empty.blend(), empty.sampling(), empty.detail()),
            (Plain, Normal, None, None)
        );
        for kind in [Plain, Solid, Panel, Tiled, Composite, Entry, Tile, Shape] {
            for blend in [Normal, Add, Multiply, Screen, Erase, Copy, Invert] {
                for sampling in [Sampling::Smooth, Sampling::Nearest, Sampling::Crisp] {
                    let style =
                        empty.with_detail(5).with_kind(kind).with_blend(blend).with_sampling(sampling);
                    assert!(style.is(kind));
                    assert_eq!(
                        (style.kind(), style.blend(), style.sampling(), style.detail()),
                        (kind, blend, Some(sampling), Some(5))
                    );
                }
            }
        }
        assert_eq!(empty.with_detail(usize::MAX).detail(), Some(SpriteStyle::LAST_DETAIL));
    }
}
