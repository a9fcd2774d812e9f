//! A whole animation: its size, its times and its compositions.

use spritekiln_core::Rect;

use crate::lottie::Layer;

/// The index of the composition that is the whole animation.
pub const ROOT_COMPOSITION: usize = 0;

pub struct Animation {
    pub bounds: Rect,
    pub frame_rate: f64,
    pub in_point: f64,
    pub out_point: f64,
    /// The layers of each composition, from the top down.
    pub compositions: Vec<Vec<Layer>>,
}

impl Animation {
    /// The number of frames.
    pub fn length(&self) -> f64 {
        self.out_point - self.in_point
    }
}
