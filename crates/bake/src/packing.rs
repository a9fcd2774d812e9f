//! Decides where each picture goes, before anything is allocated.

use std::collections::HashMap;

use glam::UVec2;
use spritekiln_atlas::internal::{AtlasFormat, PageAllocator, Region, RegionTable, Slot};
use spritekiln_core::{Error, Library, Result};

use crate::needs::{Key, Needs, Picture};
use crate::{BakeOptions, OverBudget};

/// An atlas that is emptier than this is packed afresh, which gives its memory back.
const LEAST_OCCUPANCY: f64 = 0.35;
/// An atlas that has had to grow gets this much room for what may come next.
const SPARE: f32 = 0.25;
/// The scale is lowered by eighths of an octave, so that a small change of art seldom changes it.
const SCALE_STEPS: u8 = 160;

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
        let Packing { contents: Contents { layout, .. }, scale, .. } =
            Packing::new(library, *self, &wgpu::Limits::default(), None)?;
        Ok(AtlasSize {
            pages: layout.page_count(),
            page_size: layout.page_size(),
            bytes: layout.bytes(),
            scale,
        })
    }
}

/// What is where in an atlas.
pub(crate) struct Contents {
    pub layout: PageAllocator,
    pub regions: HashMap<Key, Vec<Region>>,
}

pub(crate) struct Packing {
    pub needs: Needs,
    pub scale: f32,
    /// As they will be when the bake is done.
    pub contents: Contents,
    /// Whether they go in the pages that are in use.
    pub is_in_place: bool,
}

impl Packing {
    pub fn new(
        library: &Library,
        options: BakeOptions,
        limits: &wgpu::Limits,
        present: Option<&Contents>,
    ) -> Result<Self> {
        if !(options.scale.is_finite() && options.scale > 0.0) {
            return Err(Error::InvalidScale { scale: options.scale });
        }
        let format =
            AtlasFormat::new(options.page_side.min(limits.max_texture_dimension_2d), options.mip_levels);
        let most_pages = limits.max_texture_array_layers.min(RegionTable::MAX_PAGES);
        let most_bytes = format.bytes(u64::from(format.page_side()).pow(2) * u64::from(most_pages));
        let allowed = options.budget.min(most_bytes);
        let present = present.filter(|present| present.layout.format() == format);

        let at_step = |step: u8| -> Result<Self> {
            let scale = options.scale * (f32::from(step) / -8.0).exp2();
            let needs =
                Needs::new(library, scale, options.quality, format, most_bytes).map_err(
                    |error| match error {
                        Error::OverBudget { needed, .. } => Error::OverBudget { needed, allowed },
                        other => other,
                    },
                )?;
            let least = format.bytes(needs.area());
            if step > 0 && least > allowed {
                return Err(Error::OverBudget { needed: least, allowed });
            }
            let fits = |contents: &Contents| {
                contents.layout.bytes() <= allowed && contents.layout.page_count() <= most_pages
            };
            if let Some(contents) =
                present.filter(|present| fits(present)).and_then(|present| present.updated(&needs))
            {
                return Ok(Self { needs, scale, contents, is_in_place: true });
            }
            let grows = present.is_some_and(|present| {
                let kept = needs
                    .pictures
                    .iter()
                    .filter(|picture| present.regions.contains_key(&picture.key))
                    .count();
                kept > 0 && kept < needs.pictures.len()
            });
            let roomy = grows.then(|| Contents::packed(&needs, format, SPARE)).filter(fits);
            let contents = roomy.unwrap_or_else(|| Contents::packed(&needs, format, 0.0));
            if !fits(&contents) {
                return Err(Error::OverBudget { needed: contents.layout.bytes(), allowed });
            }
            Ok(Self { needs, scale, contents, is_in_place: false })
        };
        match at_step(0) {
            Err(error @ Error::OverBudget { .. }) if options.over_budget == OverBudget::LowerScale => {
                (1..SCALE_STEPS).find_map(|step| at_step(step).ok()).ok_or(error)
            }
            outcome => outcome,
        }
    }
}

impl Contents {
    fn packed(needs: &Needs, format: AtlasFormat, spare: f32) -> Self {
        let sizes: Vec<UVec2> = needs.pictures.iter().flat_map(Picture::sizes).collect();
        let (layout, slots) = PageAllocator::pack(&sizes, format, spare);
        Self { layout, regions: assign(needs.pictures.iter(), slots) }
    }

    /// The same pages with the new pictures added, if they fit.
    ///
    /// Pictures that leave are on screen until the bake is done, so their room is for the next one.
    fn updated(&self, needs: &Needs) -> Option<Self> {
        if (needs.area() as f64) < self.layout.area() as f64 * LEAST_OCCUPANCY {
            return None;
        }
        let new = || needs.pictures.iter().filter(|picture| !self.regions.contains_key(&picture.key));
        let mut layout = self.layout.clone();
        let slots = layout.place_all(&new().flat_map(Picture::sizes).collect::<Vec<UVec2>>())?;
        let mut regions = assign(new(), slots);
        let kept = needs.pictures.iter().filter_map(|picture| self.regions.get_key_value(&picture.key));
        regions.extend(kept.map(|(key, kept)| (key.clone(), kept.clone())));
        let gone = self.regions.iter().filter(|(key, _)| !regions.contains_key(key));
        let mut gone: Vec<Slot> = gone.flat_map(|(_, regions)| regions).map(|region| region.slot).collect();
        // The order decides how free space merges, and the same calls must give the same atlas.
        gone.sort_by_key(|slot| slot.rect.min.to_array());
        gone.into_iter().for_each(|slot| layout.free(slot));
        Some(Self { layout, regions })
    }
}

fn assign<'a>(pictures: impl Iterator<Item = &'a Picture>, slots: Vec<Slot>) -> HashMap<Key, Vec<Region>> {
    let mut slots = slots.into_iter();
    let regions = |picture: &Picture| {
        let regions = picture.windows.iter().zip(&mut slots).map(|(&window, slot)| Region {
            window,
            scale: picture.scale,
            slot,
        });
        (picture.key.clone(), regions.collect())
    };
    pictures.map(regions).collect()
}
