//! A text document: the words and the style that a text layer has from one keyframe to the next.

use kurbo::Point;

use crate::lottie::Layout;

pub struct Document {
    pub layout: Layout,
    pub size: f64,
    pub ascent: f64,
    pub line_height: f64,
    /// The point of the first baseline that lines are aligned to, or the left end of that baseline in a box.
    pub origin: Point,
    /// It is 0 if the text has no box.
    pub box_width: f64,
    /// The share of a line's spare room that lies on its left.
    pub alignment: f64,
    pub baseline_shift: f64,
    /// These two are red, green and blue, from 0 to 1.
    pub fill: Option<[f64; 3]>,
    pub stroke: Option<[f64; 3]>,
    pub stroke_width: f64,
    pub is_stroke_on_top: bool,
}
