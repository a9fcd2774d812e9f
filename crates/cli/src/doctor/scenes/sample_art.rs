//! The art that the scenes of layers, filters and sprites start from, as SVG and as arithmetic.

use spritekiln::Rect;
use spritekiln::glam::{Vec2, Vec4};

use crate::doctor::color::{ORANGE, TEAL, over};
use crate::doctor::scene::{PICTURE, area, placed, rect, rect_at};

/// The two cards overlap, and no flip or turn maps them onto themselves.
pub const LOWER_CARD: Rect = area(8.0, 10.0, 40.0, 36.0);
pub const UPPER_CARD: Rect = area(26.0, 22.0, 54.0, 56.0);

/// Two opaque rectangles, as SVG.
pub fn cards() -> String {
    rect(LOWER_CARD, ORANGE) + &rect(UPPER_CARD, TEAL)
}

/// The colour that [`cards`] gives a point.
pub fn cards_at(point: Vec2) -> Vec4 {
    over(rect_at(point, UPPER_CARD, TEAL), rect_at(point, LOWER_CARD, ORANGE))
}

/// Puts elements through a filter that covers the picture, and works in sRGB unless a primitive says otherwise.
pub fn filtered(primitives: &str, elements: &str) -> String {
    let region = placed(PICTURE);
    format!(
        r#"<filter id="filter" filterUnits="userSpaceOnUse" {region} color-interpolation-filters="sRGB">
        {primitives}</filter><g filter="url(#filter)">{elements}</g>"#
    )
}
