//! Decides the scale of a whole bake and where each copy goes, before anything is allocated.

use std::cmp::Reverse;

use glam::UVec2;
use spritekiln_atlas::internal::{
    Order, PageAllocator, SPRITES_NAMED, Settings, Slot, SourceArt, WARNING_SOURCE,
};
use spritekiln_core::internal::{LibrarySnapshot, WarningExt};
use spritekiln_core::{Error, Library, Result, Warning};

use super::copies::{ArtCopy, Copies, TooLarge};
use crate::options::BakeOptionsExt;
use crate::{BakeOptions, OverBudget};

/// A scale that is over the budget is lowered in steps, so that a small change of art seldom changes it.
const STEPS_PER_OCTAVE: f32 = 8.0;
/// Twenty octaves make any art a millionth as wide.
const MAX_STEPS: u8 = 160;

/// What an atlas takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasSize {
    /// The number of pages.
    pub pages: u32,
    /// The size of each.
    pub page_size: UVec2,
    /// Their GPU memory.
    pub bytes: u64,
    /// The scale, which the budget may have lowered.
    pub scale: f32,
}

impl BakeOptions {
    /// Finds what baking a library would take, with no GPU.
    ///
    /// # Errors
    /// The scale is not valid, or the art is over the budget.
    pub fn measure(&self, library: &Library) -> Result<AtlasSize> {
        let packing = Packing::new(&LibrarySnapshot::of(library), *self, &wgpu::Limits::default())?;
        let allocator = &packing.allocator;
        Ok(AtlasSize {
            pages: allocator.page_count(),
            page_size: allocator.page_size(),
            bytes: allocator.bytes(),
            scale: packing.scale,
        })
    }
}

/// The atlas that a whole bake will make.
pub(crate) struct Packing {
    /// The scale of the options, or a lower one that fits their budget.
    pub scale: f32,
    pub allocator: PageAllocator,
    copies: Copies,
    /// One for each piece of each copy, in order.
    slots: Vec<Slot>,
}

impl Packing {
    pub fn new(library: &LibrarySnapshot, options: BakeOptions, limits: &wgpu::Limits) -> Result<Self> {
        options.check_scale()?;
        let settings = options.settings(limits);
        match Self::at_step(library, &settings, 0) {
            Err(error @ Error::OverBudget { .. }) if options.over_budget == OverBudget::LowerScale => {
                (1..MAX_STEPS).find_map(|step| Self::at_step(library, &settings, step).ok()).ok_or(error)
            }
            result => result,
        }
    }

    /// Packs at the scale that is `step` steps below that of the settings.
    fn at_step(library: &LibrarySnapshot, settings: &Settings, step: u8) -> Result<Self> {
        let format = settings.format;
        let allowed = settings.budget.unwrap_or(u64::MAX).min(settings.device_bytes());
        let over_budget = |needed: u64| Error::OverBudget { needed, allowed };

        let scale = settings.scale * (-f32::from(step) / STEPS_PER_OCTAVE).exp2();
        let mut copies = Copies::new(library.sprites().map(SourceArt::of_sprite), scale, settings.quality)?;
        copies
            .cut_into_pieces(format, settings.device_bytes())
            .map_err(|TooLarge(bytes)| over_budget(bytes))?;
        // Only the first step's error is shown, so only that step packs what cannot fit, to get the exact figure.
        let least_bytes = format.bytes(copies.area());
        if step > 0 && least_bytes > allowed {
            return Err(over_budget(least_bytes));
        }
        let sizes: Vec<UVec2> = copies.pieces().map(|(_, key)| key.window.size()).collect();
        let (allocator, slots) = PageAllocator::pack(&sizes, format, 0.0);
        if allocator.bytes() > allowed || allocator.page_count() > settings.max_pages {
            return Err(over_budget(allocator.bytes()));
        }
        Ok(Self { scale, allocator, copies, slots })
    }

    /// Every piece, with its place.
    pub fn orders(&self) -> Vec<Order> {
        let placed = self.copies.pieces().zip(&self.slots);
        placed.map(|((art, key), &slot)| Order { art: art.clone(), key, slot }).collect()
    }

    /// Blames a lowered scale on the largest sprites.
    pub fn lowered_scale_warning(&self, requested_scale: f32) -> Warning {
        let mut copies: Vec<&ArtCopy> = self.copies.0.iter().collect();
        copies.sort_by_key(|copy| Reverse(copy.area()));
        copies.truncate(SPRITES_NAMED);
        let total = self.copies.area().max(1) as f32;
        let describe =
            |copy: &&ArtCopy| format!("`{}` ({:.0}%)", copy.art.name(), copy.area() as f32 / total * 100.0);
        let largest: Vec<String> = copies.iter().map(describe).collect();
        let cause = format!(
            "the art does not fit the memory budget at {requested_scale:.2}x, so all of it is baked at {:.2}x; these \
             take the most room",
            self.scale
        );
        Warning::new(WARNING_SOURCE, format!("sprites {}", largest.join(", ")), cause)
    }
}
