//! The stable encodings of filter primitives.
//!
//! Each struct is destructured and each enum is matched in full, so that a new field or variant in
//! `filtra_types` fails to compile here.

use filtra_types::{
    Blend, BlendMode, Color, ColorChannel, ColorMatrix, ComponentTransfer, Composite, CompositeOperator,
    ConvolveMatrix, DisplacementMap, DropShadow, EdgeMode, Flood, GaussianBlur, Input, Merge, Morphology,
    MorphologyOperator, Offset, Primitive, Tile, TransferFunction, Turbulence, TurbulenceType,
};

use crate::scene::Node;
use crate::stable_hash::{StableHash, StableHasher};

/// Writes a primitive's kind and parameters. The caller hashes the node of an image, which needs a transform.
pub(super) fn write_primitive(primitive: &Primitive<Node>, hasher: &mut StableHasher) {
    match primitive {
        Primitive::Blend(blend) => {
            hasher.write_tag(0);
            hasher.write(blend);
        }
        Primitive::ColorMatrix(matrix) => {
            hasher.write_tag(1);
            hasher.write(matrix);
        }
        Primitive::ComponentTransfer(transfer) => {
            hasher.write_tag(2);
            hasher.write(transfer);
        }
        Primitive::Composite(composite) => {
            hasher.write_tag(3);
            hasher.write(composite);
        }
        Primitive::ConvolveMatrix(convolution) => {
            hasher.write_tag(4);
            hasher.write(convolution);
        }
        Primitive::DiffuseLighting(lighting) => {
            hasher.write_tag(5);
            hasher.write(lighting);
        }
        Primitive::DisplacementMap(map) => {
            hasher.write_tag(6);
            hasher.write(map);
        }
        Primitive::DropShadow(shadow) => {
            hasher.write_tag(7);
            hasher.write(shadow);
        }
        Primitive::Flood(flood) => {
            hasher.write_tag(8);
            hasher.write(flood);
        }
        Primitive::GaussianBlur(blur) => {
            hasher.write_tag(9);
            hasher.write(blur);
        }
        Primitive::Image(_) => hasher.write_tag(10),
        Primitive::Merge(Merge) => hasher.write_tag(11),
        Primitive::Morphology(morphology) => {
            hasher.write_tag(12);
            hasher.write(morphology);
        }
        Primitive::Offset(offset) => {
            hasher.write_tag(13);
            hasher.write(offset);
        }
        Primitive::SpecularLighting(lighting) => {
            hasher.write_tag(14);
            hasher.write(lighting);
        }
        Primitive::Tile(Tile) => hasher.write_tag(15),
        Primitive::Turbulence(turbulence) => {
            hasher.write_tag(16);
            hasher.write(turbulence);
        }
    }
}

impl StableHash for Input {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        match self {
            Self::SourceGraphic => hasher.write_tag(0),
            Self::SourceAlpha => hasher.write_tag(1),
            Self::Result(index) => {
                hasher.write_tag(2);
                hasher.write_len(*index);
            }
        }
    }
}

impl StableHash for Color {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { r, g, b, a } = self;
        hasher.write(r);
        hasher.write(g);
        hasher.write(b);
        hasher.write(a);
    }
}

impl StableHash for Blend {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { mode, no_composite } = self;
        hasher.write(mode);
        hasher.write(no_composite);
    }
}

impl StableHash for BlendMode {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::Normal => 0,
            Self::Multiply => 1,
            Self::Screen => 2,
            Self::Overlay => 3,
            Self::Darken => 4,
            Self::Lighten => 5,
            Self::ColorDodge => 6,
            Self::ColorBurn => 7,
            Self::HardLight => 8,
            Self::SoftLight => 9,
            Self::Difference => 10,
            Self::Exclusion => 11,
            Self::Hue => 12,
            Self::Saturation => 13,
            Self::Color => 14,
            Self::Luminosity => 15,
        });
    }
}

impl StableHash for ColorMatrix {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        match self {
            Self::Matrix(values) => {
                hasher.write_tag(0);
                hasher.write(values.as_slice());
            }
            Self::Saturate(amount) => {
                hasher.write_tag(1);
                hasher.write(amount);
            }
            Self::HueRotate(angle) => {
                hasher.write_tag(2);
                hasher.write(angle);
            }
            Self::LuminanceToAlpha => hasher.write_tag(3),
        }
    }
}

impl StableHash for ComponentTransfer {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { red, green, blue, alpha } = self;
        hasher.write(red);
        hasher.write(green);
        hasher.write(blue);
        hasher.write(alpha);
    }
}

impl StableHash for TransferFunction {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        match self {
            Self::Identity => hasher.write_tag(0),
            Self::Table(values) => {
                hasher.write_tag(1);
                hasher.write(values.as_slice());
            }
            Self::Discrete(values) => {
                hasher.write_tag(2);
                hasher.write(values.as_slice());
            }
            Self::Linear { slope, intercept } => {
                hasher.write_tag(3);
                hasher.write(slope);
                hasher.write(intercept);
            }
            Self::Gamma { amplitude, exponent, offset } => {
                hasher.write_tag(4);
                hasher.write(amplitude);
                hasher.write(exponent);
                hasher.write(offset);
            }
        }
    }
}

impl StableHash for Composite {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { operator } = self;
        hasher.write(operator);
    }
}

impl StableHash for CompositeOperator {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        match self {
            Self::Over => hasher.write_tag(0),
            Self::In => hasher.write_tag(1),
            Self::Out => hasher.write_tag(2),
            Self::Atop => hasher.write_tag(3),
            Self::Xor => hasher.write_tag(4),
            Self::Lighter => hasher.write_tag(5),
            Self::Arithmetic { k1, k2, k3, k4 } => {
                hasher.write_tag(6);
                hasher.write(k1);
                hasher.write(k2);
                hasher.write(k3);
                hasher.write(k4);
            }
        }
    }
}

impl StableHash for ConvolveMatrix {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self {
            order_x,
            order_y,
            kernel,
            divisor,
            bias,
            target_x,
            target_y,
            edge_mode,
            kernel_unit_length,
            preserve_alpha,
        } = self;
        hasher.write(order_x);
        hasher.write(order_y);
        hasher.write(kernel.as_slice());
        hasher.write(divisor);
        hasher.write(bias);
        hasher.write(target_x);
        hasher.write(target_y);
        hasher.write(edge_mode);
        hasher.write(kernel_unit_length);
        hasher.write(preserve_alpha);
    }
}

impl StableHash for EdgeMode {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::Duplicate => 0,
            Self::Wrap => 1,
            Self::Mirror => 2,
            Self::None => 3,
        });
    }
}

impl StableHash for DisplacementMap {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { scale, x_channel, y_channel } = self;
        hasher.write(scale);
        hasher.write(x_channel);
        hasher.write(y_channel);
    }
}

impl StableHash for ColorChannel {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::R => 0,
            Self::G => 1,
            Self::B => 2,
            Self::A => 3,
        });
    }
}

impl StableHash for DropShadow {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { dx, dy, std_dev_x, std_dev_y, color, opacity } = self;
        hasher.write(dx);
        hasher.write(dy);
        hasher.write(std_dev_x);
        hasher.write(std_dev_y);
        hasher.write(color);
        hasher.write(opacity);
    }
}

impl StableHash for Flood {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { color, opacity } = self;
        hasher.write(color);
        hasher.write(opacity);
    }
}

impl StableHash for GaussianBlur {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { std_dev_x, std_dev_y, edge_mode } = self;
        hasher.write(std_dev_x);
        hasher.write(std_dev_y);
        hasher.write(edge_mode);
    }
}

impl StableHash for Morphology {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { operator, radius_x, radius_y } = self;
        hasher.write(operator);
        hasher.write(radius_x);
        hasher.write(radius_y);
    }
}

impl StableHash for MorphologyOperator {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::Erode => 0,
            Self::Dilate => 1,
        });
    }
}

impl StableHash for Offset {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { dx, dy } = self;
        hasher.write(dx);
        hasher.write(dy);
    }
}

impl StableHash for Turbulence {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { base_frequency_x, base_frequency_y, num_octaves, seed, stitch_tiles, kind } = self;
        hasher.write(base_frequency_x);
        hasher.write(base_frequency_y);
        hasher.write(num_octaves);
        hasher.write(seed);
        hasher.write(stitch_tiles);
        hasher.write(kind);
    }
}

impl StableHash for TurbulenceType {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write_tag(match self {
            Self::FractalNoise => 0,
            Self::Turbulence => 1,
        });
    }
}
