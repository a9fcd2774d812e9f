//! The stable encodings of the lighting primitives and their light sources.

use filtra_types::{DiffuseLighting, DistantLight, LightSource, PointLight, SpecularLighting, SpotLight};

use crate::stable_hash::{StableHash, StableHasher};

impl StableHash for DiffuseLighting {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { surface_scale, diffuse_constant, kernel_unit_length, lighting_color, light_source } = self;
        hasher.write(surface_scale);
        hasher.write(diffuse_constant);
        hasher.write(kernel_unit_length);
        hasher.write(lighting_color);
        hasher.write(light_source);
    }
}

impl StableHash for SpecularLighting {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self {
            surface_scale,
            specular_constant,
            specular_exponent,
            kernel_unit_length,
            lighting_color,
            light_source,
        } = self;
        hasher.write(surface_scale);
        hasher.write(specular_constant);
        hasher.write(specular_exponent);
        hasher.write(kernel_unit_length);
        hasher.write(lighting_color);
        hasher.write(light_source);
    }
}

impl StableHash for LightSource {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        match self {
            Self::Distant(light) => {
                hasher.write_tag(0);
                hasher.write(light);
            }
            Self::Point(light) => {
                hasher.write_tag(1);
                hasher.write(light);
            }
            Self::Spot(light) => {
                hasher.write_tag(2);
                hasher.write(light);
            }
        }
    }
}

impl StableHash for DistantLight {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { azimuth, elevation } = self;
        hasher.write(azimuth);
        hasher.write(elevation);
    }
}

impl StableHash for PointLight {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { x, y, z } = self;
        hasher.write(x);
        hasher.write(y);
        hasher.write(z);
    }
}

impl StableHash for SpotLight {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        let Self { x, y, z, points_at_x, points_at_y, points_at_z, specular_exponent, limiting_cone_angle } =
            self;
        hasher.write(x);
        hasher.write(y);
        hasher.write(z);
        hasher.write(points_at_x);
        hasher.write(points_at_y);
        hasher.write(points_at_z);
        hasher.write(specular_exponent);
        hasher.write(limiting_cone_angle);
    }
}
