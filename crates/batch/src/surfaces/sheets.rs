//! The pool of textures that a batch's surfaces are drawn on.

use std::cmp::Reverse;

use glam::UVec2;
use spritekiln_atlas::internal::catch_gpu_errors;
use spritekiln_core::internal::GenerationalId;
use spritekiln_core::{Camera, Result};
use wgpu::{BindingResource, TextureUsages, TextureViewDimension};

use super::packing::{Rows, SheetSize};
use super::plan::Surface;
use crate::pipeline::SpritePipeline;
use crate::pipeline::bindings::bind_group;

/// The sheets of a batch take at most this much, or as much as this many of its viewports if that is more.
const MAX_BYTES: u64 = 256 << 20;
const MAX_VIEWPORTS: u64 = 8;
/// A sheet is freed after this many lists that had no use for it, or that needed under a share of it.
const MAX_IDLE_LISTS: u32 = 120;
const MIN_SHARE_USED: f32 = 0.25;
/// All the sheets are freed when a side of the viewport passes a multiple of this, so that they follow a window.
const VIEWPORT_STEP: u32 = 128;

/// An array texture, whose pages hold the surfaces of one stage at a time.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub id: GenerationalId,
    size: SheetSize,
    /// For each page, to draw on.
    pub attachments: Vec<wgpu::TextureView>,
    /// Of all the pages, to read.
    pub view: wgpu::TextureView,
    /// For the picture shader.
    pub bindings: wgpu::BindGroup,
    /// The lowest stage of the present list that reads it, if the list uses it.
    last_reader: Option<u32>,
    idle_lists: u32,
}

impl Sheet {
    fn new(pipeline: &SpritePipeline, size: SheetSize) -> Self {
        let device = &pipeline.gpu.device;
        let extent =
            wgpu::Extent3d { width: size.page.x, height: size.page.y, depth_or_array_layers: size.pages };
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let view = sheet_view(device, extent, pipeline.target().for_surfaces().format, usage);
        let attachment = |page: u32| {
            view.texture().create_view(&wgpu::TextureViewDescriptor {
                label: Some("spritekiln surface sheet attachment"),
                dimension: Some(TextureViewDimension::D2),
                usage: Some(TextureUsages::RENDER_ATTACHMENT),
                base_array_layer: page,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        let resources = [BindingResource::TextureView(&view)];
        Self {
            id: GenerationalId::unique(),
            size,
            attachments: (0..size.pages).map(attachment).collect(),
            bindings: bind_group(
                device,
                "spritekiln picture bind group",
                &pipeline.layouts.picture,
                resources,
            ),
            view,
            last_reader: None,
            idle_lists: 0,
        }
    }

    /// Whether a stage can draw on it. Higher stages are drawn earlier.
    fn is_free_in(&self, stage: u32) -> bool {
        self.last_reader.is_none_or(|reader| reader > stage)
    }
}

/// Makes an array texture, and a view of all its pages.
pub(crate) fn sheet_view(
    device: &wgpu::Device,
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("spritekiln surface sheet"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: Some(TextureViewDimension::D2Array),
    });
    texture.create_view(&wgpu::TextureViewDescriptor {
        label: Some("spritekiln surface sheet view"),
        dimension: Some(TextureViewDimension::D2Array),
        ..Default::default()
    })
}

#[derive(Debug, Default)]
pub(crate) struct Sheets {
    sheets: Vec<Sheet>,
    /// The sheet of each stage of the present list.
    stages: Vec<(u32, GenerationalId)>,
    /// The list's surfaces that are in sight, in the order to draw them.
    order: Vec<usize>,
    viewport_steps: UVec2,
    /// The textures that were made since this was last taken.
    pub new_objects: usize,
}

impl Sheets {
    pub fn of_stage(&self, stage: u32) -> Option<&Sheet> {
        let (_, id) = self.stages.iter().find(|(other, _)| *other == stage)?;
        self.sheets.iter().find(|sheet| sheet.id == *id)
    }

    /// The surfaces that are in sight, by their stages from the highest, and then by their pages.
    pub fn drawing_order(&self) -> &[usize] {
        &self.order
    }

    pub fn bytes(&self) -> u64 {
        self.sheets.iter().map(|sheet| sheet.size.bytes()).sum()
    }

    /// Gives a slot to each surface that is in sight, for as long as there is room.
    ///
    /// # Errors
    /// The device refuses a texture. The other stages have their slots.
    pub fn place(
        &mut self,
        pipeline: &SpritePipeline,
        surfaces: &mut [Surface],
        camera: &Camera,
    ) -> Result<()> {
        let viewport = camera.viewport().size().as_uvec2();
        self.restart(viewport);
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend((0..surfaces.len()).filter(|index| !surfaces[*index].area.is_empty()));
        order.sort_unstable_by_key(|&index| {
            (Reverse(surfaces[index].stage), Reverse(surfaces[index].size().y), index)
        });

        let budget =
            MAX_BYTES.max(MAX_VIEWPORTS.saturating_mul(SheetSize { page: viewport, pages: 1 }.bytes()));
        let mut result = Ok(());
        let mut rest = order.as_slice();
        while let Some(&first) = rest.first() {
            let count = rest.partition_point(|index| surfaces[*index].stage == surfaces[first].stage);
            result = result.and(self.place_stage(pipeline, &rest[..count], surfaces, budget));
            rest = &rest[count..];
        }
        self.order = order;
        result
    }

    fn restart(&mut self, viewport: UVec2) {
        let viewport_steps = viewport.map(|side| side.div_ceil(VIEWPORT_STEP));
        if self.viewport_steps != viewport_steps {
            self.viewport_steps = viewport_steps;
            self.sheets.clear();
        }
        self.stages.clear();
        self.sheets.retain(|sheet| sheet.idle_lists < MAX_IDLE_LISTS);
        for sheet in &mut self.sheets {
            sheet.last_reader = None;
            sheet.idle_lists += 1;
        }
    }

    fn place_stage(
        &mut self,
        pipeline: &SpritePipeline,
        members: &[usize],
        surfaces: &mut [Surface],
        budget: u64,
    ) -> Result<()> {
        let stage = surfaces[members[0]].stage;
        let sizes = members.iter().map(|index| surfaces[*index].size());
        let limits = pipeline.gpu.device.limits();
        let mut needed = SheetSize::holding(sizes.clone(), limits.max_texture_dimension_2d);
        let in_use = self.sheets.iter().filter(|sheet| !sheet.is_free_in(stage));
        let room = budget.saturating_sub(in_use.map(|sheet| sheet.size.bytes()).sum());
        // Half of the room is left, so that the stages which read this one can be drawn too.
        let most_pages = (room / 2 / needed.page_bytes()).min(limits.max_texture_array_layers.into()) as u32;
        needed.pages = needed.pages.min(most_pages);
        if needed.pages == 0 {
            return Ok(());
        }

        let fits = |sheet: &Sheet| {
            sheet.is_free_in(stage) && (sheet.size == needed || sheet.size.holds(sizes.clone()))
        };
        let fitting = (0..self.sheets.len()).filter(|index| fits(&self.sheets[*index]));
        let sheet = match fitting.min_by_key(|index| self.sheets[*index].size.bytes()) {
            Some(index) => &mut self.sheets[index],
            None if self.bytes_in_list() + needed.bytes() > budget => return Ok(()),
            None => self.add_sheet(pipeline, needed, budget)?,
        };
        if needed.bytes() as f32 >= sheet.size.bytes() as f32 * MIN_SHARE_USED {
            sheet.idle_lists = 0;
        }
        sheet.last_reader = members.iter().map(|index| surfaces[*index].last_reader).min();
        let mut rows = Rows::new(sheet.size.page);
        for &index in members {
            surfaces[index].slot =
                rows.place(surfaces[index].size()).filter(|slot| slot.page < sheet.size.pages);
        }
        let id = sheet.id;
        self.stages.push((stage, id));
        Ok(())
    }

    fn bytes_in_list(&self) -> u64 {
        self.sheets.iter().filter(|sheet| sheet.last_reader.is_some()).map(|sheet| sheet.size.bytes()).sum()
    }

    fn add_sheet(&mut self, pipeline: &SpritePipeline, size: SheetSize, budget: u64) -> Result<&mut Sheet> {
        // A group that grows would otherwise leave a sheet of each size behind.
        let is_tight = self.bytes() + size.bytes() > budget;
        self.sheets.retain(|sheet| sheet.last_reader.is_some() || (sheet.idle_lists <= 1 && !is_tight));
        let sheet = catch_gpu_errors(&pipeline.gpu.device, || Ok(Sheet::new(pipeline, size)))?;
        self.new_objects += 1;
        Ok(self.sheets.push_mut(sheet))
    }
}
