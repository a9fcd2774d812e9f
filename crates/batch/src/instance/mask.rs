//! Makes the records of a list's masks.
//!
//! A mask of a few sprites, glyphs and shapes is worked out by the shader of each pixel that it applies to, which
//! takes no pass. Any other is drawn on a surface first.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_atlas::internal::{NoEntry, Provenance};
use spritekiln_core::internal::{
    Aabb, Composite, DrawListExt, Glyph, GlyphShape, ListedMask, Placement, ShapeParameters, SpriteKind,
    TextExt, invert,
};
use spritekiln_core::{BlendMode, Color, DrawList, Rect};

use super::builder::{BuildInput, InstanceBuilder};
use super::glyphs::TextPlacer;
use super::pieces::push_piece_list;
use crate::buffers::data_table::{DataTable, texels_of};
use crate::surfaces::plan::{Contents, Extent, FILTERED_EDGE_SHARE, MASK_STAGE, Surface};

/// Each pixel under a mask looks at all its parts, so one with more sprites and glyphs than this is drawn instead.
const MAX_PARTS: usize = 32;
/// The smooth edge of a part reaches this many pixels past its bounds.
const EDGE_PIXELS: f32 = 2.0;

const INVERTED: u32 = 1;
const DRAWN: u32 = 2;
const PART_SHAPE: u32 = 1 << 31;

/// One mask. Its twin is in `shared/mask.wgsl`, and its places are in pixels of the viewport.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct MaskParameters {
    /// The mask is clear outside these.
    bounds: Aabb,
    flags: u32,
    /// Where the mask that it is inside starts, or 0.
    outer: u32,
    /// Where its parts start, if it is not drawn.
    first_part: u32,
    part_count: u32,
    /// Where it is on its sheet, if it is drawn.
    pixel_to_texel: Vec2,
    page: u32,
    padding: u32,
}

/// One sprite, glyph or shape of a mask. Its twin is in `shared/mask.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct MaskPart {
    bounds: Aabb,
    /// A step of a pixel along x and along y, in the part's own units.
    x_axis: Vec2,
    y_axis: Vec2,
    /// The pixel of its pivot.
    origin: Vec2,
    opacity: f32,
    /// Where its list of pieces starts, or else its shape with [`PART_SHAPE`] added.
    source: u32,
}

/// A mask whose record waits for its surface to get a slot.
#[derive(Debug)]
struct DrawnMask {
    start: u32,
    parameters: MaskParameters,
    surface: usize,
}

/// The masks of one list. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Masks {
    /// Where the record of the list's first mask starts. The others follow it.
    first: u32,
    count: u32,
    drawn: Vec<DrawnMask>,
    parts: Vec<MaskPart>,
}

impl Masks {
    /// Where the record of one of the list's masks starts. It is 0 for a mask that the list lost by being cleared
    /// while that was open.
    pub(super) fn start_of(&self, index: u32) -> u32 {
        if index < self.count { self.first + index * texels_of::<MaskParameters>() } else { 0 }
    }

    /// Fills in the drawn masks, now that the surfaces have their slots. One that has none is clear.
    pub fn write_drawn(&self, surfaces: &[Surface], table: &mut DataTable) {
        for mask in &self.drawn {
            let surface = &surfaces[mask.surface];
            let Some(slot) = surface.slot else { continue };
            let bounds = surface.area.to_rect().into();
            let pixel_to_texel = surface.pixel_to_texel(slot);
            table.set(
                mask.start,
                &MaskParameters { bounds, pixel_to_texel, page: slot.page, ..mask.parameters },
            );
        }
    }
}

/// How many parts a placement makes, if the shader can work it out.
fn part_count(sprite: &Placement, list: &DrawList, input: &BuildInput<'_>) -> Option<usize> {
    let detail = sprite.style.detail().and_then(|index| list.details().get(index));
    if sprite.style.blend() != BlendMode::Normal || detail.is_some_and(|detail| detail.is_inherited()) {
        return None;
    }
    match (sprite.style.kind(), detail.and_then(|detail| detail.composite.as_ref())) {
        (SpriteKind::Solid | SpriteKind::Shape, _) => Some(1),
        (SpriteKind::Plain, _) => (!input.view.textures.has_sprite(sprite.id)).then_some(1),
        (_, Some(Composite::Text(text))) => {
            let is_texture = |glyph: &Glyph| matches!(glyph.shape, GlyphShape::Icon(id, _) if input.view.textures.has_sprite(id));
            let glyphs = &text.layout().glyphs;
            (!glyphs.iter().any(is_texture)).then_some(glyphs.len())
        }
        _ => None,
    }
}

impl InstanceBuilder {
    pub(super) fn build_masks(&mut self, input: &mut BuildInput<'_>) {
        let masks = &input.list.list.nesting().masks;
        self.masks.drawn.clear();
        self.masks.count = masks.len() as u32;
        self.masks.first = self.table.reserve::<MaskParameters>(masks.len());
        for (index, mask) in (0..).zip(masks) {
            if self.table.is_full() {
                // A record of zeros keeps nothing.
                self.summary.overflow += 1;
            } else {
                self.build_mask(self.masks.start_of(index), mask, input);
            }
        }
    }

    fn build_mask(&mut self, start: u32, mask: &ListedMask, input: &mut BuildInput<'_>) {
        let list = input.list.list;
        let sprites = list.nesting().placements.get(mask.placements.clone()).unwrap_or_default();
        let mut parameters = MaskParameters {
            flags: if mask.is_inverted { INVERTED } else { 0 },
            outer: mask.outer.map_or(0, |outer| self.masks.start_of(outer)),
            ..Zeroable::zeroed()
        };
        let parts: Option<usize> = sprites.iter().map(|sprite| part_count(sprite, list, input)).sum();
        if parts.is_some_and(|count| count <= MAX_PARTS) {
            self.masks.parts.clear();
            for sprite in sprites {
                self.add_mask_sprite(sprite, input);
            }
            parameters.first_part = self.table.end();
            parameters.part_count = self.masks.parts.len() as u32;
            let mut bounds = Rect::EMPTY;
            for part in &self.masks.parts {
                self.table.push(part);
                bounds = bounds.union(Rect { min: part.bounds.min, max: part.bounds.max });
            }
            if !bounds.is_empty() {
                parameters.bounds = bounds.into();
            }
        } else {
            parameters.flags |= DRAWN;
            let plan = &mut self.surfaces;
            self.masks.drawn.push(DrawnMask { start, parameters, surface: plan.surfaces.len() });
            let contents = Contents::Sprites(mask.placements.clone(), Color::TRANSPARENT);
            plan.surfaces
                .push(Surface { stage: MASK_STAGE, ..Surface::new(plan.extents.len(), contents, 0) });
            plan.extents.push(Extent::new(None, false));
        }
        self.table.set(start, &parameters);
    }

    fn add_mask_sprite(&mut self, sprite: &Placement, input: &mut BuildInput<'_>) {
        if !sprite.is_finite() {
            self.summary.invalid += 1;
            return;
        }
        let list = input.list.list;
        let composite = sprite.style.detail().and_then(|index| list.details().get(index)?.composite.as_ref());
        if let Some(Composite::Text(text)) = composite {
            let placement = Placement { style: sprite.style.without_detail(), ..*sprite };
            let Some(placer) = TextPlacer::new(&placement, text, input.view.camera) else { return };
            let mut glyphs = std::mem::take(&mut self.glyphs);
            placer.place_glyphs(input.view.table, &mut glyphs);
            for glyph in glyphs.drain(..) {
                if glyph.style.is(SpriteKind::Solid) {
                    self.add_mask_sprite(&glyph, input);
                } else {
                    self.add_mask_art(&glyph, Provenance::Composite, input);
                }
            }
            self.glyphs = glyphs;
        } else if sprite.style.is(SpriteKind::Plain) {
            self.add_mask_art(sprite, Provenance::List, input);
        } else {
            let listed = list.shapes().get(sprite.shape()).filter(|_| sprite.style.is(SpriteKind::Shape));
            let shape = listed.copied().unwrap_or_else(ShapeParameters::unit_square);
            let source = self.table.push(&shape) | PART_SHAPE;
            self.add_mask_part(sprite, input.view.shape_pixels(sprite, &shape), source, input);
        }
    }

    fn add_mask_art(&mut self, sprite: &Placement, provenance: Provenance, input: &mut BuildInput<'_>) {
        match input.view.table.note(sprite, None, provenance) {
            Ok((_, [])) | Err(NoEntry::Missing) => self.summary.missing += 1,
            Ok((summary, regions)) => {
                let sampling = sprite.style.sampling().unwrap_or(summary.sampling);
                let source = push_piece_list(&mut self.table, regions, sampling);
                let bounds = summary.bounds.expanded(summary.bounds.size() * FILTERED_EDGE_SHARE);
                self.add_mask_part(sprite, input.view.pixels_of(sprite, bounds), source, input);
            }
            Err(NoEntry::Full) => self.summary.overflow += 1,
            Err(NoEntry::Empty) => {}
        }
    }

    fn add_mask_part(&mut self, sprite: &Placement, pixels: Rect, source: u32, input: &BuildInput<'_>) {
        let to_pixels = input.view.to_pixels(sprite).as_affine2();
        let Some(to_part) = invert(to_pixels) else { return };
        let is_snapped = input.view.camera.is_snapped() && !sprite.style.is(SpriteKind::Solid);
        self.masks.parts.push(MaskPart {
            bounds: pixels.expanded(Vec2::splat(EDGE_PIXELS)).into(),
            x_axis: to_part.x_axis,
            y_axis: to_part.y_axis,
            origin: if is_snapped { (to_pixels.translation + 0.5).floor() } else { to_pixels.translation },
            opacity: sprite.tint.alpha(),
            source,
        });
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_core::internal::MAX_NESTING;

    use super::*;
    use crate::buffers::data_table::assert_twins;

    #[test]
    fn the_shaders_read_a_mask_as_it_is_written() {
        assert_twins!(Masked, "load_mask_part", MaskPart { bounds, x_axis, y_axis, origin, opacity, source });
        let shader = assert_twins!(
            Masked,
            "load_mask",
            MaskParameters { bounds, flags, outer, first_part, part_count, pixel_to_texel, page }
        );
        let constants = [
            ("MAX_NESTING", MAX_NESTING),
            ("TEXELS_PER_MASK_PART", texels_of::<MaskPart>()),
            ("MASK_INVERTED", INVERTED),
            ("MASK_DRAWN", DRAWN),
            ("MASK_PART_SHAPE", PART_SHAPE),
        ];
        for (name, value) in constants {
            assert_eq!(shader.constant(name), value, "{name}");
        }
    }
}
