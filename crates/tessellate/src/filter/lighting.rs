//! Lights a picture's alpha as if it were a height map.

use glam::{Vec2, Vec3};
use spritekiln_vector::internal::FilterStep;
use spritekiln_vector::internal::filters::{Color, DiffuseLighting, Input, LightSource, SpecularLighting};

use super::{Demand, Outcome, Run, recolor};
use crate::{Kernel, pair};

pub(super) struct Lighting<'a> {
    source: &'a LightSource,
    color: Color,
    height: f32,
    strength: f32,
    /// Zero for diffuse light.
    shininess: f32,
}

impl<'a> From<&'a DiffuseLighting> for Lighting<'a> {
    fn from(light: &'a DiffuseLighting) -> Self {
        let (source, color) = (&light.light_source, light.lighting_color);
        Self { source, color, height: light.surface_scale, strength: light.diffuse_constant, shininess: 0.0 }
    }
}

impl<'a> From<&'a SpecularLighting> for Lighting<'a> {
    fn from(light: &'a SpecularLighting) -> Self {
        let (source, color) = (&light.light_source, light.lighting_color);
        let shininess = light.specular_exponent.clamp(1.0, 128.0);
        Self { source, color, height: light.surface_scale, strength: light.specular_constant, shininess }
    }
}

impl Run<'_, '_> {
    pub(super) fn lighting(&mut self, step: &FilterStep, lighting: Lighting<'_>, demand: Demand) -> Outcome {
        let grid = self.grid;
        let depth_scale = grid.length(Vec2::ONE).length() / std::f32::consts::SQRT_2;
        let place = |x: f32, y: f32, z: f32| {
            grid.from_layer.transform_point2(Vec2::new(x, y)).extend(z * depth_scale)
        };
        let (light, cone, cutoff) = match lighting.source {
            LightSource::Distant(light) => {
                let (around, up) = (
                    Vec2::from_angle(light.azimuth.to_radians()),
                    Vec2::from_angle(light.elevation.to_radians()),
                );
                ((around * up.x).extend(up.y).extend(0.0), Vec3::ZERO.extend(0.0), 0.0)
            }
            LightSource::Point(light) => {
                (place(light.x, light.y, light.z).extend(1.0), Vec3::ZERO.extend(0.0), 0.0)
            }
            LightSource::Spot(light) => {
                let position = place(light.x, light.y, light.z);
                let aim = (place(light.points_at_x, light.points_at_y, light.points_at_z) - position)
                    .normalize_or_zero();
                let cutoff = light.limiting_cone_angle.map_or(0.0, |angle| angle.to_radians().cos().max(0.0));
                (position.extend(2.0), aim.extend(light.specular_exponent), cutoff)
            }
        };
        let (demand, region) = (demand.at_full_resolution(), self.region_of(Input::SourceGraphic));
        let parameters = vec![
            [lighting.height, lighting.strength, lighting.shininess, cutoff],
            recolor::premultiplied(Color { a: 1.0, ..lighting.color }, demand.is_linear),
            light.to_array(),
            cone.to_array(),
            pair(region.min, region.max),
        ];
        let heights = self.plain_input(step, demand.expanded(Vec2::ONE), true)?;
        self.effect(Kernel::Lighting, [heights, None], parameters, demand)
    }
}
