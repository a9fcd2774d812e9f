//! The width, caps, joins and dashes of a stroke in the scene tree.

use std::borrow::Cow;
use std::sync::Arc;

use tiny_skia_path::{LineJoin, Path, Stroke, StrokeDash};

/// How a path is stroked.
#[derive(Clone, Debug)]
pub struct StrokeStyle {
    pub(super) stroke: Stroke,
    /// A copy of what is in `stroke.dash`, since tiny-skia does not give it back.
    pub(super) dashes: Option<Arc<DashPattern>>,
    /// The width of a hairline where that is more than a pixel. `stroke` has the width that it is measured with.
    pub(super) true_width: Option<f32>,
}

/// The dashes of a stroke.
#[derive(Debug)]
pub(super) struct DashPattern {
    /// The lengths of dashes and gaps, in turn.
    pub lengths: Vec<f32>,
    /// How far into the lengths the stroke starts, from 0 up to their sum.
    pub offset: f32,
}

impl StrokeStyle {
    /// A style with no dashes, whatever `style` has.
    pub fn solid(style: Stroke) -> Self {
        Self { stroke: Stroke { dash: None, ..style }, dashes: None, true_width: None }
    }

    /// A solid style that is never baked thinner than a pixel. Its bounds take a unit for a pixel.
    pub fn hairline(style: Stroke) -> Self {
        let true_width = Some(style.width);
        Self { true_width, ..Self::solid(Stroke { width: style.width.max(1.0), ..style }) }
    }

    /// The same style with one width at every scale.
    pub(super) fn with_width(&self, width: f32) -> Self {
        Self {
            stroke: Stroke { width, ..self.stroke.clone() },
            dashes: self.dashes.clone(),
            true_width: None,
        }
    }

    /// A style with these dashes in place of any in `style`.
    ///
    /// The stroke is solid unless the lengths are pairs, none is negative, their sum is finite and above 0,
    /// and the offset is finite.
    pub fn dashed(style: Stroke, lengths: &[f32], offset: f32) -> Self {
        let stroke = Stroke { dash: StrokeDash::new(lengths.to_vec(), offset), ..style };
        if stroke.dash.is_none() {
            return Self::solid(stroke);
        }
        let offset = wrap_offset(offset, lengths.iter().sum());
        let dashes = Some(Arc::new(DashPattern { lengths: lengths.to_vec(), offset }));
        Self { stroke, dashes, true_width: None }
    }

    /// The width, caps and joins.
    pub fn pen(&self) -> &Stroke {
        &self.stroke
    }

    /// The lengths of its dashes and gaps in turn, and how far into them it starts.
    pub fn dashes(&self) -> Option<(&[f32], f32)> {
        self.dashes.as_ref().map(|dashes| (&dashes.lengths[..], dashes.offset))
    }

    /// The width that a [hairline](Self::hairline) was given.
    pub fn true_width(&self) -> Option<f32> {
        self.true_width
    }

    /// The line that the pen follows: the path itself, or a contour for each of its dashes.
    pub fn centerline<'a>(&self, path: &'a Path, resolution_scale: f32) -> Option<Cow<'a, Path>> {
        match &self.stroke.dash {
            Some(dash) => path.dash(dash, resolution_scale).map(Cow::Owned),
            None => Some(Cow::Borrowed(path)),
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        self.stroke.width.is_finite() && self.stroke.miter_limit.is_finite()
    }

    /// The number of dashes along one unit of a path. A solid stroke has none.
    pub(super) fn dashes_per_unit(&self) -> f32 {
        let Some(dashes) = &self.dashes else { return 0.0 };
        let period: f32 = dashes.lengths.iter().sum();
        dashes.lengths.len() as f32 / 2.0 / period
    }

    /// The farthest that the stroke can stray from its path.
    pub(super) fn reach(&self) -> f32 {
        let is_mitered = matches!(self.stroke.line_join, LineJoin::Miter | LineJoin::MiterClip);
        let miter = if is_mitered { self.stroke.miter_limit.max(1.0) } else { 1.0 };
        // The corner of a square cap or a clipped mitre also lies half a width to the side. Bounds go into
        // fingerprints, so this avoids `hypot`, whose last bit differs between platforms.
        let miter = f64::from(miter);
        let diagonal = (miter * miter + 1.0).sqrt() as f32;
        self.stroke.width / 2.0 * diagonal
    }
}

/// Brings a dash offset into one period as tiny-skia does, so that offsets which draw alike are equal.
fn wrap_offset(offset: f32, period: f32) -> f32 {
    if offset < 0.0 {
        let shortfall = -offset % period;
        (period - shortfall) % period
    } else {
        offset % period
    }
}
