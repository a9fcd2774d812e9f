//! The GPU's blend state for each blend mode.

use spritekiln_core::BlendMode;
use wgpu::BlendFactor::{self, Dst, One, OneMinusDst, OneMinusSrc, OneMinusSrcAlpha, Zero};
use wgpu::{BlendComponent, BlendOperation, BlendState};

const SOURCE_OVER: BlendComponent = weighted_sum(One, OneMinusSrcAlpha);
const DESTINATION_OUT: BlendComponent = weighted_sum(Zero, OneMinusSrcAlpha);
const KEEP_DESTINATION: BlendComponent = weighted_sum(Zero, One);
const REPLACE: BlendComponent = weighted_sum(One, Zero);

const fn weighted_sum(src_factor: BlendFactor, dst_factor: BlendFactor) -> BlendComponent {
    BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add }
}

/// The state that blends premultiplied colours in this mode.
pub(super) fn blend_state(mode: BlendMode) -> BlendState {
    match mode {
        BlendMode::Multiply => {
            BlendState { color: weighted_sum(Dst, OneMinusSrcAlpha), alpha: KEEP_DESTINATION }
        }
        BlendMode::Screen => BlendState { color: weighted_sum(One, OneMinusSrc), alpha: SOURCE_OVER },
        BlendMode::Erase => BlendState { color: DESTINATION_OUT, alpha: DESTINATION_OUT },
        BlendMode::Copy => BlendState { color: REPLACE, alpha: REPLACE },
        BlendMode::Invert => {
            BlendState { color: weighted_sum(OneMinusDst, OneMinusSrc), alpha: KEEP_DESTINATION }
        }
        // Normal and additive sprites share a state, since the shader gives an additive sprite no alpha.
        _ => BlendState { color: SOURCE_OVER, alpha: SOURCE_OVER },
    }
}
