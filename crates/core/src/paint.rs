use std::sync::Arc;

use crate::scene::Ink;
use crate::{Color, Gradient};

/// What fills or strokes a path. A [`Color`] or a [`Gradient`] converts into one.
#[derive(Clone, Debug)]
pub struct Paint(pub(crate) Ink);

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self(Ink::Solid(color))
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self(Ink::Gradient(Arc::new(gradient.0)))
    }
}
