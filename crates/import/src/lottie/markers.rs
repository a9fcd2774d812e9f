//! Layers named `pivot`, `point…` and `hitbox…`, at any depth. They mean what they do in an SVG.

use glam::{Affine2, Vec2};
use spritekiln_core::Asset;
use spritekiln_movie::lottie::{Animation, Content, Layer, Moment, outline_of};
use spritekiln_movie::{FrameResult, Role, StepCounter};

use crate::marker_geometry::Geometry;

/// A layer's outlines, in its own coordinates.
pub(super) fn layer_geometry(layer: &Layer, time: f64, steps: &mut StepCounter) -> FrameResult<Geometry> {
    let mut geometry = Geometry::default();
    match &layer.content {
        Content::Shapes(elements) => {
            if let Some(path) = outline_of(elements, time, steps)? {
                geometry.add_path(&path, Affine2::IDENTITY);
            }
        }
        content => {
            if let Some(frame) = content.frame() {
                geometry.add_rect(frame, Affine2::IDENTITY);
            }
        }
    }
    Ok(geometry)
}

/// The place that a layer marks, in its own coordinates: the middle of its shapes, or else its anchor.
pub(super) fn marked_point(layer: &Layer, time: f64, steps: &mut StepCounter) -> FrameResult<Vec2> {
    let center = match layer.content {
        Content::Shapes(_) => layer_geometry(layer, time, steps)?.center(),
        _ => None,
    };
    Ok(center.unwrap_or_else(|| layer.transform.local_at(time).anchor))
}

/// Gives whole frames their markers.
pub(super) struct FrameMarkers<'a> {
    pub animation: &'a Animation,
    /// Whether a `pivot` layer counts. Of several, the topmost does.
    pub takes_pivot: bool,
}

impl FrameMarkers<'_> {
    pub fn add(
        &self,
        mut asset: Asset,
        moment: Moment,
        to_sprite: Affine2,
        steps: &mut StepCounter,
    ) -> FrameResult<Asset> {
        let animation = self.animation;
        let time = moment.time;
        let layers = &animation.compositions[moment.composition];
        steps.spend(layers.len() as u64)?;
        for (index, layer) in layers.iter().enumerate().rev() {
            let may_hold_markers = layer.is_visible && layer.precomposition().is_some();
            if !layer.is_active(time) || (layer.role == Role::Art && !may_hold_markers) {
                continue;
            }
            let transform = to_sprite * animation.layer_transform(index, None, moment, steps)?;
            let name = layer.own_name.as_deref().unwrap_or_default();
            match (layer.role, &layer.content) {
                (Role::Art, Content::Precomposition(inner)) => {
                    let inside = animation.moment_inside(inner, time);
                    asset = steps.nested(|steps| self.add(asset, inside, transform, steps))?;
                }
                (Role::Pivot, _) if self.takes_pivot => {
                    asset = asset.with_origin(transform.transform_point2(marked_point(layer, time, steps)?));
                }
                (Role::Point, _) => {
                    asset =
                        asset.with_point(name, transform.transform_point2(marked_point(layer, time, steps)?));
                }
                (Role::Hitbox, _) => {
                    for shape in layer_geometry(layer, time, steps)?.hit_shapes() {
                        asset = asset.with_hit_shape(name, shape.transformed(transform));
                    }
                }
                (Role::Art | Role::Pivot, _) => {}
            }
        }
        Ok(asset)
    }
}
