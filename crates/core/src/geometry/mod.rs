//! What is drawn straight from its geometry in each frame, and is never baked.

pub mod mesh;
pub mod path;
pub mod rope;
pub mod shape;

/// Whether a number is finite and not negative.
#[inline]
pub(crate) fn is_length(number: f32) -> bool {
    (0.0..=f32::MAX).contains(&number)
}
