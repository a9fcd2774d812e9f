//! Adds the triangles of a path, and keeps those of the paths that a game keeps.

use std::sync::{Arc, Weak};

use glam::{Affine2, DAffine2, Mat2, Vec2};
use rustc_hash::FxHashMap;
use spritekiln_core::internal::{DrawnPathExt, Outline, PathContent, SpriteKind};
use spritekiln_core::{BlendMode, DrawnPath, Rect, Sampling};
use spritekiln_tessellate::{MeshVertex, PathTessellator, PathView, TooComplex, Triangles};

use super::MeshParameters;
use crate::instance::builder::{BuildInput, InstanceBuilder};
use crate::instance::layout::Appearance;
use crate::instance::region::PackedRegion;
use crate::instance::style::PackedStyle;
use crate::retained::Holder;

/// A path is tessellated at the step of this ladder that is just below its scale, so its triangles serve for a while.
const STEPS_PER_OCTAVE: f32 = 4.0;
/// Rounding error must not put a scale of exactly one step on the step below.
const STEP_SLACK: f32 = 0.01;
/// A transform counts as even if it stretches or skews by less than this.
const EVEN_TOLERANCE: f32 = 0.02;
/// Rounding error alone changes a transform by less than this share.
const SAME_TOLERANCE: f32 = 1e-4;
/// A path that is larger than this, in pixels, is cut to the view, and so is tessellated in each frame.
const MAX_WHOLE_SIDE: f32 = 8192.0;
/// The edges that cutting makes lie this many pixels outside the view.
const WINDOW_MARGIN: f32 = 4.0;
/// The triangles of a kept path are dropped after this many lists without them.
const MAX_IDLE_LISTS: u64 = 60;

/// The transform to tessellate with. It has the stretch of the one that a path is drawn with, but no turn or mirror.
fn tessellation_space(to_pixels: Mat2) -> Option<Mat2> {
    let width = to_pixels.x_axis.length();
    let direction = to_pixels.x_axis / width;
    let y_axis =
        Vec2::new(direction.dot(to_pixels.y_axis), direction.perp_dot(to_pixels.y_axis).abs()) / width;
    let y_axis = if y_axis.abs_diff_eq(Vec2::Y, EVEN_TOLERANCE) { Vec2::Y } else { y_axis };
    let scale = ((width.log2() * STEPS_PER_OCTAVE + STEP_SLACK).floor() / STEPS_PER_OCTAVE).exp2();
    let space = Mat2::from_cols(Vec2::X, y_axis) * scale;
    space.determinant().is_normal().then_some(space)
}

#[derive(Debug)]
struct KeptTriangles {
    view: PathView,
    triangles: Result<Triangles, TooComplex>,
    last_list: u64,
}

impl KeptTriangles {
    fn serves(&self, view: &PathView) -> bool {
        let space = view.transform.matrix2;
        let is_same_space = self.view.transform.matrix2.abs_diff_eq(space, space.x_axis.x * SAME_TOLERANCE);
        is_same_space && self.view.is_opaque == view.is_opaque
    }
}

#[derive(Debug)]
struct KeptPath {
    /// This keeps another path from getting the same address.
    content: Weak<PathContent>,
    sizes: Vec<KeptTriangles>,
}

/// Tessellates one batch's paths.
#[derive(Debug, Default)]
pub(crate) struct Paths {
    tessellator: PathTessellator,
    /// By the addresses of their contents.
    kept: FxHashMap<usize, KeptPath>,
    list: u64,
    /// The paths that have been tessellated for the present list.
    tessellated: usize,
}

impl Paths {
    /// Drops the triangles that have long been idle, and returns how many paths were tessellated for the list.
    pub fn end_list(&mut self) -> usize {
        self.list += 1;
        self.kept.retain(|_, path| {
            path.sizes.retain(|size| size.last_list + MAX_IDLE_LISTS > self.list);
            path.content.strong_count() > 0 && !path.sizes.is_empty()
        });
        std::mem::take(&mut self.tessellated)
    }

    fn add(
        &mut self,
        outline: &Outline,
        view: &PathView,
        parameters: u32,
        all: &mut Triangles,
    ) -> Result<(), TooComplex> {
        self.tessellated += 1;
        self.tessellator.tessellate(outline, view, parameters, all)
    }

    /// The triangles of a path that is not cut to the view.
    fn of_kept(
        &mut self,
        content: &Arc<PathContent>,
        outline: &Outline,
        view: &PathView,
    ) -> &Result<Triangles, TooComplex> {
        let path = self.kept.entry(Arc::as_ptr(content).addr());
        let sizes = &mut path
            .or_insert_with(|| KeptPath { content: Arc::downgrade(content), sizes: Vec::new() })
            .sizes;
        let index = sizes.iter().position(|size| size.serves(view)).unwrap_or_else(|| {
            self.tessellated += 1;
            let mut triangles = Triangles::default();
            let triangles = self.tessellator.tessellate(outline, view, 0, &mut triangles).map(|()| triangles);
            sizes.push(KeptTriangles { view: *view, triangles, last_list: 0 });
            sizes.len() - 1
        });
        sizes[index].last_list = self.list;
        &sizes[index].triangles
    }
}

fn copy_into(all: &mut Triangles, kept: &Triangles, parameters: u32) {
    let first = all.vertices.len() as u32;
    all.vertices.extend(kept.vertices.iter().map(|vertex| MeshVertex { parameters, ..*vertex }));
    all.indices.extend(kept.indices.iter().map(|index| first + index));
}

/// Where a path is tessellated.
struct PathWindow {
    /// From the path to the space of its triangles, and from that to pixels.
    transform: Affine2,
    to_pixels: Affine2,
    area: Rect,
    is_whole: bool,
}

impl PathWindow {
    fn new(bounds: Rect, path_to_pixels: DAffine2, viewport: Rect) -> Option<Self> {
        let space = tessellation_space(path_to_pixels.matrix2.as_mat2())?;
        let is_whole = bounds.transformed(Affine2::from_mat2(space)).size().max_element() <= MAX_WHOLE_SIDE;
        // The middle of the window is the origin, where numbers are the most precise.
        let in_view = || path_to_pixels.inverse().transform_point2(viewport.center().as_dvec2()).as_vec2();
        let middle = if is_whole { bounds.center() } else { in_view() };
        let transform = Affine2::from_mat2_translation(space, -(space * middle));
        let to_pixels = (path_to_pixels * transform.as_daffine2().inverse()).as_affine2();
        let area =
            if is_whole { bounds.transformed(transform) } else { viewport.transformed(to_pixels.inverse()) };
        let area = area.expanded(Vec2::splat(WINDOW_MARGIN));
        (to_pixels.is_finite() && area.size().is_finite()).then_some(Self {
            transform,
            to_pixels,
            area,
            is_whole,
        })
    }
}

impl InstanceBuilder {
    pub(in crate::instance) fn push_path(
        &mut self,
        path: &DrawnPath,
        holder: &Holder<'_>,
        input: &BuildInput<'_>,
    ) {
        let content = path.content();
        let PathContent::Outline(outline) = &**content else {
            self.summary.invalid += usize::from(matches!(**content, PathContent::Invalid));
            return;
        };
        let sprite = &holder.placement;
        let bounds = outline.loose_bounds();
        let pixels = input.view.pixels_of(sprite, bounds);
        let viewport = input.view.viewport();
        if bounds.is_empty() || !pixels.expanded(Vec2::ONE).overlaps(viewport) {
            return;
        }
        let Some(window) = PathWindow::new(bounds, input.view.to_pixels(sprite), viewport) else { return };
        if self.table.is_full() {
            self.summary.overflow += 1;
            return;
        }
        self.measure(holder.detail, input, || Some(pixels));
        let style = PackedStyle::new(sprite.style.with_kind(SpriteKind::Shape), Sampling::Smooth);
        let parameters = self.table.push(&MeshParameters {
            x_axis: window.to_pixels.x_axis,
            y_axis: window.to_pixels.y_axis,
            appearance: Appearance::new(sprite, PackedRegion::NONE, style),
            smooth_edges: bounds.transformed(window.transform).into(),
            origin: window.to_pixels.translation,
            size: bounds.size(),
        });

        let is_faded = holder.detail.is_some_and(|detail| detail.mask.is_some() || detail.effect.is_some());
        let is_opaque = sprite.tint.alpha() == 1.0 && sprite.style.blend() == BlendMode::Normal && !is_faded;
        let view = PathView { transform: window.transform, window: window.area, is_opaque };
        let start = self.triangle_count();
        // If only the list holds the path, no later list can draw it.
        let added = if window.is_whole && Arc::strong_count(content) > 1 {
            let kept = self.paths.of_kept(content, outline, &view);
            kept.as_ref().map(|kept| copy_into(&mut self.triangles, kept, parameters)).map_err(|error| *error)
        } else {
            self.paths.add(outline, &view, parameters, &mut self.triangles)
        };
        match added {
            Ok(()) => self.push_triangles(start, holder.material(None), input),
            Err(TooComplex) => self.summary.overflow += 1,
        }
    }
}
