//! The stable encodings of colours, strokes and the other settings of shapes and layers.

use tiny_skia_path::{LineCap, LineJoin, PathVerb, Stroke};

use crate::scene::stroke_style::DashPattern;
use crate::scene::{LayerBlend, MaskKind, StrokeStyle};
use crate::stable_hash::{StableHash, StableHasher};
use crate::{Color, FillRule, Sampling, Spread};

impl StableHash for Color {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_bytes(&self.to_array());
    }
}

impl StableHash for StrokeStyle {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { stroke, dashes, true_width } = self;
        // tiny-skia hides the fields of `dash`, so their copy in `dashes` is hashed.
        let Stroke { width, miter_limit, line_cap, line_join, dash: _ } = stroke;
        hasher.write(width);
        hasher.write(miter_limit);
        hasher.write(line_cap);
        hasher.write(line_join);
        // One tag has a bit for each of the parts that may follow.
        hasher.write_tag(u8::from(dashes.is_some()) | u8::from(true_width.is_some()) << 1);
        if let Some(dashes) = dashes {
            hasher.write(dashes.as_ref());
        }
        if let Some(true_width) = true_width {
            hasher.write(true_width);
        }
    }
}

impl StableHash for DashPattern {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { lengths, offset } = self;
        hasher.write(lengths.as_slice());
        hasher.write(offset);
    }
}

impl StableHash for LineCap {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::Butt => 0,
            Self::Round => 1,
            Self::Square => 2,
        });
    }
}

impl StableHash for LineJoin {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::Miter => 0,
            Self::MiterClip => 1,
            Self::Round => 2,
            Self::Bevel => 3,
        });
    }
}

impl StableHash for PathVerb {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::Move => 0,
            Self::Line => 1,
            Self::Quad => 2,
            Self::Cubic => 3,
            Self::Close => 4,
        });
    }
}

impl StableHash for FillRule {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::NonZero => 0,
            Self::EvenOdd => 1,
        });
    }
}

impl StableHash for Spread {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::Pad => 0,
            Self::Reflect => 1,
            Self::Repeat => 2,
        });
    }
}

impl StableHash for Sampling {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::Smooth => 0,
            Self::Nearest => 1,
            Self::Crisp => 2,
        });
    }
}

impl StableHash for MaskKind {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::Alpha => 0,
            Self::Luminance => 1,
            Self::LinearLuminance => 2,
            Self::InverseAlpha => 3,
            Self::InverseLuminance => 4,
        });
    }
}

impl StableHash for LayerBlend {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        match self {
            Self::Mix(mode) => {
                hasher.write_tag(0);
                hasher.write(mode);
            }
            Self::Plus => hasher.write_tag(1),
            Self::Minus => hasher.write_tag(2),
            Self::Invert => hasher.write_tag(3),
        }
    }
}
