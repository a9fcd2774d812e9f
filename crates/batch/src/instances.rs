//! From placements to the instances that the GPU reads.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_core::BlendMode;
use spritekiln_core::order::Order;
use spritekiln_core::placement::{Detail, Form, Placement, Style};

use crate::Sources;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    axes: [Vec2; 2],
    position: Vec2,
    multiply: [u8; 4],
    add: [u8; 4],
    handle: u32,
    style: u32,
}

impl Instance {
    #[inline]
    fn new(sprite: &Placement, handle: u32, style: Style) -> Self {
        let (multiply, add) = (sprite.multiply.to_array(), sprite.add.to_array());
        Self { axes: sprite.axes, position: sprite.position, multiply, add, handle, style: style.0 }
    }

    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint32x4],
    };
}

/// What the quads of one draw call have in common.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    /// Additive sprites count as normal.
    pub blend: BlendMode,
    pub effect: Option<Arc<String>>,
    /// `None` is the atlas.
    pub texture: Option<wgpu::BindGroup>,
}

/// Keeps its memory between frames, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Instances {
    pub quads: Vec<Instance>,
    /// The first quad of each run, and its state.
    pub runs: Vec<(usize, State)>,
    /// Sprites that the atlas does not hold.
    pub missing: usize,
    /// Sprites past the limit on details.
    pub overflow: usize,
    pub was_sorted: bool,
    /// Whether any quad is beyond the plain shader.
    pub needs_full_shader: bool,
    is_in_default_state: bool,
    order: Order,
}

impl Instances {
    pub fn fill(&mut self, sprites: &[Placement], details: &[Detail], sources: Sources<'_>) {
        self.was_sorted = !sprites.is_sorted_by_key(|sprite| sprite.layer);
        if !self.was_sorted {
            return self.fill_in_order(sprites.iter(), details, sources);
        }
        let mut order = std::mem::take(&mut self.order);
        self.fill_in_order(
            order.of(sprites.iter().map(|sprite| sprite.layer)).map(|position| &sprites[position]),
            details,
            sources,
        );
        self.order = order;
    }

    fn fill_in_order<'a>(
        &mut self,
        sprites: impl Iterator<Item = &'a Placement>,
        details: &[Detail],
        sources: Sources<'_>,
    ) {
        self.quads.clear();
        self.runs.clear();
        self.runs.push((0, State::default()));
        (self.missing, self.overflow, self.needs_full_shader, self.is_in_default_state) = (0, 0, false, true);
        for sprite in sprites {
            if let Some(row) = sources.atlas.table.row(sprite.id)
                && let style = sprite.style.or_sampling(row.sampling)
                && row.count == 1
                && style.is_plain()
                && self.is_in_default_state
            {
                self.quads.push(Instance::new(sprite, row.first_handle, style));
            } else {
                self.push_any(sprite, details, sources);
            }
        }
    }

    #[inline(never)]
    fn push_any(&mut self, sprite: &Placement, details: &[Detail], sources: Sources<'_>) {
        let style = sprite.style;
        if style.detail() == Some(Style::MAX_DETAILS) {
            return self.overflow += 1;
        }
        let table = &if style.is(Form::Glyph) { sources.glyphs } else { sources.atlas }.table;
        let row = table.row(sprite.id);
        let composite = style.detail().and_then(|detail| details[detail].composite.as_ref());
        let shown = row.filter(|row| row.count > 0).map(|row| (table.handles(row), row.sampling, None));
        let (handles, sampling, texture) = match shown {
            _ if style.is(Form::Solid) => (&[0][..], Default::default(), None),
            Some(shown) => shown,
            None => match composite
                .map_or(sources.textures.get(sprite.id), |composite| sources.textures.composite(composite))
            {
                Some(texture) => {
                    (std::slice::from_ref(&texture.handle), texture.sampling, Some(texture.bindings.clone()))
                }
                None => return self.missing += usize::from(row.is_none()),
            },
        };
        let (style, effect) =
            (style.or_sampling(sampling), style.detail().and_then(|detail| details[detail].effect.clone()));
        let blend = Some(style.blend()).filter(|blend| *blend != BlendMode::Add).unwrap_or_default();
        let state = State { blend, effect, texture };
        self.needs_full_shader |= !style.is_plain() && state.texture.is_none() && state.effect.is_none();
        if self.runs.last().is_none_or(|(_, last)| *last != state) {
            self.is_in_default_state = state == State::default();
            self.runs.push((self.quads.len(), state));
        }
        self.quads.extend(handles.iter().map(|handle| Instance::new(sprite, *handle, style)));
    }
}
