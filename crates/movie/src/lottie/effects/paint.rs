//! The colours and the gradients that effects and layer styles paint with.

use spritekiln_core::Rect;
use spritekiln_core::internal::filters::{Input, Primitive};
use spritekiln_core::internal::{Brush, Outline, Shape};

use crate::lottie::Property;
use crate::{FilterChain, FrameResult, group_node, shape_node};

/// Red, green, blue and alpha, from 0 to 1.
pub fn rgba(color: &Property, opacity: f64, time: f64) -> [f32; 4] {
    let [red, green, blue] = color.channels(time);
    [red, green, blue, opacity].map(|channel| channel.clamp(0.0, 1.0) as f32)
}

/// Adds a step that paints a rectangle.
pub fn paint_rect(chain: &mut FilterChain, area: Rect, brush: Brush, opacity: f64) -> FrameResult<Input> {
    let image = match Outline::rect(area) {
        Some(outline) => shape_node(Shape { outline, brush, opacity: opacity as f32 })?,
        None => group_node(Vec::new())?,
    };
    Ok(chain.push(Primitive::Image(image), Vec::new()))
}

/// The same for all of the filter's region. It reaches past that, so that its own soft edge never shows.
pub fn paint_region(chain: &mut FilterChain, brush: Brush, opacity: f64) -> FrameResult<Input> {
    paint_rect(chain, chain.region.expanded(chain.region.size()), brush, opacity)
}
