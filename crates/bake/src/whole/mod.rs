//! Plans a whole bake: a copy of every loaded sprite, at one scale.

mod addition;
mod copies;
mod footprint;
pub mod packing;

use std::sync::Arc;

use spritekiln_atlas::internal::{GpuContext, Order, Pages, Residency, Slot, WholeBake, WholePieces};
use spritekiln_core::internal::LibrarySnapshot;
use spritekiln_core::{Error, Result, Warning};

use self::packing::Packing;
use crate::BakeOptions;
use crate::options::BakeOptionsExt;

/// A whole bake that has its room, and has not been drawn.
pub(crate) struct WholePlan {
    pub bake: WholeBake,
    /// The pieces that the atlas lacks.
    pub orders: Vec<Order>,
    pub warning: Option<Warning>,
}

impl WholePlan {
    /// Adds to the last whole bake if it can, and otherwise packs new pages. Neither touches what is on screen.
    pub fn new(
        gpu: &GpuContext,
        residency: &mut Residency,
        library: Arc<LibrarySnapshot>,
        options: BakeOptions,
    ) -> Result<Self> {
        options.check_scale()?;
        let limits = gpu.device.limits();
        let settings = options.settings(&limits);
        if let Some(added) = addition::reserve(residency, &library, &settings) {
            let orders = added.list().to_vec();
            let bake =
                WholeBake { library, settings, scale: settings.scale, pieces: WholePieces::Added(added) };
            return Ok(Self { bake, orders, warning: None });
        }

        let packing = Packing::new(&library, options, &limits)?;
        let pieces = packing.orders();
        // What failed before would fail again, and only take the time to.
        for Order { art, key, .. } in &pieces {
            if let Some(cause) = residency.failure(key.art, &key.grid) {
                return Err(Error::Bake { sprite: art.name().to_owned(), cause: cause.to_owned() });
            }
        }
        let pool = &residency.pool;
        let is_same_format = pool.allocator().format() == settings.format;
        let mut kept: Vec<(Slot, Slot)> = Vec::new();
        let mut orders = Vec::new();
        for piece in &pieces {
            match pool.slot_of(&piece.key).filter(|_| is_same_format) {
                Some(old_slot) => kept.push((old_slot, piece.slot)),
                None => orders.push(piece.clone()),
            }
        }
        let pages = Pages::new(&gpu.device, &packing.allocator);
        pool.pages().copy_slots(gpu, &pages, &kept);

        let warning =
            (packing.scale != settings.scale).then(|| packing.lowered_scale_warning(settings.scale));
        let Packing { scale, allocator, .. } = packing;
        let pieces = WholePieces::Repacked { allocator, pages, pieces };
        Ok(Self { bake: WholeBake { library, settings, scale, pieces }, orders, warning })
    }
}
