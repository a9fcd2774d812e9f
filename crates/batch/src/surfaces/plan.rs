//! The surfaces of one list. Places are in pixels of the viewport.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2};
use spritekiln_core::internal::{Aabb, AppliedEffect, CameraExt, PixelRect};
use spritekiln_core::{BlendMode, Camera, Color, Rect};

use super::packing::Slot;
use crate::buffers::data_table::DataTable;

/// The host's pass is stage 0, and a surface reads only those of higher stages. This bounds a list's passes.
pub(crate) const MAX_STAGE: u32 = 64;
/// Masks are drawn first, since any sprite may read one.
pub(crate) const MASK_STAGE: u32 = u32::MAX;
/// Smooth edges reach this many pixels past the bounds of art, and a surface's outermost texels must stay clear.
const PADDING_PIXELS: f32 = 2.0;
/// The filtered edge of a magnified bitmap reaches further, so this share of the bounds is added too.
pub(crate) const FILTERED_EDGE_SHARE: f32 = 1.0 / 16.0;

/// The part of the view that a group or a mask takes. All the surfaces of a group's chain share one.
#[derive(Clone, Debug)]
pub(crate) struct Extent {
    /// The extent that its picture is drawn in.
    pub outer: Option<usize>,
    /// The box around its sprites. It is `None` if it takes the whole view.
    pub bounds: Option<Rect>,
    /// How far its chain spreads it.
    pub reach: f32,
    /// These two follow from the rest: what is drawn, and what an effect's uv runs across.
    area: PixelRect,
    frame: Rect,
}

impl Extent {
    pub fn new(outer: Option<usize>, takes_whole_view: bool) -> Self {
        let bounds = (!takes_whole_view).then_some(Rect::EMPTY);
        Self { outer, bounds, reach: 0.0, area: PixelRect::new(IVec2::ZERO, UVec2::ZERO), frame: Rect::EMPTY }
    }
}

/// One surface, drawn on another or in the host's pass.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub source: usize,
    pub effect: Option<AppliedEffect>,
    /// The size of the effect's unit.
    pub pixels_per_unit: f32,
    pub blend: BlendMode,
}

#[derive(Clone, Debug)]
pub(crate) enum Contents {
    /// Some of the list's nested placements, over a colour.
    Sprites(Range<usize>, Color),
    /// One picture, and perhaps another over it.
    Pictures(Picture, Option<Picture>),
}

#[derive(Debug)]
pub(crate) struct Surface {
    pub extent: usize,
    pub contents: Contents,
    /// A texel is 2 to the power of this many pixels wide.
    pub halvings: u32,
    pub stage: u32,
    /// The lowest stage that reads it.
    pub last_reader: u32,
    /// What it covers. This is known once all the list has been built.
    pub area: PixelRect,
    /// It has none if it is out of sight, or if there is no room for it.
    pub slot: Option<Slot>,
}

impl Surface {
    pub fn new(extent: usize, contents: Contents, halvings: u32) -> Self {
        let area = PixelRect::new(IVec2::ZERO, UVec2::ZERO);
        Self { extent, contents, halvings, stage: 0, last_reader: 0, area, slot: None }
    }

    /// In texels.
    pub fn size(&self) -> UVec2 {
        self.area.size() / (1 << self.halvings)
    }

    fn texels_per_pixel(&self) -> f32 {
        1.0 / (1 << self.halvings) as f32
    }

    /// Added to a pixel, once that is scaled to texels, this gives its place on the sheet.
    pub fn pixel_to_texel(&self, slot: Slot) -> Vec2 {
        slot.corner.as_vec2() - self.area.min.as_vec2() * self.texels_per_pixel()
    }
}

/// What the picture shader reads. Its twin is in `pixel_space/picture.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct PictureParameters {
    /// What is drawn on.
    quad: Aabb,
    /// The centres of the source's outermost texels, on its sheet.
    texels: Aabb,
    /// What an effect's uv runs across.
    frame: Aabb,
    /// See [`Surface::pixel_to_texel`].
    pixel_to_texel: Vec2,
    texels_per_pixel: f32,
    /// The size of an effect's unit.
    pixels_per_unit: f32,
    page: u32,
    padding: [u32; 3],
}

/// A picture whose parameters wait for its source to get a slot.
#[derive(Debug)]
struct PendingPicture {
    parameters: u32,
    source: usize,
    /// The surface whose area it fills. For the last picture of a group there is none, and it fills the group's.
    fills: Option<usize>,
    pixels_per_unit: f32,
}

#[derive(Debug, Default)]
pub(crate) struct SurfacePlan {
    /// Each comes after the one that it is drawn in.
    pub extents: Vec<Extent>,
    pub surfaces: Vec<Surface>,
    pictures: Vec<PendingPicture>,
}

impl SurfacePlan {
    pub fn clear(&mut self) {
        self.extents.clear();
        self.surfaces.clear();
        self.pictures.clear();
    }

    /// Gives a picture room in the table, and returns where that starts.
    pub fn add_picture(&mut self, picture: &Picture, fills: Option<usize>, table: &mut DataTable) -> u32 {
        let parameters = table.reserve::<PictureParameters>(1);
        let Picture { source, pixels_per_unit, .. } = *picture;
        self.pictures.push(PendingPicture { parameters, source, fills, pixels_per_unit });
        parameters
    }

    /// Works out the area of each surface, from the bounds of the sprites in it.
    pub fn measure(&mut self, camera: &Camera) {
        let viewport = Rect::new(Vec2::ZERO, camera.viewport().size());
        let whole_view = camera.whole_viewport().translated(-camera.viewport().min);
        for index in (0..self.extents.len()).rev() {
            let extent = &mut self.extents[index];
            extent.frame = extent.bounds.unwrap_or(whole_view);
            let has_sprites = extent.frame.min.cmple(extent.frame.max).all();
            if !has_sprites {
                continue;
            }
            let painted = extent.frame.expanded(Vec2::splat(extent.reach));
            let padding = extent.frame.intersection(viewport).size().max(Vec2::ZERO) * FILTERED_EDGE_SHARE
                + PADDING_PIXELS;
            let visible = painted.expanded(padding).intersection(viewport);
            if !visible.is_empty() {
                extent.area = PixelRect::covering(visible);
            }
            if let Some(outer) = extent.outer {
                let bounds = &mut self.extents[outer].bounds;
                *bounds = bounds.map(|bounds| bounds.union(painted));
            }
        }
        // The texels of a halved surface lie on a grid of the whole view, so a blur does not change as a group moves.
        let origin = whole_view.min.as_ivec2();
        for surface in &mut self.surfaces {
            let area = self.extents[surface.extent].area;
            if !area.is_empty() {
                let side = 1 << surface.halvings;
                let on_grid = |pixel: IVec2| (pixel - origin).div_euclid(IVec2::splat(side)) * side + origin;
                surface.area = PixelRect { min: on_grid(area.min), max: on_grid(area.max + side - 1) };
            }
        }
    }

    /// Fills in the pictures, now that the surfaces have their slots. One whose source has none draws nothing.
    pub fn write_pictures(&self, table: &mut DataTable) {
        for picture in &self.pictures {
            let source = &self.surfaces[picture.source];
            let Some(slot) = source.slot else { continue };
            let extent = &self.extents[source.extent];
            let quad = picture.fills.map_or(extent.area, |surface| self.surfaces[surface].area);
            let texels = Rect::new(slot.corner.as_vec2(), source.size().as_vec2());
            let parameters = PictureParameters {
                quad: quad.to_rect().into(),
                texels: texels.expanded(Vec2::splat(-0.5)).into(),
                frame: extent.frame.into(),
                pixel_to_texel: source.pixel_to_texel(slot),
                texels_per_pixel: source.texels_per_pixel(),
                pixels_per_unit: picture.pixels_per_unit,
                page: slot.page,
                padding: [0; 3],
            };
            table.set(picture.parameters, &parameters);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::buffers::data_table::assert_twins;

    #[test]
    fn the_shader_reads_a_picture_as_it_is_written() {
        assert_twins!(
            Picture,
            "load_picture",
            PictureParameters {
                quad,
                texels,
                frame,
                pixel_to_texel,
                texels_per_pixel,
                pixels_per_unit,
                page
            }
        );
    }
}
