//! A draw list as the batch reads it.

use std::sync::Arc;

use glam::{Vec2, Vec4};

use crate::internal::PixelRect;
use crate::{BlendMode, Color, DrawList, Rect, Sampling, SpriteId, Text};

/// Fewer sprites than this are not worth handing to another thread.
pub const SPRITES_PER_TASK: usize = 8192;

/// A [`Sprite`](crate::Sprite) with its transform worked out.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// The art.
    pub id: SpriteId,
    /// Where the sprite's x and y units point in the world.
    pub axes: [Vec2; 2],
    /// Where its pivot is.
    pub position: Vec2,
    /// See [`Sprite::tinted`](crate::Sprite::tinted).
    pub multiply: Color,
    /// See [`Sprite::flashed`](crate::Sprite::flashed).
    pub add: Color,
    /// See [`Sprite::layer`](crate::Sprite::layer).
    pub layer: i32,
    /// The rest.
    pub style: SpriteStyle,
}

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
    /// The glyphs of a text.
    Text,
    /// One glyph, from the atlas of glyphs.
    Glyph,
    /// The art over a unit square around the origin, with hard edges.
    Tile,
    /// A [`Composite`].
    Composite,
}

/// Sampling, blend mode, form and the number of a [`Detail`], in the bits that the shaders read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpriteStyle(pub u32);

impl SpriteStyle {
    const SAMPLING: u32 = 0b11;
    const HAS_SAMPLING: u32 = 1 << 2;
    const BLEND_SHIFT: u32 = 3;
    const FORM_SHIFT: u32 = 6;
    const DETAIL_SHIFT: u32 = 9;
    /// Past this many, sprites that need a detail are left out. It is what a texture of 2048 rows holds.
    pub const MAX_DETAILS: usize = 1 << 19;

    #[inline]
    const fn with(self, shift: u32, width: u32, value: u32) -> Self {
        Self(self.0 & !(((1 << width) - 1) << shift) | value << shift)
    }

    /// Overrides the art's own sampling.
    #[inline]
    pub const fn with_sampling(self, sampling: Sampling) -> Self {
        self.with(0, 3, sampling as u32 | Self::HAS_SAMPLING)
    }

    /// Takes the art's own sampling, unless one was chosen.
    #[inline]
    pub const fn or_sampling(self, sampling: Sampling) -> Self {
        if self.0 & Self::HAS_SAMPLING == 0 { Self(self.0 & !Self::SAMPLING | sampling as u32) } else { self }
    }

    /// Sets the blend mode.
    #[inline]
    pub const fn with_blend(self, blend: BlendMode) -> Self {
        self.with(Self::BLEND_SHIFT, 3, blend as u32)
    }

    /// The blend mode.
    pub const fn blend(self) -> BlendMode {
        use BlendMode::{Add, Copy, Erase, Invert, Multiply, Normal, Screen};
        [Normal, Add, Multiply, Screen, Erase, Copy, Invert, Normal]
            [(self.0 >> Self::BLEND_SHIFT & 7) as usize]
    }

    /// Sets the form.
    #[inline]
    pub const fn with_kind(self, form: SpriteKind) -> Self {
        self.with(Self::FORM_SHIFT, 3, form as u32)
    }

    /// Whether it has this form.
    #[inline]
    pub const fn is(self, form: SpriteKind) -> bool {
        self.0 >> Self::FORM_SHIFT & 7 == form as u32
    }

    /// Its position in [`DrawListExt::details`].
    #[inline]
    pub const fn detail(self) -> Option<usize> {
        ((self.0 >> Self::DETAIL_SHIFT) as usize).checked_sub(1)
    }

    pub(crate) fn with_detail(self, position: usize) -> Self {
        self.with(Self::DETAIL_SHIFT, 32 - Self::DETAIL_SHIFT, position.min(Self::MAX_DETAILS) as u32 + 1)
    }

    /// Whether the plain shader can draw it: art as it is, smooth or nearest, normal or additive.
    #[inline]
    pub const fn is_plain(self) -> bool {
        self.0
            & !(Sampling::Nearest as u32 | Self::HAS_SAMPLING | (BlendMode::Add as u32) << Self::BLEND_SHIFT)
            == 0
    }
}

/// What few sprites have, kept apart so that the others stay small.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Detail {
    /// Of a panel.
    pub size: Vec2,
    /// Of a tiled fill.
    pub scroll: Vec2,
    /// In the world.
    pub scissor: Option<Rect>,
    /// The WGSL of an effect.
    pub effect: Option<Arc<String>>,
    /// How far outside the art the effect paints.
    pub margin: f32,
    /// What the effect is given.
    pub parameters: Vec4,
    /// What [`SpriteKind::Text`] draws.
    pub text: Option<Text>,
    /// What [`SpriteKind::Composite`] draws.
    pub composite: Option<Composite>,
}

/// A part of a list, to be drawn off screen once and shown from then on.
#[derive(Debug)]
pub struct Composition {
    /// What to draw.
    pub list: DrawList,
    /// The pixels to keep of it.
    pub window: PixelRect,
    /// Pixels to a design unit.
    pub scale: f32,
    /// See [`Camera::snapped`](crate::Camera::snapped).
    pub snaps: bool,
}

/// A shared [`Composition`]. Two are equal if one is a clone of the other.
#[derive(Clone, Debug)]
pub struct Composite(pub Arc<Composition>);

impl Composite {
    /// One that is unlike any other.
    pub fn new(composition: Composition) -> Self {
        Self(Arc::new(composition))
    }
}

impl PartialEq for Composite {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// What the renderer reads from a [`DrawList`], and what Spritekiln's own drawables add to one.
pub trait DrawListExt {
    /// The contents of the list, in the order added.
    fn placements(&self) -> &[Placement];

    /// What their styles point to.
    fn details(&self) -> &[Detail];

    /// Adds a composite, moved by `shift`.
    fn push_composite(&mut self, composite: &Composite, shift: Vec2, layer: i32);

    /// Changes the detail of each placement from `start` on.
    fn edit_details(&mut self, start: usize, edit: impl Fn(&mut Detail));

    /// Cuts each placement from `start` on to an area of the world.
    fn scissor_from(&mut self, start: usize, area: Rect);
}

#[doc(hidden)]
impl DrawListExt for DrawList {
    #[inline]
    fn placements(&self) -> &[Placement] {
        &self.placements
    }

    #[inline]
    fn details(&self) -> &[Detail] {
        &self.details
    }

    fn push_composite(&mut self, composite: &Composite, shift: Vec2, layer: i32) {
        let (multiply, add, style) =
            (Color::WHITE, Color::TRANSPARENT, SpriteStyle::default().with_kind(SpriteKind::Composite));
        let placement =
            Placement { id: SpriteId::NONE, axes: Vec2::AXES, position: shift, multiply, add, layer, style };
        self.push_detailed(placement, Detail { composite: Some(composite.clone()), ..Detail::default() });
    }

    fn edit_details(&mut self, start: usize, edit: impl Fn(&mut Detail)) {
        // Neighbours that shared a detail share the new one.
        let mut last: Option<(Option<usize>, usize)> = None;
        for placement in self.placements.iter_mut().skip(start) {
            let old = placement.style.detail();
            let (_, new) = *last.insert(last.filter(|(before, _)| *before == old).unwrap_or_else(|| {
                let mut detail = old.and_then(|old| self.details.get(old)).cloned().unwrap_or_default();
                edit(&mut detail);
                if self.details.last() != Some(&detail) {
                    self.details.push(detail);
                }
                (old, self.details.len() - 1)
            }));
            placement.style = placement.style.with_detail(new);
        }
    }

    fn scissor_from(&mut self, start: usize, area: Rect) {
        self.edit_details(start, |detail| {
            detail.scissor = Some(detail.scissor.unwrap_or(area).intersection(area))
        });
    }
}
