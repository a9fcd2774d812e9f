//! Chooses the shader of each draw, and writes the record that holds its parameters.

use std::collections::HashMap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice_mut};
use glam::{Affine2, Vec2};
use spritekiln_core::Spread;
use spritekiln_core::internal::{GradientBrush, GradientGeometry};
use spritekiln_tessellate::kernel::blend_mode_number;
use spritekiln_tessellate::{FilterInput, FilterPass, MeshDraw, Shading, SurfaceId};

use super::arranging::{DrawContext, ScratchItem};
use super::record_types::{
    BlendRecord, DownsampleRecord, FilterInputRecord, FilterPassRecord, FilterResultRecord, GradientRecord,
    GradientSpan, ImageRecord, LayerRecord, MaskRecord, PixelMapping,
};
use super::stage::Destination;
use crate::gpu::shader::Shader;

pub(crate) type RecordTexel = [u32; 4];
pub(crate) const TEXEL_BYTES: usize = size_of::<RecordTexel>();

/// A shader, and the number of the first texel of the record that it reads.
#[derive(Clone, Copy)]
pub(super) struct Material {
    pub shader: Shader,
    pub record: u32,
}

/// The contents of the record texture.
#[derive(Default)]
pub(crate) struct Records {
    texels: Vec<RecordTexel>,
    /// The first span of each gradient, by the gradient's address, since many shapes can share one. The plans keep
    /// those gradients alive for as long as records are added.
    first_spans: HashMap<usize, u32>,
}

impl Records {
    pub fn take_texels(&mut self) -> Vec<RecordTexel> {
        std::mem::take(&mut self.texels)
    }

    pub(super) fn add_mesh_draw(&mut self, draw: &MeshDraw, context: DrawContext<'_>) -> Material {
        match draw.shading {
            Shading::Solid => {
                let shader = if draw.color.alpha() == 1.0 { Shader::OPAQUE_SOLID } else { Shader::SOLID };
                Material { shader, record: 0 }
            }
            Shading::Gradient { ref gradient, to_gradient } => {
                self.add_gradient(gradient, to_gradient, context)
            }
            Shading::Layer(layer) => {
                self.add(Shader::LAYER, LayerRecord { to_layer: scratch_to_store(context, layer) })
            }
            Shading::Masked { layer, mask, kind } => {
                let to_layer = scratch_to_store(context, layer);
                let to_mask = scratch_to_store(context, mask);
                self.add(Shader::MASKED_LAYER, MaskRecord { to_layer, to_mask, kind: kind as u32 })
            }
            Shading::Blended { layer, backdrop, blend } => {
                let to_layer = scratch_to_store(context, layer);
                let to_backdrop = scratch_to_store(context, backdrop);
                self.add(
                    Shader::BLENDED_LAYER,
                    BlendRecord { to_layer, to_backdrop, mode: blend_mode_number(blend) },
                )
            }
            Shading::Image { surface, to_image, smoothing, repeats } => {
                let window = context.plan.surfaces[surface].window;
                let record = ImageRecord {
                    mapping: pixel_mapping(
                        context,
                        Affine2::from_translation(-window.min.as_vec2()) * to_image,
                    ),
                    store_origin: (window.min + context.to_store(surface)).as_vec2(),
                    size: window.size().as_vec2(),
                    smoothing: smoothing as u32,
                    repeats: repeats.into(),
                };
                self.add(Shader::IMAGE, record)
            }
            Shading::Filtered { result, to_filter, is_on_atlas_grid } => {
                let mapping = pixel_mapping(context, to_filter);
                let record = FilterResultRecord { mapping, is_on_atlas_grid: is_on_atlas_grid.into() };
                let material = self.add(Shader::FILTER_RESULT, record);
                self.push(bytes_of(&filter_input_record(context, Some(result))));
                material
            }
        }
    }

    pub(super) fn add_filter_pass(&mut self, pass: &FilterPass, context: DrawContext<'_>) -> Material {
        let record = FilterPassRecord {
            to_texels: (-context.to_scratch()).as_vec2(),
            texel_size: pass.texel_size,
            is_linear: pass.is_linear.into(),
        };
        let material = self.add(Shader::of_kernel(&pass.kernel), record);
        for input in pass.inputs {
            self.push(bytes_of(&filter_input_record(context, input)));
        }
        self.push(pass.kernel.parameters());
        self.push(pass.kernel.table());
        material
    }

    pub(super) fn add_downsample(&mut self, item: &ScratchItem<'_>) -> Material {
        let to_scratch = item.context.to_scratch();
        let factor = item.source.size().x / item.target.size().x;
        let record = DownsampleRecord {
            target_origin: item.target.min.as_vec2(),
            source_origin: (item.source.min + to_scratch).as_vec2(),
            source: item.context.window.translated(to_scratch).to_rect().into(),
            factor: factor as f32,
        };
        // The edge of what was drawn can cut through a texel of a mip level, which only the shader with a loop allows.
        let is_mip_level = matches!(item.destination, Destination::Page { mip_level: 1.., .. });
        let shader =
            if factor > 2 || is_mip_level { Shader::DOWNSAMPLE } else { Shader::DOWNSAMPLE_UNROLLED };
        self.add(shader, record)
    }

    fn add_gradient(
        &mut self,
        gradient: &Arc<GradientBrush>,
        to_gradient: Affine2,
        context: DrawContext<'_>,
    ) -> Material {
        let mut record = GradientRecord {
            first_span: self.first_span(gradient),
            span_count: gradient.stops.len().max(2) as u32 - 1,
            spread: gradient.spread as u32,
            ..GradientRecord::zeroed()
        };
        let mut shader = Shader::LINEAR_GRADIENT;
        let normalize = match gradient.geometry {
            GradientGeometry::Linear { start, end } if start != end => {
                let slope = (end - start) / start.distance_squared(end);
                Affine2::from_cols(Vec2::X * slope.x, Vec2::X * slope.y, Vec2::X * -slope.dot(start))
            }
            GradientGeometry::Radial { focus, focus_radius, center, radius } if radius > 0.0 => {
                shader = Shader::RADIAL_GRADIENT;
                record.focus_to_center = (center - focus) / radius;
                record.focus_radius = focus_radius / radius;
                record.radius_growth = (radius - focus_radius) / radius;
                Affine2::from_scale(Vec2::splat(radius.recip())) * Affine2::from_translation(-focus)
            }
            // A gradient of no size shows its last colour, so every pixel is mapped to offset 1.
            _ => {
                record.spread = Spread::Pad as u32;
                Affine2::from_cols(Vec2::ZERO, Vec2::ZERO, Vec2::ONE)
            }
        };
        record.mapping = pixel_mapping(context, normalize * to_gradient);
        self.add(shader, record)
    }

    /// Writes a gradient's spans, unless they are there already. A gradient of one stop has one span.
    fn first_span(&mut self, gradient: &Arc<GradientBrush>) -> u32 {
        let address = Arc::as_ptr(gradient).addr();
        if let Some(first) = self.first_spans.get(&address) {
            return *first;
        }
        let first = self.texels.len() as u32;
        let stops = &gradient.stops[..];
        let ends = if stops.len() > 1 { &stops[1..] } else { stops };
        for (&(start, start_color), &(end, end_color)) in stops.iter().zip(ends) {
            let start_color = u32::from_le_bytes(start_color.to_array());
            let end_color = u32::from_le_bytes(end_color.to_array());
            self.push(bytes_of(&GradientSpan { start, end, start_color, end_color }));
        }
        self.first_spans.insert(address, first);
        first
    }

    fn add(&mut self, shader: Shader, record: impl Pod) -> Material {
        let material = Material { shader, record: self.texels.len() as u32 };
        self.push(bytes_of(&record));
        material
    }

    /// Appends bytes, with zeros up to a whole texel.
    fn push(&mut self, bytes: &[u8]) {
        let start = self.texels.len();
        self.texels.resize(start + bytes.len().div_ceil(TEXEL_BYTES), RecordTexel::default());
        let room: &mut [u8] = cast_slice_mut(&mut self.texels[start..]);
        room[..bytes.len()].copy_from_slice(bytes);
    }
}

/// `from_pixels` maps the grid of the surface being drawn.
fn pixel_mapping(context: DrawContext<'_>, from_pixels: Affine2) -> PixelMapping {
    let from_corner = from_pixels * Affine2::from_translation(context.window.min.as_vec2());
    PixelMapping {
        origin: context.scratch_origin.as_vec2(),
        mapped_origin: from_corner.translation,
        x_axis: from_corner.x_axis,
        y_axis: from_corner.y_axis,
    }
}

/// From a pixel of the scratch tile to the same pixel of another surface, in the store.
fn scratch_to_store(context: DrawContext<'_>, surface: SurfaceId) -> Vec2 {
    (context.to_store(surface) - context.to_scratch()).as_vec2()
}

fn filter_input_record(context: DrawContext<'_>, input: Option<FilterInput>) -> FilterInputRecord {
    // A missing input has an empty clip, so it reads as clear.
    let Some(input) = input else { return FilterInputRecord { texel_size: Vec2::ONE, ..Zeroable::zeroed() } };
    FilterInputRecord {
        texel_size: input.texel_size,
        shift: input.shift,
        window: context.plan.surfaces[input.surface].window.to_rect().into(),
        clip: input.clip.into(),
        to_store: context.to_store(input.surface).as_vec2(),
        is_linear: input.is_linear.into(),
        is_alpha_only: input.is_alpha_only.into(),
    }
}
