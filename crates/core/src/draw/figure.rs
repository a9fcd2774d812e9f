//! Figures, such as posed puppets: art that is drawn as several sprites, and is placed and sorted as one.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;

use glam::{Affine2, Vec2, Vec3, Vec4};

use super::detail::Detail;
use super::placement::Placement;
use super::sprite::Shown;
use super::tint::multiply_tints;
use crate::internal::invert;
use crate::{Color, Draw, DrawList, Rect, Sprite, SpriteId};

/// The square that a crop's transform takes to the area that is kept.
const CROP_SQUARE: Rect = Rect { min: Vec2::NEG_ONE, max: Vec2::ONE };
/// A cropped part's scissor is this many times as large as its crop, which leaves room for the crop's smooth edge.
const SCISSOR_SCALE: f32 = 1.25;

/// Art that a [`Sprite`] shows by pushing parts.
pub trait Figure: Shown {
    /// Adds the parts with [`push_parts`](FigureList::push_parts). `whole` places the figure.
    fn draw_parts(&self, whole: &Placement, list: &mut DrawList);
}

impl<F: Figure> Draw for Sprite<F> {
    fn draw(self, list: &mut DrawList) {
        self.art().draw_parts(&self.placement_of(SpriteId::NONE), list);
    }
}

/// One sprite of a figure, in the figure's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FigurePart {
    /// The art.
    pub id: SpriteId,
    /// From the art's own space to the figure's.
    pub transform: Affine2,
    /// See [`Sprite::tinted`].
    pub tint: Color,
    /// See [`Sprite::flashed`].
    pub flash: Color,
    /// It takes the square from (-1, -1) to (1, 1) to the area outside which the part is not drawn.
    pub crop: Option<Affine2>,
}

/// What figures keep in a list: work that several of them share, and buffers.
pub trait FigureMemory: Any + Debug + Send + Sync {
    /// Forgets what was kept for the list's sprites, which are gone.
    fn clear(&mut self);
}

/// What a list holds for its figures. A copy of the list starts with no memory.
#[derive(Debug, Default)]
pub(crate) struct Figures {
    memory: Option<Box<dyn FigureMemory>>,
    /// The figures that are going to be sorted by y, in the order of their placements.
    pub sorted: Vec<SortedFigure>,
}

#[derive(Clone, Debug)]
pub(crate) struct SortedFigure {
    pub placements: Range<usize>,
    /// The y of the figure's pivot.
    pub y: f32,
}

impl Figures {
    pub fn clear(&mut self) {
        self.sorted.clear();
        if let Some(memory) = &mut self.memory {
            memory.clear();
        }
    }
}

impl Clone for Figures {
    fn clone(&self) -> Self {
        Self { memory: None, sorted: self.sorted.clone() }
    }
}

/// What figures do to a [`DrawList`].
pub trait FigureList {
    /// Adds the parts of a figure that `whole` places.
    fn push_parts(&mut self, whole: &Placement, parts: &[FigurePart]);

    /// Lends out the memory that the list keeps for figures.
    fn with_memory<M: FigureMemory + Default>(&mut self, work: impl FnOnce(&mut M, &mut Self));
}

#[doc(hidden)]
impl FigureList for DrawList {
    fn push_parts(&mut self, whole: &Placement, parts: &[FigurePart]) {
        let start = self.placements.len();
        let to_world = whole.transform();
        for part in parts {
            let placement = part.placement_in(whole, to_world);
            match part.crop {
                None => self.placements.push(placement),
                Some(crop) => {
                    // A crop with no area keeps nothing.
                    let Some(detail) = crop_detail(to_world * crop) else { continue };
                    self.push_detailed(placement, detail);
                }
            }
        }
        if self.is_y_sorting && self.placements.len() > start {
            let placements = start..self.placements.len();
            self.figures.sorted.push(SortedFigure { placements, y: whole.position.y });
        }
    }

    fn with_memory<M: FigureMemory + Default>(&mut self, work: impl FnOnce(&mut M, &mut Self)) {
        let kept = self.figures.memory.take().and_then(|memory| (memory as Box<dyn Any>).downcast().ok());
        let mut memory: Box<M> = kept.unwrap_or_default();
        work(&mut memory, self);
        self.figures.memory = Some(memory);
    }
}

impl FigurePart {
    #[inline]
    fn placement_in(&self, whole: &Placement, to_world: Affine2) -> Placement {
        let transform = to_world * self.transform;
        Placement {
            id: self.id,
            axes: [transform.x_axis, transform.y_axis],
            position: transform.translation,
            tint: if whole.tint == Color::WHITE { self.tint } else { multiply_tints(self.tint, whole.tint) },
            flash: if self.flash == Color::TRANSPARENT {
                whole.flash
            } else {
                joined_flash(self.flash, whole)
            },
            ..*whole
        }
    }
}

/// The light that a part adds, after the tint of its figure and with that one's own.
fn joined_flash(flash: Color, whole: &Placement) -> Color {
    let rgb = |color: Color| Vec4::from(color.to_f32()).truncate();
    let light: Vec3 = rgb(flash) * flash.alpha() * rgb(whole.tint) + rgb(whole.flash) * whole.flash.alpha();
    let [red, green, blue] = light.to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
    Color::rgb(red, green, blue)
}

fn crop_detail(to_world: Affine2) -> Option<Detail> {
    // The scissor tells the atlas which pieces of a large part are out of sight.
    let scissor = CROP_SQUARE.transformed(to_world * Affine2::from_scale(Vec2::splat(SCISSOR_SCALE)));
    Some(Detail { crop: Some(invert(to_world)?), scissor: Some(scissor), ..Detail::default() })
}
