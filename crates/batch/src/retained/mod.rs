//! Retained layers and emitters: sprites that stay on the GPU, and that its vertex shader makes instances of.
//!
//! Their records name an art and no region, so they outlast every bake. A small `art_table` gives each art its region
//! in the view, and filling that table is also how the atlas learns what is shown.
//!
//! The shader makes one quad of a record. Sprites that need more are handed back to the builder as plain placements.

mod art_table;
mod emitter;
mod holder;
mod layer;

use std::ops::Range;
use std::sync::{Arc, Weak};

use spritekiln_core::BlendMode;
use spritekiln_core::internal::{Detail, EmitterState, LayerSnapshot, Placement};
use spritekiln_shaders::sprite::VertexSource;

use self::emitter::EmitterCopy;
pub(crate) use self::holder::Holder;
use self::layer::LayerCopy;
use crate::buffers::uniforms::Parameters;
use crate::buffers::word_texture::WordTexture;
use crate::instance::level::ShaderLevel;
use crate::view_context::ViewContext;

/// A copy whose owner lives is freed after this many lists without it, so a layer that blinks is uploaded only once.
const MAX_IDLE_LISTS: u32 = 120;

/// Some of what a retained layer or an emitter draws.
#[derive(Debug)]
pub(crate) enum Part {
    /// Quads that the vertex shader makes, of which `sprites` are not padding.
    Quads { source: usize, quads: Range<usize>, level: ShaderLevel, blend: BlendMode, sprites: usize },
    /// A sprite for the builder, in the holder's own space, with the detail of a panel or a text.
    Sprite(Placement, Option<Arc<Detail>>),
    /// Sprites that draw nothing, for the counters.
    LeftOut { missing: usize, invalid: usize },
}

/// What the vertex shader makes some quads from.
#[derive(Debug)]
pub(crate) struct RetainedSource {
    pub vertex_source: VertexSource,
    /// An index among the [parameters](RetainedStore::parameters).
    pub parameters: usize,
    pub records: WordTexture,
    pub art_table: WordTexture,
}

/// What the layers and emitters of one list have added to its batch.
#[derive(Debug, Default)]
struct ListResources {
    parameters: Vec<Parameters>,
    sources: Vec<RetainedSource>,
    uploaded_bytes: usize,
}

impl ListResources {
    fn add_parameters(&mut self, parameters: Parameters) -> usize {
        self.parameters.push(parameters);
        self.parameters.len() - 1
    }

    fn add_source(&mut self, source: RetainedSource) -> usize {
        self.sources.push(source);
        self.sources.len() - 1
    }
}

/// A copy on the GPU, with its use.
#[derive(Debug)]
struct Kept<T> {
    copy: T,
    /// Stands for the layer or the emitter.
    owner: Weak<()>,
    /// Whether the present list draws it. It must then stay as it is, since all writes land before any draw.
    is_in_list: bool,
    idle_lists: u32,
}

/// The copy at a position, or a new one if there is no position. It is marked as in the list.
fn take_for_list<'a, T>(
    all: &'a mut Vec<Kept<T>>,
    position: Option<usize>,
    owner: &Weak<()>,
    create: impl FnOnce() -> T,
) -> &'a mut T {
    let position = position.unwrap_or_else(|| {
        all.push(Kept { copy: create(), owner: owner.clone(), is_in_list: false, idle_lists: 0 });
        all.len() - 1
    });
    all[position].is_in_list = true;
    &mut all[position].copy
}

fn free_idle<T>(all: &mut Vec<Kept<T>>) {
    for kept in all.iter_mut() {
        kept.idle_lists = if kept.is_in_list { 0 } else { kept.idle_lists + 1 };
    }
    all.retain(|kept| {
        kept.is_in_list || (kept.owner.strong_count() > 0 && kept.idle_lists <= MAX_IDLE_LISTS)
    });
}

/// One batch's copies of retained layers and emitters.
#[derive(Debug, Default)]
pub(crate) struct RetainedStore {
    layers: Vec<Kept<LayerCopy>>,
    emitters: Vec<Kept<EmitterCopy>>,
    resources: ListResources,
}

impl RetainedStore {
    /// Starts a pass over a list from its start.
    pub fn restart_list(&mut self) {
        self.resources.parameters.clear();
        self.resources.sources.clear();
        for kept in &mut self.layers {
            kept.is_in_list = false;
            kept.copy.restart_list();
        }
        for kept in &mut self.emitters {
            kept.is_in_list = false;
        }
    }

    /// Frees the copies that have long been idle, and returns the bytes that were sent for the list.
    pub fn end_list(&mut self) -> usize {
        free_idle(&mut self.layers);
        free_idle(&mut self.emitters);
        std::mem::take(&mut self.resources.uploaded_bytes)
    }

    pub fn parameters(&self) -> &[Parameters] {
        &self.resources.parameters
    }

    pub fn sources(&self) -> &[RetainedSource] {
        &self.resources.sources
    }

    /// Brings the layer's copy up to date, and adds the parts to draw.
    pub fn add_layer(
        &mut self,
        layer: &LayerSnapshot,
        holder: &Holder<'_>,
        view: &mut ViewContext<'_>,
        parts: &mut Vec<Part>,
    ) {
        let same = self.layers.iter().position(|kept| kept.copy.is_of(&layer.blocks));
        let is_older =
            |kept: &Kept<LayerCopy>| !kept.is_in_list && kept.copy.lineage() == layer.blocks.lineage;
        let position = same.or_else(|| self.layers.iter().position(is_older));
        let copy = take_for_list(&mut self.layers, position, &layer.blocks.owner, || {
            LayerCopy::new(layer.blocks.lineage)
        });
        copy.draw(layer, holder, view, &mut self.resources, parts);
    }

    /// Sends the emitter's new births, and adds the parts to draw.
    pub fn add_emitter(
        &mut self,
        emitter: &EmitterState,
        holder: &Holder<'_>,
        view: &mut ViewContext<'_>,
        parts: &mut Vec<Part>,
    ) {
        let position =
            self.emitters.iter().position(|kept| !kept.is_in_list && kept.copy.lineage == emitter.lineage);
        let copy =
            take_for_list(&mut self.emitters, position, &emitter.owner, || EmitterCopy::new(emitter.lineage));
        copy.draw(emitter, holder, view, &mut self.resources, parts);
    }
}
