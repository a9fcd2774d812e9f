//! Measures of affine transforms.

use glam::{Affine2, Vec2};

/// The lengths that a transform gives to a unit along x and a unit along y.
pub fn axis_scales(transform: Affine2) -> Vec2 {
    Vec2::new(transform.matrix2.x_axis.length(), transform.matrix2.y_axis.length())
}

/// The inverse, unless the transform flattens the plane.
pub fn invert(transform: Affine2) -> Option<Affine2> {
    if transform.matrix2.determinant() == 0.0 {
        return None;
    }
    let inverse = transform.inverse();
    inverse.is_finite().then_some(inverse)
}
