use std::sync::Arc;

use glam::Affine2;
use spritekiln_core::scene::{MaskKind, Ramp};

use crate::SurfaceId;

/// What colours the pixels of a [`Draw`](crate::Draw). The result is scaled by the draw's alpha.
///
/// A `layer` or a `mask` is on the grid of the surface being drawn, and covers the whole draw.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Shading {
    /// The draw's colour.
    Solid,
    /// A gradient, with the map from pixels to its own coordinates.
    Gradient { ramp: Arc<Ramp>, to_ramp: Affine2 },
    /// An earlier surface.
    Layer(SurfaceId),
    /// One earlier surface, seen through another.
    Masked { layer: SurfaceId, mask: SurfaceId, kind: MaskKind },
}

impl Shading {
    /// The surfaces that it reads.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = SurfaceId> + use<> {
        let inputs = match *self {
            Self::Solid | Self::Gradient { .. } => [None, None],
            Self::Layer(layer) => [Some(layer), None],
            Self::Masked { layer, mask, .. } => [Some(layer), Some(mask)],
        };
        inputs.into_iter().flatten()
    }
}
