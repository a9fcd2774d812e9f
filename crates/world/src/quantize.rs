//! Rounds the sizes and offsets of tiles to a fine grid, so that neighbours meet exactly.

use glam::Vec2;
use spritekiln_core::Camera;

/// The grid has this many steps to a design unit. It is a power of two, so each step is an exact float.
pub(crate) const STEPS_PER_UNIT: f32 = 256.0;

/// Rounds a length to the grid. Sums of such lengths are exact, so two tiles agree to the bit on the edge
/// that they share.
pub(crate) fn quantized(length: Vec2) -> Vec2 {
    (length * STEPS_PER_UNIT).round() / STEPS_PER_UNIT
}

/// Rounds an offset to the grid, and first to whole pixels if the camera snaps.
pub(crate) fn quantized_offset(offset: Vec2, camera: &Camera) -> Vec2 {
    if !camera.is_snapped() {
        return quantized(offset);
    }
    let scale = camera.pixels_per_unit();
    quantized((offset * scale).round() / scale)
}
