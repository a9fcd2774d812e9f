//! Decides the scale of a bake and where each entry goes, before anything is allocated.

pub mod contents;
pub mod entries;
mod footprint;

use glam::UVec2;
use spritekiln_atlas::internal::{AtlasFormat, RegionTable};
use spritekiln_core::{Error, Library, Result};

use self::contents::Contents;
use self::entries::{AtlasEntry, Entries};
use self::footprint::Footprint;
use crate::job::OnBadSprite;
use crate::{BakeOptions, BakeReport, OverBudget};

/// An atlas that has had to grow gets this share of its area free, for what may come next.
const SPARE_ROOM: f32 = 0.25;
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
        let packing = Packing::new(library, *self, OnBadSprite::Fail, &wgpu::Limits::default(), None)?;
        let allocator = &packing.contents.allocator;
        Ok(AtlasSize {
            pages: allocator.page_count(),
            page_size: allocator.page_size(),
            bytes: allocator.bytes(),
            scale: packing.scale,
        })
    }
}

/// The atlas that a bake will make.
pub(crate) struct Packing {
    pub options: BakeOptions,
    pub on_bad_sprite: OnBadSprite,
    /// The scale of the options, or a lower one that fits their budget.
    pub scale: f32,
    pub wanted: Entries,
    /// What was left out of that because the device could not hold it even alone.
    pub too_large: Vec<AtlasEntry>,
    pub contents: Contents,
    /// Whether the contents go in the pages that are in use.
    pub is_in_place: bool,
}

impl Packing {
    /// `reusable` is what the pages in use hold, if the bake may add to them.
    pub fn new(
        library: &Library,
        options: BakeOptions,
        on_bad_sprite: OnBadSprite,
        limits: &wgpu::Limits,
        reusable: Option<&Contents>,
    ) -> Result<Self> {
        if !(options.scale.is_finite() && options.scale > 0.0) {
            return Err(Error::InvalidScale { scale: options.scale });
        }
        let packer = Packer::new(library, options, on_bad_sprite, limits, reusable);
        match packer.pack(0) {
            Err(error @ Error::OverBudget { .. }) if options.over_budget == OverBudget::LowerScale => {
                (1..MAX_STEPS).find_map(|step| packer.pack(step).ok()).ok_or(error)
            }
            result => result,
        }
    }

    /// What is known of a bake before it runs.
    pub fn report(&self) -> BakeReport {
        let allocator = &self.contents.allocator;
        let mut used_areas = vec![0; allocator.page_count() as usize];
        for region in self.contents.regions.values().flatten() {
            used_areas[region.slot.page as usize] += region.window.area();
        }
        let page_area = allocator.page_size().as_vec2().element_product();
        BakeReport {
            scale: self.scale,
            requested_scale: self.options.scale,
            sprites: self.wanted.sprites.len(),
            pages: allocator.page_count(),
            page_size: allocator.page_size(),
            bytes: allocator.bytes(),
            occupancy: self.wanted.area() as f32 / allocator.area().max(1) as f32,
            page_occupancy: used_areas.into_iter().map(|area| area as f32 / page_area).collect(),
            ..BakeReport::default()
        }
    }
}

/// What stays the same while one scale after another is tried.
struct Packer<'a> {
    library: &'a Library,
    options: BakeOptions,
    on_bad_sprite: OnBadSprite,
    format: AtlasFormat,
    max_pages: u32,
    /// The most that the device could hold, whatever the budget.
    device_bytes: u64,
    reusable: Option<&'a Contents>,
}

impl<'a> Packer<'a> {
    fn new(
        library: &'a Library,
        options: BakeOptions,
        on_bad_sprite: OnBadSprite,
        limits: &wgpu::Limits,
        reusable: Option<&'a Contents>,
    ) -> Self {
        let format =
            AtlasFormat::new(options.page_side.min(limits.max_texture_dimension_2d), options.mip_levels);
        let max_pages = limits.max_texture_array_layers.min(RegionTable::MAX_PAGES);
        let device_bytes = format.bytes(u64::from(format.page_side()).pow(2) * u64::from(max_pages));
        let reusable = reusable.filter(|contents| contents.allocator.format() == format);
        Self { library, options, on_bad_sprite, format, max_pages, device_bytes, reusable }
    }

    fn allowed_bytes(&self) -> u64 {
        self.options.budget.min(self.device_bytes)
    }

    fn over_budget(&self, needed: u64) -> Error {
        Error::OverBudget { needed, allowed: self.allowed_bytes() }
    }

    fn fits(&self, contents: &Contents) -> bool {
        contents.allocator.bytes() <= self.allowed_bytes()
            && contents.allocator.page_count() <= self.max_pages
    }

    /// Packs at the scale that is `step` steps below that of the options.
    fn pack(&self, step: u8) -> Result<Packing> {
        let options = self.options;
        let scale = options.scale * (-f32::from(step) / STEPS_PER_OCTAVE).exp2();
        let mut wanted = Entries::new(self.library, scale, options.quality)?;
        let mut footprints: Vec<Footprint> =
            wanted.entries.iter().map(|entry| entry.footprint(self.format)).collect();
        let too_large = self.leave_out_giants(&mut wanted, &mut footprints, scale);
        // Art that no device could hold might be cut into billions of pieces, so it is refused first.
        let painted_bytes =
            self.format.bytes(footprints.iter().map(Footprint::area).fold(0, u64::saturating_add));
        if painted_bytes > self.device_bytes {
            return Err(self.over_budget(painted_bytes));
        }
        wanted.cut_into_pieces(&footprints, self.format)?;
        let on_bad_sprite = self.on_bad_sprite;
        // Only the first step's error is shown, so only that step packs what cannot fit, to get the exact figure.
        let least_bytes = self.format.bytes(wanted.area());
        if step > 0 && least_bytes > self.allowed_bytes() {
            return Err(self.over_budget(least_bytes));
        }
        if let Some(reusable) = self.reusable
            && self.fits(reusable)
            && let Some(contents) = reusable.updated(&wanted)
        {
            return Ok(Packing {
                options,
                on_bad_sprite,
                scale,
                wanted,
                too_large,
                contents,
                is_in_place: true,
            });
        }
        let contents = self.pack_new_pages(&wanted);
        if !self.fits(&contents) {
            return Err(self.over_budget(contents.allocator.bytes()));
        }
        Ok(Packing { options, on_bad_sprite, scale, wanted, too_large, contents, is_in_place: false })
    }

    /// Takes out the entries that alone are more than the device holds, if the bake may. They stay if the fault is
    /// the scale's: if they would fit at a scale of 1, or if most entries are that large.
    fn leave_out_giants(
        &self,
        wanted: &mut Entries,
        footprints: &mut Vec<Footprint>,
        scale: f32,
    ) -> Vec<AtlasEntry> {
        let max_bytes = self.device_bytes as f32 * scale.max(1.0).powi(2);
        let is_giant = |footprint: &Footprint| self.format.bytes(footprint.area()) as f32 > max_bytes;
        let giants: Vec<usize> =
            (0..footprints.len()).filter(|position| is_giant(&footprints[*position])).collect();
        if self.on_bad_sprite == OnBadSprite::Fail || giants.is_empty() || giants.len() * 2 > footprints.len()
        {
            return Vec::new();
        }
        footprints.retain(|footprint| !is_giant(footprint));
        wanted.remove(&giants)
    }

    fn pack_new_pages(&self, wanted: &Entries) -> Contents {
        let is_growing = self.reusable.is_some_and(|reusable| {
            let kept = wanted.entries.iter().filter(|entry| reusable.holds(entry)).count();
            kept > 0 && kept < wanted.entries.len()
        });
        if is_growing {
            let roomy = Contents::packed(wanted, self.format, SPARE_ROOM);
            if self.fits(&roomy) {
                return roomy;
            }
        }
        Contents::packed(wanted, self.format, 0.0)
    }
}
