//! Makes the quad of a light, and the lists of edges that its shader looks for shadows in.
//!
//! The circle round a light is cut into sectors, and each lists only the edges that can shade it. So a pixel looks at
//! a few edges, and any number of lights take one draw call, with no stencil buffer and no shadow map.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};
use spritekiln_core::internal::{LightSource, OccluderEdge, OccludersExt, Placement};
use spritekiln_core::{Rect, Sampling};

use super::builder::{BuildInput, InstanceBuilder};
use super::layout::Instance;
use super::region::PackedRegion;
use super::run::Painter;
use super::style::PackedStyle;
use crate::buffers::data_table::DataTable;
use crate::retained::Holder;

const SECTORS: usize = 64;
const SECTOR_ANGLE: f32 = TAU / SECTORS as f32;
/// A sector lists at most this many edges, the nearest first, which bounds the work of a pixel.
const MAX_SECTOR_EDGES: u32 = 256;
/// An edge must pass the lamp by this many pixels to have a side that faces away from it.
const MIN_CLEARANCE: f32 = 1e-3;

/// What the light shader reads. Its twin is in `pixel_space/light.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct LightParameters {
    /// From the cone's axis to its side. It is half a turn or more for a point light.
    half_angle: f32,
    feather: f32,
    /// In pixels.
    source_radius: f32,
    /// Where its sectors start, or 0 if it has no shadows. Each has the start and the count of its edges.
    sectors: u32,
    /// In the light's own units.
    radius: f32,
    intensity: f32,
    padding: [f32; 2],
}

/// An edge that faces away from a lamp, in pixels from that. It runs clockwise round it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShadowEdge {
    ends: [Vec2; 2],
    nearest: f32,
    farthest: f32,
    /// The angle of its middle as the lamp sees it, and from there to its ends.
    middle: f32,
    half_span: f32,
    /// The angle by which the soft edges of its shadow can spread.
    spread: f32,
}

impl ShadowEdge {
    fn new(ends: [Vec2; 2], source_radius: f32) -> Option<Self> {
        let [start, end] = ends;
        let step = end - start;
        let faces_away = start.perp_dot(end) > MIN_CLEARANCE * step.length();
        if !faces_away {
            return None;
        }
        let along = (-start.dot(step) / step.length_squared()).clamp(0.0, 1.0);
        let nearest = (start + step * along).length();
        let half_span = start.perp_dot(end).atan2(start.dot(end)) / 2.0;
        Some(Self {
            ends,
            nearest,
            farthest: start.length().max(end.length()),
            middle: start.to_angle() + half_span,
            half_span,
            spread: ((source_radius + 1.0) / nearest).min(FRAC_PI_2),
        })
    }

    /// The angle between its middle and a direction.
    fn angle_to(&self, direction: f32) -> f32 {
        ((direction - self.middle + PI).rem_euclid(TAU) - PI).abs()
    }
}

/// Adds the sectors of some edges, which are sorted from the nearest. Returns whether each got all that it needs.
fn push_sectors(edges: &[ShadowEdge], table: &mut DataTable) -> bool {
    let first_sector = table.reserve::<[u32; 4]>(SECTORS);
    let mut has_all = true;
    for sector in 0..SECTORS as u32 {
        let direction = (sector as f32 + 0.5) * SECTOR_ANGLE - PI;
        let first_edge = table.end();
        // Past an edge that hides the whole sector, no other matters.
        let mut horizon = f32::INFINITY;
        for edge in edges {
            if edge.nearest > horizon {
                break;
            }
            let angle = edge.angle_to(direction);
            let margin = edge.spread + SECTOR_ANGLE / 2.0;
            if angle > edge.half_span + margin {
                continue;
            }
            if table.end() - first_edge == MAX_SECTOR_EDGES {
                has_all = false;
                break;
            }
            table.push(&edge.ends);
            if angle < edge.half_span - margin {
                horizon = horizon.min(edge.farthest + 1.0);
            }
        }
        table.set(first_sector + sector, &[first_edge, table.end() - first_edge, 0, 0]);
    }
    has_all
}

impl InstanceBuilder {
    pub(super) fn push_light(&mut self, light: &LightSource, holder: &Holder<'_>, input: &BuildInput<'_>) {
        let sprite = &holder.placement;
        let to_pixels =
            input.view.to_pixels(sprite).as_affine2() * Affine2::from_scale(Vec2::splat(light.radius));
        let square = Rect::centered(Vec2::ZERO, [2.0; 2]);
        let pixels = square.transformed(to_pixels);
        if !to_pixels.is_finite() || light.angle == 0.0 || !pixels.overlaps(input.view.viewport()) {
            return;
        }
        if self.table.is_full() {
            self.summary.overflow += 1;
            return;
        }
        self.measure(holder.detail, input, || Some(pixels));
        let source_radius = light.source_radius * input.view.camera.pixels_per_unit().abs();
        let mut sectors = 0;
        if let Some(occluders) = &light.occluders {
            self.summary.invalid += occluders.invalid_shapes();
            let reach =
                square.transformed(sprite.transform() * Affine2::from_scale(Vec2::splat(light.radius)));
            let near = occluders.edges().iter().filter(|edge| touches(edge, reach));
            let world_to_pixels = input.view.camera.transform().matrix2;
            let from_lamp = |edge: &OccluderEdge| {
                [edge.start, edge.end].map(|end| world_to_pixels * (end - sprite.position))
            };
            self.shadow_edges.clear();
            self.shadow_edges.extend(near.filter_map(|edge| ShadowEdge::new(from_lamp(edge), source_radius)));
            sectors = self.push_shadows();
        }
        let half_angle = light.angle / 2.0;
        let feather = light.feather.min(half_angle);
        let parameters = LightParameters {
            half_angle,
            feather,
            source_radius,
            sectors,
            radius: light.radius,
            intensity: light.intensity,
            padding: [0.0; 2],
        };
        let region = PackedRegion::in_table(self.table.push(&parameters));

        self.writer.use_material(holder.material(None).painted_by(Painter::Light));
        let in_pixels = Placement {
            axes: [to_pixels.x_axis, to_pixels.y_axis],
            position: to_pixels.translation,
            ..*sprite
        };
        self.writer.push(Instance::new(&in_pixels, region, PackedStyle::new(sprite.style, Sampling::Smooth)));
    }

    /// Returns where the sectors of the shadow edges start, or 0 if there are none.
    fn push_shadows(&mut self) -> u32 {
        if self.shadow_edges.is_empty() {
            return 0;
        }
        self.shadow_edges.sort_unstable_by(|one, other| one.nearest.total_cmp(&other.nearest));
        let start = self.table.end();
        let has_all = push_sectors(&self.shadow_edges, &mut self.table);
        self.summary.overflow += usize::from(!has_all);
        start
    }
}

fn touches(edge: &OccluderEdge, area: Rect) -> bool {
    spritekiln_core::internal::touch(
        Rect { min: edge.start.min(edge.end), max: edge.start.max(edge.end) },
        area,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::buffers::data_table::assert_twins;

    #[test]
    fn the_shader_reads_a_light_as_it_is_written() {
        let shader = assert_twins!(
            Light,
            "load_light",
            LightParameters { half_angle, feather, source_radius, sectors, radius, intensity }
        );
        assert_eq!(shader.constant("LIGHT_SECTORS") as usize, SECTORS);
    }
}
