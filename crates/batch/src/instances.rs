//! From placements to the instances that the GPU reads.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_atlas::internal::Rows;
use spritekiln_core::internal::{Detail, Placement, SPRITES_PER_TASK, Sorter, SpriteKind, SpriteStyle};
use spritekiln_core::{BlendMode, Sampling};
use wgpu::WriteOnly;

use crate::internal::Sources;
use crate::parallel;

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
    fn new(sprite: &Placement, handle: u32, style: SpriteStyle) -> Self {
        let (multiply, add) = (sprite.multiply.to_array(), sprite.add.to_array());
        Self { axes: sprite.axes, position: sprite.position, multiply, add, handle, style: style.0 }
    }

    /// `None` unless it is one quad of the atlas that the plain shader can draw.
    #[inline]
    pub fn plain(sprite: &Placement, rows: Rows<'_>) -> Option<Self> {
        let row = rows.get(sprite.id)?;
        let style = sprite.style.or_sampling(row.sampling);
        (row.count == 1 && style.is_plain()).then(|| Self::new(sprite, row.first_handle, style))
    }

    /// Not 0 if it has a flash or nearest sampling.
    #[inline]
    pub fn extras(&self) -> u32 {
        u32::from(self.add[3]) | self.style & Sampling::Nearest as u32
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

/// Quads pass through this many at a time, which stay in the processor's cache.
const CHUNK: usize = 256;

/// Keeps its memory between frames, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Instances {
    /// Of quads.
    pub count: usize,
    sprites: usize,
    /// The first quad of each run, and its state.
    pub runs: Vec<(usize, State)>,
    /// Sprites that the atlas does not hold.
    pub missing: usize,
    /// Sprites past the limit on details.
    pub overflow: usize,
    pub was_sorted: bool,
    /// Whether any quad is beyond the plain shader.
    pub needs_full_shader: bool,
    /// Whether no quad has a flash or nearest sampling.
    pub is_only_tinted: bool,
    is_in_default_state: bool,
    /// Whether every sprite was [plain](Instance::plain).
    was_plain: bool,
    chunk: Vec<Instance>,
    order: Sorter,
}

/// Takes some quads and the position of the first. After a false start, it is given the same positions again.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(usize, &[Instance]);

impl Instances {
    /// Art in pieces makes more quads than sprites, and most likely as many more as the last time.
    pub fn expected(&self, sprites: &[Placement]) -> usize {
        sprites.len() + self.count.saturating_sub(self.sprites)
    }

    /// Writes the quads to `memory`. Those that do not fit are only counted.
    pub fn stream(
        &mut self,
        sprites: &[Placement],
        details: &[Detail],
        sources: Sources<'_>,
        mut memory: WriteOnly<'_, [u8]>,
    ) {
        if self.was_plain
            && !self.was_sorted
            && sprites.len() >= 2 * SPRITES_PER_TASK
            && let Some(is_only_tinted) =
                parallel::convert(sprites, sources.atlas.table.rows(), memory.slice(..))
        {
            (self.count, self.sprites, self.is_only_tinted) = (sprites.len(), sprites.len(), is_only_tinted);
            return;
        }
        self.fill(sprites, details, sources, &mut |first, quads| {
            let (start, bytes) = (first * size_of::<Instance>(), bytemuck::cast_slice(quads));
            if start + bytes.len() <= memory.len() {
                memory.slice(start..start + bytes.len()).copy_from_slice(bytes);
            }
        });
    }

    pub fn fill(&mut self, sprites: &[Placement], details: &[Detail], sources: Sources<'_>, sink: Sink<'_>) {
        self.sprites = sprites.len();
        // A list is most often like the last. If that was in order, this one is checked only on the way.
        let is_in_order = !self.was_sorted || sprites.is_sorted_by_key(|sprite| sprite.layer);
        self.was_sorted = !(is_in_order && self.fill_in_order(sprites.iter(), details, sources, sink));
        if self.was_sorted {
            let mut order = std::mem::take(&mut self.order);
            let ranks = order.of(sprites.iter().map(|sprite| sprite.layer));
            self.fill_in_order(ranks.iter().map(|rank| &sprites[rank.position()]), details, sources, sink);
            self.order = order;
        }
    }

    /// Gives up, with `false`, at a sprite that is out of order.
    fn fill_in_order<'a>(
        &mut self,
        sprites: impl Iterator<Item = &'a Placement>,
        details: &[Detail],
        sources: Sources<'_>,
        sink: Sink<'_>,
    ) -> bool {
        self.chunk.clear();
        self.runs.clear();
        self.runs.push((0, State::default()));
        (self.count, self.missing, self.overflow) = (0, 0, 0);
        (self.needs_full_shader, self.is_only_tinted, self.is_in_default_state) = (false, true, true);
        self.was_plain = true;
        let (rows, mut layer) = (sources.atlas.table.rows(), i32::MIN);
        for sprite in sprites {
            if std::mem::replace(&mut layer, sprite.layer) > sprite.layer {
                return false;
            }
            match Instance::plain(sprite, rows) {
                Some(quad) if self.is_in_default_state => self.chunk.push(quad),
                _ => self.push_any(sprite, details, sources),
            }
            if self.chunk.len() >= CHUNK {
                self.flush(sink);
            }
        }
        self.flush(sink);
        true
    }

    fn flush(&mut self, sink: Sink<'_>) {
        self.is_only_tinted &= self.chunk.iter().fold(0, |all, quad| all | quad.extras()) == 0;
        sink(self.count, &self.chunk);
        self.count += self.chunk.len();
        self.chunk.clear();
    }

    #[inline(never)]
    fn push_any(&mut self, sprite: &Placement, details: &[Detail], sources: Sources<'_>) {
        self.was_plain = false;
        let style = sprite.style;
        if style.detail() == Some(SpriteStyle::MAX_DETAILS) {
            return self.overflow += 1;
        }
        let table = &if style.is(SpriteKind::Glyph) { sources.glyphs } else { sources.atlas }.table;
        let row = table.rows().get(sprite.id);
        let composite = style.detail().and_then(|detail| details[detail].composite.as_ref());
        let shown = row.filter(|row| row.count > 0).map(|row| (table.handles(row), row.sampling, None));
        let (handles, sampling, texture) = match shown {
            _ if style.is(SpriteKind::Solid) => (&[0][..], Default::default(), None),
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
            self.runs.push((self.count + self.chunk.len(), state));
        }
        self.chunk.extend(handles.iter().map(|handle| Instance::new(sprite, *handle, style)));
    }
}
