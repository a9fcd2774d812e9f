//! Makes the quads of one sprite of any kind.

use glam::Vec2;
use spritekiln_atlas::internal::{NoEntry, Provenance, ViewTable};
use spritekiln_core::Rect;
use spritekiln_core::internal::{Detail, DrawListExt, Placement, ShapeParameters, SpriteKind, SpriteStyle};

use super::builder::{BuildInput, InstanceBuilder};
use super::layout::Instance;
use super::region::PackedRegion;
use super::style::PackedStyle;
use crate::buffers::details::MAX_DETAILS;

const UNIT_SQUARE: Rect = Rect { min: Vec2::splat(-0.5), max: Vec2::splat(0.5) };

impl InstanceBuilder {
    /// Adds the quads of one of the list's placements. It is never inlined, to keep the loop over plain sprites small.
    #[inline(never)]
    pub(super) fn push_listed(&mut self, sprite: &Placement, input: &mut BuildInput<'_>) {
        let ViewTable { lookup, feedback, .. } = input.view.table;
        if self.writer.has_default_material()
            && let Some(quad) = Instance::simple(sprite, lookup, feedback)
        {
            self.writer.push(quad);
            return;
        }
        let detail = sprite.style.detail().and_then(|index| input.list.list.details().get(index));
        self.push_sprite(sprite, detail, Provenance::List, input);
    }

    /// `detail` is the one that the sprite's style names.
    #[inline]
    pub(super) fn push_sprite(
        &mut self,
        sprite: &Placement,
        detail: Option<&Detail>,
        provenance: Provenance,
        input: &mut BuildInput<'_>,
    ) {
        if !self.has_room_for(sprite.style) {
            return;
        }
        let has_mask = detail.is_some_and(|detail| detail.mask.is_some());
        let is_finite = sprite.is_finite() && detail.is_none_or(Detail::is_finite);
        if !is_finite || (has_mask && self.is_drawing_mask()) {
            self.summary.invalid += 1;
            return;
        }
        if let Some(detail) = detail.filter(|_| sprite.style.is(SpriteKind::Composite)) {
            self.push_composite(sprite, detail, input);
            return;
        }
        let bounds = if sprite.style.has_no_art() {
            self.push_without_art(sprite, detail, input)
        } else {
            self.push_art(sprite, detail, provenance, input)
        };
        let Some(bounds) = bounds else { return };
        if has_mask {
            self.writer.note_mask();
        }
        self.measure(detail, input, || {
            if sprite.style.is(SpriteKind::Shape) {
                let shape = input.list.list.shapes().get(sprite.shape())?;
                let margin = detail.map_or(0.0, |detail| detail.effect_margin);
                let pixels = input.view.pixels_of(sprite, bounds.expanded([margin; 2]));
                return Some(pixels.expanded([shape.pixel_margin(); 2]));
            }
            // A map chunk and a page have no bounds.
            (!bounds.is_empty()).then(|| input.view.pixels_of(sprite, painted_area(sprite, detail, bounds)))
        });
    }

    /// Whether the detail that a style names fits in the batch. If not, its sprite is counted.
    pub(super) fn has_room_for(&mut self, style: SpriteStyle) -> bool {
        let has_room = style.detail().is_none_or(|index| index < MAX_DETAILS);
        self.summary.overflow += usize::from(!has_room);
        has_room
    }

    /// Adds the quad of a rectangle or a shape, and returns its bounds if it has one.
    fn push_without_art(
        &mut self,
        sprite: &Placement,
        detail: Option<&Detail>,
        input: &BuildInput<'_>,
    ) -> Option<Rect> {
        let Some(quad) = Instance::without_art(sprite) else {
            self.summary.overflow += 1;
            return None;
        };
        self.writer.set_material(
            sprite.style.blend(),
            detail.and_then(|detail| detail.effect.as_ref()),
            None,
        );
        self.writer.push(quad);
        let shape =
            input.list.list.shapes().get(sprite.shape()).filter(|_| sprite.style.is(SpriteKind::Shape));
        Some(shape.map_or(UNIT_SQUARE, ShapeParameters::bounds))
    }

    /// Adds the quads of some art, and returns the art's bounds if it has any.
    #[inline]
    fn push_art(
        &mut self,
        sprite: &Placement,
        detail: Option<&Detail>,
        provenance: Provenance,
        input: &mut BuildInput<'_>,
    ) -> Option<Rect> {
        let blend = sprite.style.blend();
        let effect = detail.and_then(|detail| detail.effect.as_ref());
        match input.view.table.note(sprite, detail, provenance) {
            Ok((_, [])) => self.summary.missing += 1,
            Ok((summary, regions)) => {
                self.writer.set_material(blend, effect, None);
                let style = PackedStyle::new(sprite.style, summary.sampling);
                for &region in regions {
                    self.writer.push(Instance::new(sprite, PackedRegion::in_atlas(region), style));
                }
                return Some(summary.bounds);
            }
            Err(NoEntry::Full) => self.summary.overflow += 1,
            Err(reason) => match input.view.textures.of_sprite(sprite.id) {
                Some(texture) => {
                    let is_new_run = self.writer.set_material(blend, effect, Some(texture));
                    if is_new_run {
                        self.texture_sprites.push(sprite.id);
                    }
                    let style = PackedStyle::new(sprite.style, texture.sampling);
                    self.writer.push(Instance::new(sprite, texture.region, style));
                    return Some(texture.bounds);
                }
                None => self.summary.missing += usize::from(reason == NoEntry::Missing),
            },
        }
        None
    }
}

/// What a sprite can paint, in its own space, given the bounds of its art.
fn painted_area(sprite: &Placement, detail: Option<&Detail>, art_bounds: Rect) -> Rect {
    match detail {
        _ if sprite.style.is(SpriteKind::Tile) || sprite.style.is(SpriteKind::Solid) => UNIT_SQUARE,
        Some(detail) if sprite.style.is_panel() => {
            Rect::centered(Vec2::ZERO, detail.size.abs()).expanded([detail.effect_margin; 2])
        }
        Some(detail) => art_bounds.expanded([detail.effect_margin; 2]),
        None => art_bounds,
    }
}
