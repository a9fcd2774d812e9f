//! What fills or strokes a path.

pub mod color;
pub mod color_map;
pub mod gradient;
pub mod sampling;

use std::sync::Arc;

use crate::scene::Brush;
use crate::{Color, Gradient};

/// What fills or strokes a path. A [`Color`] or a [`Gradient`] converts into one.
#[derive(Clone, Debug)]
pub struct Paint(pub(crate) Brush);

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self(Brush::Solid(color))
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self(Brush::Gradient(Arc::new(gradient.0)))
    }
}
