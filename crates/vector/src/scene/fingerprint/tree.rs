//! Walks a scene tree and hashes what it paints.
//!
//! Transforms are applied to the points and not hashed themselves, so it does not matter how an editor spread
//! a position over groups and paths. Structs are destructured, so that a new field fails to compile here.

use filtra_types::Primitive;
use glam::{DAffine2, Vec2};
use tiny_skia_path::Path;

use super::grid::Grid;
use super::primitives::write_primitive;
use crate::Rect;
use crate::scene::outline::to_vec2;
use crate::scene::{
    Brush, Filter, FilterStep, GradientBrush, GradientGeometry, Layer, Mask, Node, NodeKind, Outline,
    Pattern, Shape,
};
use crate::stable_hash::StableHasher;

const SHAPE_TAG: u8 = 0;
const LAYER_TAG: u8 = 1;
/// A list of nodes ends with this tag. Plain groups are flattened, so its length is not known at its start.
const END_TAG: u8 = 2;

/// Hashes a tree, with its points snapped to `grid`.
pub(super) fn hash_tree(root: &Node, grid: &mut Grid) -> u64 {
    let mut hasher = StableHasher::new();
    hasher.write(&grid.step().to_bits());
    let mut tree = TreeHasher { hasher, grid };
    tree.subtree(root, DAffine2::IDENTITY);
    tree.hasher.finish()
}

/// In each method, `transform` leads from the coordinates of the thing that is hashed to the drawing's.
struct TreeHasher<'a> {
    hasher: StableHasher,
    grid: &'a mut Grid,
}

impl TreeHasher<'_> {
    fn point(&mut self, point: Vec2, transform: DAffine2) {
        let snapped = self.grid.snap(transform.transform_point2(point.as_dvec2()));
        self.hasher.write(&snapped);
    }

    fn rect(&mut self, rect: Rect, transform: DAffine2) {
        self.point(rect.min, transform);
        self.point(rect.max, transform);
    }

    /// Hashes the part of a transform that scales lengths, such as the width of a stroke.
    fn axes(&mut self, transform: DAffine2) {
        for value in transform.matrix2.to_cols_array() {
            // Adding zero turns -0 into 0.
            self.hasher.write(&(value as f32 + 0.0));
        }
    }

    /// Hashes a node that stands alone, such as a mask's content, and marks where it ends.
    fn subtree(&mut self, node: &Node, transform: DAffine2) {
        self.node(node, transform);
        self.hasher.write_tag(END_TAG);
    }

    fn node(&mut self, node: &Node, transform: DAffine2) {
        match node.kind() {
            NodeKind::Shape(Shape { outline, brush, opacity }) => {
                self.hasher.write_tag(SHAPE_TAG);
                self.outline(outline, transform);
                self.hasher.write(opacity);
                self.brush(brush, transform);
            }
            NodeKind::Layer(layer) => self.layer(layer, transform),
        }
    }

    fn layer(&mut self, layer: &Layer, parent_transform: DAffine2) {
        let Layer { transform, children, filter, clip, mask, opacity, blend, is_isolated } = layer;
        let transform = parent_transform * transform.as_daffine2();

        // A plain group changes no pixel, and editors differ in how many they write.
        let has_effects = clip.is_some() || mask.is_some() || filter.is_some() || blend.is_some();
        if !has_effects && !is_isolated && *opacity == 1.0 {
            self.children(children, transform);
            return;
        }

        self.hasher.write_tag(LAYER_TAG);
        self.hasher.write(is_isolated);
        self.hasher.write(opacity);
        self.hasher.write(blend);
        self.children(children, transform);
        self.hasher.write_tag(END_TAG);

        self.hasher.write(&clip.is_some());
        if let Some(clip) = clip {
            self.clip(clip, layer, transform);
        }
        self.hasher.write(&mask.is_some());
        if let Some(Mask { content, kind }) = mask {
            self.hasher.write(kind);
            self.subtree(content, transform);
        }
        self.hasher.write(&filter.is_some());
        if let Some(filter) = filter {
            self.filter(filter, transform);
        }
    }

    fn children(&mut self, children: &[Node], transform: DAffine2) {
        for child in children {
            self.node(child, transform);
        }
    }

    fn clip(&mut self, clip: &Outline, layer: &Layer, transform: DAffine2) {
        // A clip to the page cuts nothing, and its outline would tell every frame on that page apart.
        let cuts_nothing = clip.as_rect().is_some_and(|rect| rect.encloses(layer.filtered_bounds()));
        self.hasher.write(&cuts_nothing);
        if !cuts_nothing {
            self.outline(clip, transform);
        }
    }

    fn outline(&mut self, outline: &Outline, transform: DAffine2) {
        match outline {
            Outline::Fill(path, rule) => {
                self.hasher.write_tag(0);
                self.hasher.write(rule);
                self.path(path, transform);
            }
            Outline::Stroke(path, style) => {
                self.hasher.write_tag(1);
                self.hasher.write(style);
                self.axes(transform);
                self.path(path, transform);
            }
        }
    }

    fn path(&mut self, path: &Path, transform: DAffine2) {
        // The verbs decide how many points follow.
        self.hasher.write(path.verbs());
        for point in path.points() {
            self.point(to_vec2(*point), transform);
        }
    }

    fn brush(&mut self, brush: &Brush, transform: DAffine2) {
        match brush {
            Brush::Solid(color) => {
                self.hasher.write_tag(0);
                self.hasher.write(color);
            }
            Brush::Gradient(gradient) => {
                self.hasher.write_tag(1);
                self.gradient(gradient, transform);
            }
            Brush::Bitmap(bitmap, sampling) => {
                self.hasher.write_tag(2);
                self.hasher.write(&bitmap.digest);
                self.hasher.write(sampling);
                self.point(Vec2::ZERO, transform);
                self.axes(transform);
            }
            Brush::Pattern(pattern) => {
                self.hasher.write_tag(3);
                self.pattern(pattern, transform);
            }
        }
    }

    fn gradient(&mut self, gradient: &GradientBrush, shape_transform: DAffine2) {
        let GradientBrush { geometry, transform, spread, stops } = gradient;
        let transform = shape_transform * transform.as_daffine2();
        match *geometry {
            GradientGeometry::Linear { start, end } => {
                self.hasher.write_tag(0);
                self.point(start, transform);
                self.point(end, transform);
            }
            GradientGeometry::Radial { focus, focus_radius, center, radius } => {
                self.hasher.write_tag(1);
                self.point(focus, transform);
                self.point(center, transform);
                self.hasher.write(&focus_radius);
                self.hasher.write(&radius);
            }
            GradientGeometry::Sweep { center, start, end } => {
                self.hasher.write_tag(2);
                self.point(center, transform);
                self.hasher.write(&start);
                self.hasher.write(&end);
            }
        }
        self.axes(transform);
        self.hasher.write(spread);
        self.hasher.write(stops.as_slice());
    }

    fn pattern(&mut self, pattern: &Pattern, shape_transform: DAffine2) {
        let Pattern { cell, size, transform } = pattern;
        let transform = shape_transform * transform.as_daffine2();
        self.hasher.write(&size.x);
        self.hasher.write(&size.y);
        self.axes(transform);
        self.subtree(cell, transform);
    }

    fn filter(&mut self, filter: &Filter, transform: DAffine2) {
        let Filter { region, steps } = filter;
        self.axes(transform);
        self.rect(*region, transform);
        self.hasher.write_len(steps.len());
        for step in steps {
            self.filter_step(step, transform);
        }
    }

    fn filter_step(&mut self, step: &FilterStep, transform: DAffine2) {
        let FilterStep { primitive, inputs, region, is_linear } = step;
        self.hasher.write(inputs.as_slice());
        self.hasher.write(is_linear);
        self.rect(*region, transform);
        write_primitive(primitive, &mut self.hasher);
        match primitive {
            Primitive::Image(image) => self.subtree(image, transform),
            // Noise and lights are fixed to the layer's origin.
            Primitive::Turbulence(_) | Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => {
                self.point(Vec2::ZERO, transform);
            }
            _ => {}
        }
    }
}
