//! Chooses the shader of each draw, and writes the record that holds its parameters.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable, bytes_of, pod_read_unaligned};
use glam::{Affine2, IVec2, Vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::{Aabb, PixelRect};
use spritekiln_tessellate::kernel::blend_mode_number;
use spritekiln_tessellate::{FilterInput, FilterPass, FixedBlend, MeshDraw, Shading, SurfaceId};

use super::arranging::Item;
use super::record_types::{
    DownsampleRecord, FilterInputRecord, FilterPassRecord, FilterResultRecord, ImageRecord, LayerRecord,
    PixelMapping, UnclippedResultRecord,
};
use super::step::DrawState;
use super::textures::ScratchTexture;
use crate::gpu::shader::Shader;
use crate::gpu::variant::{Output, Variant};

/// The room of each record. Every device can bind a uniform at a multiple of this.
pub(crate) const RECORD_BYTES: usize = 256;
pub(crate) type TableTexel = [u32; 4];
pub(crate) const TABLE_TEXEL_BYTES: usize = size_of::<TableTexel>();

/// Where a surface has been drawn.
#[derive(Clone, Copy)]
pub(super) struct StoredSurface {
    pub texture: ScratchTexture,
    pub window: PixelRect,
    /// From a pixel of the window to its place in the texture.
    pub to_texture: IVec2,
}

impl StoredSurface {
    pub const NOWHERE: Self = Self {
        texture: ScratchTexture::NO_INPUT,
        window: PixelRect { min: IVec2::ZERO, max: IVec2::ONE },
        to_texture: IVec2::ZERO,
    };
}

/// Where a surface or a tile is being drawn, and where the surfaces that it reads are kept.
#[derive(Clone, Copy)]
pub(super) struct DrawContext<'a> {
    item: &'a Item,
    stored: &'a [StoredSurface],
}

impl<'a> DrawContext<'a> {
    pub fn new(item: &'a Item, stored: &'a [StoredSurface]) -> Self {
        Self { item, stored }
    }

    /// `from_pixels` maps the grid of the surface being drawn.
    pub fn pixel_mapping(self, from_pixels: Affine2) -> PixelMapping {
        let from_corner = from_pixels * Affine2::from_translation(self.item.window.min.as_vec2());
        PixelMapping {
            origin: self.item.origin.as_vec2(),
            mapped_origin: from_corner.translation,
            x_axis: from_corner.x_axis,
            y_axis: from_corner.y_axis,
        }
    }

    /// From a pixel of the target to that pixel on the item's own grid.
    fn to_grid(self) -> IVec2 {
        self.item.window.min - self.item.origin
    }

    fn layer_record(self, layer: SurfaceId, second: Option<SurfaceId>, opacity: f32) -> LayerRecord {
        let to_surface = |surface: SurfaceId| (self.to_grid() + self.stored[surface].to_texture).as_vec2();
        let to_second = second.map_or(Vec2::ZERO, to_surface);
        LayerRecord { to_layer: to_surface(layer), to_second, opacity, ..Zeroable::zeroed() }
    }

    fn input_record(self, input: Option<FilterInput>) -> FilterInputRecord {
        let stored = input.map_or(StoredSurface::NOWHERE, |input| self.stored[input.surface]);
        let tint = input.and_then(|input| Some(input.tint?.premultiplied(input.is_linear)));
        FilterInputRecord {
            texels_per_pixel: input.map_or(Vec2::ONE, |input| input.texel_size.recip()),
            shift: input.map_or(Vec2::ZERO, |input| input.shift),
            window: stored.window.to_rect().into(),
            clip: input.map_or(Rect::default(), |input| input.clip).into(),
            to_texture: stored.to_texture.as_vec2(),
            texture_texel_size: stored.texture.size.as_vec2().recip(),
            color_weight: [f32::from(tint.is_none()); 4],
            tint: tint.unwrap_or_default(),
        }
    }

    fn texture(self, surface: Option<SurfaceId>) -> ScratchTexture {
        surface.map_or(ScratchTexture::NO_INPUT, |surface| self.stored[surface].texture)
    }
}

/// A shader, and the offset of its record if it has one.
pub(super) struct Material {
    shader: Shader,
    record: Option<u32>,
}

/// The contents of the uniform buffer and of the table.
#[derive(Default)]
pub(crate) struct Records {
    pub uniforms: Vec<u8>,
    pub table: Vec<TableTexel>,
    /// The first span of each gradient, by the gradient's address, since many shapes can share one. The plans keep
    /// those gradients alive for as long as records are added.
    pub(super) first_spans: HashMap<usize, u32>,
}

impl Records {
    pub(super) fn add_mesh_draw(
        &mut self,
        draw: &MeshDraw,
        context: DrawContext<'_>,
        has_stencil: bool,
    ) -> DrawState {
        let Material { shader, record } = self.add_shading(&draw.shading, draw.color.alpha(), context);
        let is_opaque =
            shader == Shader::Solid && draw.color.alpha() == 1.0 && draw.blend == FixedBlend::Over;
        let blend = if is_opaque { None } else { Some(draw.blend) };
        let mut surfaces = draw.shading.inputs();
        let first = surfaces.next();
        DrawState {
            variant: Variant { shader, output: Output::Mesh { blend, has_stencil } },
            uniforms: record.map(|record| [record, 0]),
            inputs: first.map(|_| [context.texture(first), context.texture(surfaces.next())]),
            is_stenciled: draw.stencil.is_some(),
        }
    }

    fn add_shading(&mut self, shading: &Shading, opacity: f32, context: DrawContext<'_>) -> Material {
        match *shading {
            Shading::Solid => Material { shader: Shader::Solid, record: None },
            Shading::Gradient { ref gradient, to_gradient } => {
                self.add_gradient(gradient, to_gradient, opacity, context)
            }
            Shading::Layer(layer) => {
                self.add_material(Shader::Layer, context.layer_record(layer, None, opacity))
            }
            Shading::Masked { layer, mask, kind } => {
                let record = context.layer_record(layer, Some(mask), opacity);
                self.add_material(Shader::MaskedLayer, LayerRecord { mask_kind: kind as u32, ..record })
            }
            Shading::Blended { layer, backdrop, blend } => {
                let record = context.layer_record(layer, Some(backdrop), opacity);
                self.add_material(
                    Shader::BlendedLayer,
                    LayerRecord { blend_mode: blend_mode_number(blend), ..record },
                )
            }
            Shading::Image { surface, to_image, smoothing, repeats } => {
                let StoredSurface { window, to_texture, .. } = context.stored[surface];
                let record = ImageRecord {
                    mapping: context
                        .pixel_mapping(Affine2::from_translation(-window.min.as_vec2()) * to_image),
                    texture_origin: (window.min + to_texture).as_vec2(),
                    size: window.size().as_vec2(),
                    smoothing: smoothing as u32,
                    repeats: repeats.into(),
                    opacity,
                };
                self.add_material(Shader::Image, record)
            }
            Shading::Filtered { result, to_filter, is_on_atlas_grid: false, is_inverse }
                if result.is_unclipped() =>
            {
                let input = context.input_record(Some(result));
                let to_texels =
                    Affine2::from_scale(input.texels_per_pixel) * Affine2::from_translation(-input.shift);
                let record = UnclippedResultRecord {
                    mapping: context.pixel_mapping(to_texels * to_filter),
                    centers: Aabb { min: input.window.min + 0.5, max: input.window.max - 0.5 },
                    to_texture: input.to_texture,
                    texture_texel_size: input.texture_texel_size,
                    tint: input.tint.map(|channel| channel * opacity),
                    color_weight: input.color_weight[0] * opacity,
                    is_inverse: f32::from(is_inverse),
                };
                self.add_material(Shader::UnclippedResult, record)
            }
            Shading::Filtered { result, to_filter, is_on_atlas_grid, is_inverse } => {
                let record = FilterResultRecord {
                    mapping: context.pixel_mapping(to_filter),
                    result: context.input_record(Some(result)),
                    span: to_filter.x_axis.abs() + to_filter.y_axis.abs(),
                    is_on_atlas_grid: is_on_atlas_grid.into(),
                    is_inverse: is_inverse.into(),
                    opacity,
                };
                self.add_material(Shader::FilterResult, record)
            }
        }
    }

    pub(super) fn add_material(&mut self, shader: Shader, record: impl Pod) -> Material {
        Material { shader, record: Some(self.add(bytes_of(&record))) }
    }

    pub(super) fn add_filter_pass(&mut self, pass: &FilterPass, context: DrawContext<'_>) -> DrawState {
        let record = FilterPassRecord {
            first: context.input_record(pass.inputs[0]),
            second: context.input_record(pass.inputs[1]),
            to_texels: context.to_grid().as_vec2(),
            texel_size: pass.texel_size,
            table_start: self.table.len() as u32,
        };
        self.add_to_table(pass.kernel.table());
        let output = Output::Image { is_linear: pass.is_linear };
        DrawState {
            variant: Variant { shader: Shader::of_kernel(&pass.kernel), output },
            uniforms: Some([self.add(bytes_of(&record)), self.add(pass.kernel.parameters())]),
            inputs: Some(pass.inputs.map(|input| context.texture(input.map(|input| input.surface)))),
            is_stenciled: false,
        }
    }

    pub(super) fn add_downsample(&mut self, source: ScratchTexture, factor: u32) -> DrawState {
        let shader = if factor == 2 { Shader::Halve } else { Shader::Downsample };
        DrawState {
            variant: Variant { shader, output: Output::Image { is_linear: false } },
            uniforms: Some([self.add(bytes_of(&DownsampleRecord { factor })), 0]),
            inputs: Some([source, ScratchTexture::NO_INPUT]),
            is_stenciled: false,
        }
    }

    /// Returns the record's offset.
    fn add(&mut self, record: &[u8]) -> u32 {
        let offset = self.uniforms.len();
        self.uniforms.extend_from_slice(record);
        self.uniforms.resize(offset + RECORD_BYTES, 0);
        offset as u32
    }

    /// The bytes are a whole number of texels.
    pub(super) fn add_to_table(&mut self, bytes: &[u8]) {
        self.table.extend(bytes.chunks_exact(TABLE_TEXEL_BYTES).map(pod_read_unaligned::<TableTexel>));
    }
}
