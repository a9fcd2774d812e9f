//! Where the colour of a mesh comes from.

use std::sync::Arc;

use glam::Affine2;
use spritekiln_vector::internal::{GradientBrush, LayerBlend, MaskKind};

use crate::{FilterInput, SurfaceId};

/// How an image is read between its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Smoothing {
    /// Not at all.
    Nearest,
    /// Bilinear.
    Linear,
    /// Bicubic, which keeps an enlarged bitmap from looking like a grid.
    Cubic,
}

/// A way to meet what is under a draw that the GPU's fixed-function blending does exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FixedBlend {
    /// It covers it.
    Over,
    /// It shows only as far as that is clear.
    Under,
    /// It multiplies that, and leaves its alpha. [`Under`](Self::Under) then completes the multiply mode.
    Darken,
    /// The screen mode.
    Screen,
    /// The exclusion mode.
    Exclusion,
    /// Colours and alphas are summed.
    Plus,
}

/// What colours the pixels of a [`MeshDraw`](crate::MeshDraw). The result is scaled by the draw's alpha.
///
/// A `layer` or a `mask` is on the grid of the surface being drawn, and covers the whole draw.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Shading {
    /// The draw's colour.
    Solid,
    /// A gradient, with the map from pixels to its own coordinates.
    Gradient { gradient: Arc<GradientBrush>, to_gradient: Affine2 },
    /// An earlier surface.
    Layer(SurfaceId),
    /// One earlier surface, seen through another.
    Masked { layer: SurfaceId, mask: SurfaceId, kind: MaskKind },
    /// One earlier surface, with its colours mixed with those of another.
    Blended { layer: SurfaceId, backdrop: SurfaceId, blend: LayerBlend },
    /// An earlier surface on a grid of its own, with the map from pixels to that grid.
    Image { surface: SurfaceId, to_image: Affine2, smoothing: Smoothing, repeats: bool },
    /// The result of a filter, with the map from pixels to the filter's grid. If that is the grid of the atlas,
    /// its pixels are read whole, with no smoothing.
    /// An inverse result is tinted, and shows its tint as far as it is clear.
    Filtered { result: FilterInput, to_filter: Affine2, is_on_atlas_grid: bool, is_inverse: bool },
}

impl Shading {
    /// The surfaces that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = SurfaceId> + use<> {
        let inputs = match *self {
            Self::Solid | Self::Gradient { .. } => [None, None],
            Self::Layer(surface) | Self::Image { surface, .. } => [Some(surface), None],
            Self::Filtered { result, .. } => [Some(result.surface), None],
            Self::Masked { layer, mask: other, .. } | Self::Blended { layer, backdrop: other, .. } => {
                [Some(layer), Some(other)]
            }
        };
        inputs.into_iter().flatten()
    }
}
