use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec2;
use tiny_skia_path::{LineJoin, Path, PathVerb};

use crate::{FillRule, Rect};

/// An area of the plane.
#[derive(Clone, Debug)]
pub enum Outline {
    /// The inside of a path.
    Fill(Arc<Path>, FillRule),
    /// The line that a pen draws along a path.
    Stroke(Arc<Path>, StrokeStyle),
}

/// A stroke style.
#[derive(Clone, Debug)]
pub struct StrokeStyle {
    pub(super) style: tiny_skia_path::Stroke,
    dashes_per_unit: f32,
}

impl StrokeStyle {
    /// `dash_lengths` are those in `style`, which does not give them back.
    pub fn new(style: tiny_skia_path::Stroke, dash_lengths: &[f32]) -> Self {
        let period: f32 = dash_lengths.iter().sum();
        let dashes_per_unit =
            if style.dash.is_some() { dash_lengths.len() as f32 / 2.0 / period } else { 0.0 };
        Self { style, dashes_per_unit }
    }

    /// The farthest that the stroke can stray from its path.
    pub(super) fn reach(&self) -> f32 {
        let is_mitered = matches!(self.style.line_join, LineJoin::Miter | LineJoin::MiterClip);
        let miter = if is_mitered { self.style.miter_limit } else { 1.0 };
        self.style.width / 2.0 * miter.max(1.0).hypot(1.0)
    }
}

impl Outline {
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
            Self::Stroke(path, StrokeStyle { style, .. }) => {
                // The stroker works to a quarter of a unit at this scale. It never settles on a
                // precision that the path's own numbers do not have.
                let Rect { min, max } = self.loose_bounds();
                let precision = min.abs().max(max.abs()).max_element() * 1e-6;
                let scale = 0.25 / tolerance.max(precision);
                let line = match &style.dash {
                    Some(dash) => Cow::Owned(path.dash(dash, scale)?),
                    None => Cow::Borrowed(&**path),
                };
                Some((Cow::Owned(line.stroke(style, scale)?), FillRule::NonZero))
            }
        }
    }

    /// The rectangle that it is, if it is a plain upright one.
    pub fn as_rect(&self) -> Option<Rect> {
        let Self::Fill(path, _) = self else { return None };
        let (points, bounds) = (path.points(), self.loose_bounds());
        let corners = bounds.corners();
        let is_one_polygon =
            path.verbs()[1..].iter().all(|verb| matches!(verb, PathVerb::Line | PathVerb::Close));
        let has_four_points = points.len() == 4 || (points.len() == 5 && points[0] == points[4]);
        let is_rect = is_one_polygon
            && has_four_points
            && corners.iter().all(|corner| points.iter().any(|point| Vec2::new(point.x, point.y) == *corner))
            && points.windows(2).all(|edge| edge[0].x == edge[1].x || edge[0].y == edge[1].y);
        is_rect.then_some(bounds)
    }

    /// Holds all of the area, and costs nothing to find.
    pub fn loose_bounds(&self) -> Rect {
        match self {
            Self::Fill(path, _) => to_rect(path.bounds()),
            Self::Stroke(_, pen) if pen.style.width <= 0.0 => Rect::EMPTY,
            Self::Stroke(path, pen) => to_rect(path.bounds()).expanded([pen.reach(); 2]),
        }
    }

    /// An upper bound.
    pub(super) fn length(path: &Path) -> f32 {
        path.points().windows(2).map(|edge| edge[0].distance(edge[1])).sum()
    }

    /// An upper bound on the segments to draw, counting each dash.
    pub(super) fn segments(&self) -> u64 {
        match self {
            Self::Fill(path, _) => path.len() as u64,
            Self::Stroke(path, pen) => {
                ((Self::length(path) * pen.dashes_per_unit) as u64).saturating_add(path.len() as u64)
            }
        }
    }
}

pub(super) fn to_rect(rect: tiny_skia_path::Rect) -> Rect {
    Rect { min: Vec2::new(rect.left(), rect.top()), max: Vec2::new(rect.right(), rect.bottom()) }
}
