//! The builder for strokes.

use tiny_skia_path::{LineCap, LineJoin};

use crate::scene::{NodeError, StrokeStyle};

/// How the ends of an open stroke look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cap {
    /// Cut off at the end point.
    #[default]
    Butt,
    /// A half disc.
    Round,
    /// Cut off half a width past the end point.
    Square,
}

/// How the corners of a stroke look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Join {
    /// Pointed, or bevelled when the point would pass the mitre limit.
    #[default]
    Miter,
    /// Rounded.
    Round,
    /// Cut off.
    Bevel,
}

/// The width, corners, ends and dashes of a line.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stroke {
    style: tiny_skia_path::Stroke,
    dashes: Vec<f32>,
    dash_offset: f32,
}

impl Stroke {
    /// A solid stroke with butt caps, mitre joins and a mitre limit of 4.
    pub fn new(width: f32) -> Self {
        Self {
            style: tiny_skia_path::Stroke { width, ..Default::default() },
            dashes: Vec::new(),
            dash_offset: 0.0,
        }
    }

    /// Sets the ends.
    pub fn cap(mut self, cap: Cap) -> Self {
        self.style.line_cap = match cap {
            Cap::Butt => LineCap::Butt,
            Cap::Round => LineCap::Round,
            Cap::Square => LineCap::Square,
        };
        self
    }

    /// Sets the corners.
    pub fn join(mut self, join: Join) -> Self {
        self.style.line_join = match join {
            Join::Miter => LineJoin::Miter,
            Join::Round => LineJoin::Round,
            Join::Bevel => LineJoin::Bevel,
        };
        self
    }

    /// Sets the longest mitre, in stroke widths.
    pub fn miter_limit(mut self, limit: f32) -> Self {
        self.style.miter_limit = limit;
        self
    }

    /// Sets the lengths of dashes and gaps, in turn, and how far into them the stroke starts. The dashes march
    /// forwards as that offset falls.
    pub fn dashed(mut self, lengths: &[f32], offset: f32) -> Self {
        // As in SVG, an odd number of lengths is repeated to make pairs.
        self.dashes = if lengths.len().is_multiple_of(2) { lengths.to_vec() } else { lengths.repeat(2) };
        self.dash_offset = offset;
        self
    }

    pub(crate) fn finish(self) -> Result<StrokeStyle, NodeError> {
        let lengths_are_valid = self.dashes.iter().all(|length| length.is_finite() && *length >= 0.0);
        if !lengths_are_valid || !self.dash_offset.is_finite() {
            return Err(NodeError::Dashes);
        }
        Ok(StrokeStyle::dashed(self.style, &self.dashes, self.dash_offset))
    }
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}
