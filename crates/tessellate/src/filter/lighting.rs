//! Lights an image's alpha as if it were a height map.

use std::f32::consts::SQRT_2;

use glam::{Vec2, Vec3};
use spritekiln_vector::internal::FilterStep;
use spritekiln_vector::internal::filters::{Color, DiffuseLighting, Input, LightSource, SpecularLighting};

use super::grid::Grid;
use super::request::Request;
use super::{Channels, FilterPlanner, StepResult, color};
use crate::Kernel;
use crate::kernel::{Light, LightingParameters};

/// SVG allows a specular exponent from 1 to this.
const MAX_SHININESS: f32 = 128.0;

/// What diffuse and specular lighting have in common.
pub(super) struct Lighting<'a> {
    source: &'a LightSource,
    color: Color,
    surface_scale: f32,
    reflectance: f32,
    /// Zero for diffuse light.
    shininess: f32,
}

impl<'a> From<&'a DiffuseLighting> for Lighting<'a> {
    fn from(diffuse: &'a DiffuseLighting) -> Self {
        Self {
            source: &diffuse.light_source,
            color: diffuse.lighting_color,
            surface_scale: diffuse.surface_scale,
            reflectance: diffuse.diffuse_constant,
            shininess: 0.0,
        }
    }
}

impl<'a> From<&'a SpecularLighting> for Lighting<'a> {
    fn from(specular: &'a SpecularLighting) -> Self {
        Self {
            source: &specular.light_source,
            color: specular.lighting_color,
            surface_scale: specular.surface_scale,
            reflectance: specular.specular_constant,
            shininess: specular.specular_exponent.clamp(1.0, MAX_SHININESS),
        }
    }
}

impl FilterPlanner<'_, '_> {
    pub(super) fn lighting(
        &mut self,
        step: &FilterStep,
        lighting: Lighting<'_>,
        request: Request,
    ) -> StepResult {
        let request = request.at_full_resolution();
        let color = color::in_color_space(lighting.color, request);
        let kernel = Kernel::Lighting(LightingParameters {
            light: Light { color, ..light_on_grid(lighting.source, self.grid) },
            region: self.region_of(Input::SourceGraphic).into(),
            surface_scale: lighting.surface_scale,
            reflectance: lighting.reflectance,
            shininess: lighting.shininess,
        });
        // A slope is measured between a pixel's neighbours.
        let heights = self.resolved_input(step, request.expanded(Vec2::ONE), Channels::AlphaOnly)?;
        self.add_pass(kernel, [heights, None], request)
    }
}

/// A light's geometry. Its colour is left black.
fn light_on_grid(source: &LightSource, grid: Grid) -> Light {
    match source {
        LightSource::Distant(light) => {
            let around = Vec2::from_angle(light.azimuth.to_radians());
            let up = Vec2::from_angle(light.elevation.to_radians());
            let to_light = (around * up.x).extend(up.y);
            Light { kind: Light::DISTANT, direction: -to_light, ..Light::default() }
        }
        LightSource::Point(light) => {
            let position = point_on_grid(Vec3::new(light.x, light.y, light.z), grid);
            Light { kind: Light::POINT, position, ..Light::default() }
        }
        LightSource::Spot(light) => {
            let position = point_on_grid(Vec3::new(light.x, light.y, light.z), grid);
            let aim = point_on_grid(Vec3::new(light.points_at_x, light.points_at_y, light.points_at_z), grid);
            Light {
                kind: Light::SPOT,
                position,
                direction: (aim - position).normalize_or_zero(),
                spot_exponent: light.specular_exponent,
                cone_cosine: light.limiting_cone_angle.map_or(0.0, |angle| angle.to_radians().cos().max(0.0)),
                ..Light::default()
            }
        }
    }
}

fn point_on_grid(point: Vec3, grid: Grid) -> Vec3 {
    // SVG scales a height by the root mean square of the scales along x and y.
    let height_scale = grid.length(Vec2::ONE).length() / SQRT_2;
    grid.from_layer.transform_point2(point.truncate()).extend(point.z * height_scale)
}
