//! The area that a shape covers: the inside of a path, or a stroke along it.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec2;
use tiny_skia_path::{Path, PathVerb, Point};

use super::{NodeError, StrokeStyle};
use crate::{FillRule, Rect, Stroke};

/// tiny-skia's stroker works to this many units at a resolution scale of 1.
const STROKER_TOLERANCE: f32 = 0.25;
/// The finest tolerance to ask of the stroker, as a share of the largest coordinate. The stroker never
/// settles on a precision that the path's own 32-bit numbers do not have.
const FINEST_RELATIVE_TOLERANCE: f32 = 1e-6;

/// An area of the plane.
#[derive(Clone, Debug)]
pub enum Outline {
    /// The inside of a path.
    Fill(Arc<Path>, FillRule),
    /// A stroke along a path.
    Stroke(Arc<Path>, StrokeStyle),
}

impl Outline {
    /// The inside of a game's path, or `None` if that is empty.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn of_fill(path: crate::Path) -> Result<Option<Self>, NodeError> {
        let rule = path.rule;
        Ok(path.finish()?.map(|path| Self::Fill(Arc::new(path), rule)))
    }

    /// A stroke along a game's path, or `None` if that is empty.
    ///
    /// # Errors
    /// A number is not finite, the width is negative, or the dashes are not valid.
    pub fn of_stroke(path: crate::Path, stroke: Stroke) -> Result<Option<Self>, NodeError> {
        let style = stroke.finish()?;
        if !style.is_finite() || style.pen().width < 0.0 {
            return Err(NodeError::NotFinite("the width or the mitre limit of a stroke"));
        }
        Ok(path.finish()?.map(|path| Self::Stroke(Arc::new(path), style)))
    }

    /// The inside of a rectangle, unless it is not finite.
    pub fn rect(rect: Rect) -> Option<Self> {
        let rect = tiny_skia_path::Rect::from_ltrb(rect.min.x, rect.min.y, rect.max.x, rect.max.y)?;
        Some(Self::Fill(Arc::new(tiny_skia_path::PathBuilder::from_rect(rect)), FillRule::NonZero))
    }

    /// The area as a path to fill, within `tolerance` of the truth.
    ///
    /// Filling a stroke's outline paints each point once, even where the line crosses itself.
    pub fn to_fill(&self, tolerance: f32) -> Option<(Cow<'_, Path>, FillRule)> {
        match self {
            Self::Fill(path, rule) => Some((Cow::Borrowed(path), *rule)),
            Self::Stroke(path, style) => {
                let resolution_scale = self.resolution_scale(tolerance);
                let stroked =
                    style.centerline(path, resolution_scale)?.stroke(&style.stroke, resolution_scale)?;
                Some((Cow::Owned(stroked), FillRule::NonZero))
            }
        }
    }

    /// What tiny-skia's stroker must be told, to follow this outline within `tolerance`.
    pub fn resolution_scale(&self, tolerance: f32) -> f32 {
        let Rect { min, max } = self.loose_bounds();
        let finest_tolerance = min.abs().max(max.abs()).max_element() * FINEST_RELATIVE_TOLERANCE;
        STROKER_TOLERANCE / tolerance.max(finest_tolerance)
    }

    /// The path that is filled or stroked.
    pub fn path(&self) -> &Path {
        match self {
            Self::Fill(path, _) | Self::Stroke(path, _) => path,
        }
    }

    /// The farthest that the area can stray from its path.
    pub fn reach(&self) -> f32 {
        match self {
            Self::Fill(..) => 0.0,
            Self::Stroke(_, style) => style.reach(),
        }
    }

    /// The area as a rectangle, if it is the inside of an upright one.
    pub fn as_rect(&self) -> Option<Rect> {
        let Self::Fill(path, _) = self else { return None };
        let points = path.points();
        let is_one_polygon =
            path.verbs()[1..].iter().all(|verb| matches!(verb, PathVerb::Line | PathVerb::Close));
        let has_four_points = points.len() == 4 || (points.len() == 5 && points[0] == points[4]);
        if !is_one_polygon || !has_four_points {
            return None;
        }
        let bounds = self.loose_bounds();
        let visits_each_corner =
            bounds.corners().iter().all(|corner| points.iter().any(|point| to_vec2(*point) == *corner));
        let is_upright = points.windows(2).all(|edge| edge[0].x == edge[1].x || edge[0].y == edge[1].y);
        (visits_each_corner && is_upright).then_some(bounds)
    }

    /// Bounds that hold all of the area, and cost nothing to find.
    pub fn loose_bounds(&self) -> Rect {
        match self {
            Self::Fill(path, _) => to_rect(path.bounds()),
            Self::Stroke(_, style) if style.stroke.width <= 0.0 => Rect::EMPTY,
            Self::Stroke(path, style) => to_rect(path.bounds()).expanded([style.reach(); 2]),
        }
    }

    /// An upper bound on the length of a path: that of its control polygon.
    fn length(path: &Path) -> f32 {
        path.points().windows(2).map(|edge| edge[0].distance(edge[1])).sum()
    }

    /// An upper bound on the segments to draw, counting each dash.
    pub fn segments(&self) -> u64 {
        match self {
            Self::Stroke(path, style) if style.dashes.is_some() => {
                let dashes = (Self::length(path) * style.dashes_per_unit()) as u64;
                dashes.saturating_add(path.len() as u64)
            }
            _ => self.path().len() as u64,
        }
    }
}

pub(super) fn to_rect(rect: tiny_skia_path::Rect) -> Rect {
    Rect { min: Vec2::new(rect.left(), rect.top()), max: Vec2::new(rect.right(), rect.bottom()) }
}

pub(super) fn to_vec2(point: Point) -> Vec2 {
    Vec2::new(point.x, point.y)
}
