//! Tells which assets bake to the same texels, wherever on a sheet they were drawn.

use std::hash::{DefaultHasher, Hash, Hasher};

use filtra_types::Primitive;
use glam::{DAffine2, DVec2, Vec2};

use super::{Brush, Content, Filter, GradientGeometry, Layer, Node, NodeKind, Outline};
use crate::{Drawing, Rect};

/// Positions count as equal within this share of the art's size.
const PRECISION: f64 = 1.0 / 65_536.0;

/// Equal for assets that look the same around their pivots.
pub(crate) fn fingerprint(drawing: &Drawing, pivot: Vec2) -> u64 {
    let bounds = drawing.bounds();
    if bounds.is_empty() {
        return 0;
    }
    let mut digest = Digest::of(drawing);
    // These come from rounded arithmetic, so copies agree on them less closely.
    digest.step *= 4.0;
    digest.points([bounds.min, bounds.max, pivot], DAffine2::IDENTITY);
    digest.hasher.finish()
}

#[derive(Clone)]
pub(crate) struct Digest {
    hasher: DefaultHasher,
    step: f64,
    /// The first point met. All others are measured from it.
    anchor: Option<DVec2>,
}

impl Digest {
    pub(crate) fn of(drawing: &Drawing) -> Self {
        let root = match &drawing.content {
            Content::Tree(root) => root,
            Content::Deferred(digest, _) => return digest.clone(),
        };
        // Rounding error in the size must not change the step, so the thresholds avoid round sizes.
        let step = (f64::from(drawing.bounds.size().max_element()) * 0.93).log2().floor().exp2() * PRECISION;
        let mut digest = Self { hasher: DefaultHasher::new(), step, anchor: None };
        digest.add(step.to_bits());
        digest.node(root, DAffine2::IDENTITY);
        digest
    }

    pub(super) fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.hasher);
    }

    fn points(&mut self, points: impl IntoIterator<Item = Vec2>, transform: DAffine2) {
        for point in points {
            let point = transform.transform_point2(point.as_dvec2());
            let steps = (point - *self.anchor.get_or_insert(point)) / self.step;
            self.add(steps.to_array().map(|steps| steps.round() as i64));
        }
    }

    /// The part of a transform that scales lengths, such as the width of a stroke.
    fn axes(&mut self, transform: DAffine2) {
        self.add(transform.matrix2.to_cols_array().map(|value| (value as f32 + 0.0).to_bits()));
    }

    fn node(&mut self, node: &Node, transform: DAffine2) {
        match node.kind() {
            NodeKind::Shape(shape) => {
                self.outline(&shape.outline, transform);
                self.add(shape.opacity.to_bits());
                self.brush(&shape.brush, transform);
            }
            NodeKind::Layer(layer) => self.layer(layer, transform * layer.transform.as_daffine2()),
        }
    }

    fn layer(&mut self, layer: &Layer, transform: DAffine2) {
        let parts = [layer.clip.is_some(), layer.mask.is_some(), layer.filter.is_some(), layer.is_isolated];
        // A plain group is no part of the picture, and editors differ in how many they write.
        let is_plain = parts == [false; 4] && layer.opacity == 1.0 && layer.blend.is_none();
        if !is_plain {
            self.add(("layer", parts, layer.opacity.to_bits(), layer.blend));
        }
        layer.children.iter().for_each(|child| self.node(child, transform));
        if is_plain {
            return;
        }
        self.add("end");
        // A clip to the page, which cuts nothing, would tell every frame on that page apart.
        let cuts =
            |clip: &&Outline| !clip.as_rect().is_some_and(|rect| rect.encloses(layer.filtered_bounds()));
        if let Some(clip) = layer.clip.as_ref().filter(cuts) {
            self.outline(clip, transform);
        }
        if let Some(mask) = &layer.mask {
            self.add(mask.kind);
            self.node(&mask.content, transform);
        }
        if let Some(filter) = &layer.filter {
            self.filter(filter, transform);
        }
        self.add("end");
    }

    fn outline(&mut self, outline: &Outline, transform: DAffine2) {
        let (Outline::Fill(path, _) | Outline::Stroke(path, _)) = outline;
        match outline {
            Outline::Fill(_, rule) => self.add(rule),
            Outline::Stroke(_, pen) => {
                self.add(format!("{pen:?}"));
                self.axes(transform);
            }
        }
        self.add(path.verbs().len());
        path.verbs().iter().for_each(|verb| self.add(*verb as u8));
        self.points(path.points().iter().map(|point| Vec2::new(point.x, point.y)), transform);
    }

    fn brush(&mut self, brush: &Brush, transform: DAffine2) {
        self.add(std::mem::discriminant(brush));
        match brush {
            Brush::Solid(color) => self.add(color),
            Brush::Gradient(ramp) => {
                let transform = transform * ramp.transform.as_daffine2();
                let (ends, radii) = match ramp.shape {
                    GradientGeometry::Linear { start, end } => ([start, end], None),
                    GradientGeometry::Radial { focus, focus_radius, center, radius } => {
                        ([focus, center], Some([focus_radius, radius]))
                    }
                };
                self.points(ends, transform);
                self.axes(transform);
                self.add((radii.map(|radii| radii.map(f32::to_bits)), ramp.spread, ramp.stops.len()));
                ramp.stops.iter().for_each(|(offset, color)| self.add((offset.to_bits(), color)));
            }
            Brush::Bitmap(bitmap, sampling) => {
                self.add((bitmap.digest, *sampling as u8));
                self.points([Vec2::ZERO], transform);
                self.axes(transform);
            }
            Brush::Pattern(pattern) => {
                let transform = transform * pattern.transform.as_daffine2();
                self.add(pattern.size.to_array().map(f32::to_bits));
                self.axes(transform);
                self.node(&pattern.cell, transform);
                self.add("end");
            }
        }
    }

    fn filter(&mut self, filter: &Filter, transform: DAffine2) {
        let corners = |rect: Rect| [rect.min, rect.max];
        self.axes(transform);
        self.points(corners(filter.region), transform);
        for step in &filter.steps {
            self.add(format!("{:?} {}", step.inputs, step.is_linear));
            self.points(corners(step.region), transform);
            match &step.primitive {
                Primitive::Image(image) => self.node(image, transform),
                primitive => self.add(format!("{primitive:?}")),
            }
            // Noise and lights are fixed to the layer's origin.
            if matches!(
                step.primitive,
                Primitive::Turbulence(_) | Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_)
            ) {
                self.points([Vec2::ZERO], transform);
            }
        }
    }
}
