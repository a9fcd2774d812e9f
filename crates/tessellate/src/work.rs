//! Estimates the work of a tile before it is planned, and finds the cut that shares it out best.
//!
//! A slice of a bake can stop only between tiles, so no tile should be much more work than a slice. The unit of work
//! is about a nanosecond of a desktop's CPU.

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::{Layer, Node, NodeKind, Outline, PixelRect, axis_scales};

use crate::filter::reach::total_spread;
use crate::planner::blend::fixed_blends;
use crate::tile::SMALLEST_SIDE;
use crate::{Tile, supersampling};

/// A tile with more work than this is cut, if that helps.
const COMFORTABLE_WORK: f32 = 1.5e6;
/// What lies on a cut is done on both sides of it. A cut helps if the halves take at most this many times the work.
const MAX_GROWTH: f32 = 1.4;

const PER_SHAPE: f32 = 800.0;
/// For each point of a path, control points included.
const PER_FILLED_POINT: f32 = 250.0;
const PER_STROKED_POINT: f32 = 600.0;
/// Each tile that a path touches reads all of it, to find the part that shows.
const PER_HIDDEN_POINT: f32 = 10.0;
const PER_SURFACE: f32 = 4000.0;
/// For a surface that waits for the one before it, and so has a render pass of its own.
const PER_PASS: f32 = 10_000.0;
/// The GPU's work on a texel of a layer or a filter.
const PER_TEXEL: f32 = 0.05;

/// A path with more points is looked at in runs, since its work may lie far more in one half than in the other.
const MAX_WHOLE_PATH_POINTS: usize = 256;
const POINTS_PER_RUN: usize = 16;

/// The halves to cut a tile into, if it is too much work and they share that out.
pub(crate) fn cheaper_halves(root: &Node, tile: &Tile) -> Option<[PixelRect; 2]> {
    let cuts: Vec<[PixelRect; 2]> = (0..2).filter_map(|axis| halves(tile.window, axis)).collect();
    if cuts.is_empty() {
        return None;
    }
    let windows = std::iter::once(&tile.window).chain(cuts.as_flattened());
    let mut estimate = Estimate {
        tallies: windows.map(|window| Tally { window: window.to_rect(), work: 0.0 }).collect(),
        texels_per_pixel: supersampling(tile.quality).pow(2) as f32,
    };
    estimate.add_node(root, Placement { transform: tile.transform, spread: 0.0 });

    let whole = estimate.tallies[0].work;
    let totals = estimate.tallies[1..].chunks(2).map(|pair| pair[0].work + pair[1].work);
    // Of two cuts that are about as good, the one across the longer side leaves the better shapes.
    let score =
        |cut: &[PixelRect; 2], total: f32| total + cut[0].size().max_element() as f32 * PER_FILLED_POINT;
    let (cut, total) =
        cuts.into_iter().zip(totals).min_by(|a, b| score(&a.0, a.1).total_cmp(&score(&b.0, b.1)))?;
    (whole > COMFORTABLE_WORK && total <= whole * MAX_GROWTH).then_some(cut)
}

fn halves(window: PixelRect, axis: usize) -> Option<[PixelRect; 2]> {
    let side = window.size()[axis];
    if side <= SMALLEST_SIDE {
        return None;
    }
    let mut first = window;
    let mut second = window;
    first.max[axis] = window.min[axis] + side.div_ceil(2).next_multiple_of(SMALLEST_SIDE) as i32;
    second.min[axis] = first.max[axis];
    Some([first, second])
}

/// The work of one window.
struct Tally {
    window: Rect,
    work: f32,
}

/// Where a node lands, in atlas pixels.
#[derive(Clone, Copy)]
struct Placement {
    transform: Affine2,
    /// How far the filters around it carry its paint. A tile draws all that lies within this of it.
    spread: f32,
}

impl Placement {
    fn pixels(self, area: Rect) -> Rect {
        area.transformed(self.transform).expanded(Vec2::splat(self.spread + 1.0))
    }
}

struct Estimate {
    /// The whole tile comes first, and then the halves of each cut.
    tallies: Vec<Tally>,
    texels_per_pixel: f32,
}

impl Estimate {
    /// Charges each window that an area touches: once, and again for each of the area's texels in that window.
    fn charge(&mut self, area: Rect, once: f32, per_texel: f32) {
        for tally in &mut self.tallies {
            let common = tally.window.intersection(area);
            if !common.is_empty() {
                tally.work += once + common.size().element_product() * self.texels_per_pixel * per_texel;
            }
        }
    }

    fn add_node(&mut self, node: &Node, placement: Placement) {
        let area = placement.pixels(node.loose_bounds());
        if !area.overlaps(self.tallies[0].window) {
            return;
        }
        match node.kind() {
            NodeKind::Shape(shape) => self.add_outline(&shape.outline, area, placement),
            NodeKind::Layer(layer) => {
                self.add_layer(
                    layer,
                    area,
                    Placement { transform: placement.transform * layer.transform, ..placement },
                );
            }
        }
    }

    fn add_outline(&mut self, outline: &Outline, area: Rect, placement: Placement) {
        let points = outline.path().points();
        let per_point = match outline {
            Outline::Fill(..) => PER_FILLED_POINT,
            // A dash is as much work as a point.
            Outline::Stroke(..) => {
                PER_STROKED_POINT * (outline.segments() as f32 / points.len() as f32).max(1.0)
            }
        };
        let is_small = area.size().max_element() < 2.0 * SMALLEST_SIDE as f32;
        if is_small || points.len() <= MAX_WHOLE_PATH_POINTS {
            self.charge(area, PER_SHAPE + per_point * points.len() as f32, 0.0);
            return;
        }
        self.charge(area, PER_HIDDEN_POINT * points.len() as f32, 0.0);
        for run in points.chunks(POINTS_PER_RUN) {
            let bounds = Rect::around(run.iter().map(|point| Vec2::new(point.x, point.y)));
            self.charge(
                placement.pixels(bounds.expanded([outline.reach(); 2])),
                per_point * run.len() as f32,
                0.0,
            );
        }
    }

    fn add_layer(&mut self, layer: &Layer, area: Rect, mut placement: Placement) {
        if let Some(clip) = &layer.clip {
            self.add_outline(clip, area, placement);
        }
        if let Some(mask) = &layer.mask {
            self.charge(area, 2.0 * PER_SURFACE, 2.0 * PER_TEXEL);
            self.add_node(&mask.content, placement);
        }
        if layer.opacity != 1.0 && layer.children.len() > 1 {
            self.charge(area, PER_SURFACE, PER_TEXEL);
        }
        if layer.blend.is_some_and(|blend| fixed_blends(blend).is_none()) {
            self.add_backdrop_copy(area);
        }
        if let Some(filter) = &layer.filter {
            placement.spread += (total_spread(filter) * axis_scales(placement.transform)).max_element();
            let steps = filter.steps.len() as f32;
            let reached = placement.pixels(layer.content_bounds()).intersection(area);
            self.charge(reached, steps * PER_SURFACE, steps * PER_TEXEL);
        }
        for child in &layer.children {
            self.add_node(child, placement);
        }
    }

    /// A copy of the backdrop is as large as its tile, however small the layer is.
    fn add_backdrop_copy(&mut self, area: Rect) {
        for tally in self.tallies.iter_mut().filter(|tally| tally.window.overlaps(area)) {
            // It is read, multisampled and resolved.
            let per_texel = 8.0 * PER_TEXEL;
            tally.work +=
                PER_PASS + tally.window.size().element_product() * self.texels_per_pixel * per_texel;
        }
    }
}
