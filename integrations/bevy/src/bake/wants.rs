//! What the entities of one frame want, and what of that fits the budgets.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::cache::SheetKey;
use super::layout::{Grid, Layout};
use super::settings::BakeSettings;
use super::worker::Job;
use crate::VectorArt;
use crate::scale::{STEP, step_above};

/// No sheet is lowered past this size, since its margins would keep it from shrinking.
const LEAST_CELL_SIDE: u32 = 6;

#[derive(Resource, Default)]
pub(crate) struct Wants {
    sheets: HashMap<SheetKey, Want>,
    /// Whether some scale is changing, and so will want an exact bake once it rests.
    pub is_zooming: bool,
    /// Whether some entity's art has yet to load.
    pub is_loading: bool,
}

struct Want {
    id: AssetId<VectorArt>,
    art: VectorArt,
    is_in_view: bool,
}

/// The wants, within the budgets.
pub(super) struct Needs {
    pub in_view: Vec<Job>,
    pub out_of_view: Vec<Job>,
    /// How many of those in view have a lower scale than was wanted.
    pub softened: usize,
    pub is_zooming: bool,
    pub is_loading: bool,
}

impl Wants {
    pub fn add(&mut self, id: AssetId<VectorArt>, art: &VectorArt, grid: Grid, scale: f32, is_in_view: bool) {
        if scale.is_normal() && scale > 0.0 && art.size().min_element() > 0.0 {
            let want = self.sheets.entry(SheetKey::new(art.key, grid, scale));
            want.or_insert_with(|| Want { id, art: art.clone(), is_in_view }).is_in_view |= is_in_view;
        }
    }

    /// What is in view gets half of the memory. The other half is for the images that it replaces.
    pub(super) fn into_needs(self, settings: &BakeSettings) -> Needs {
        let mut needs = Needs {
            in_view: Vec::new(),
            out_of_view: Vec::new(),
            softened: 0,
            is_zooming: self.is_zooming,
            is_loading: self.is_loading,
        };
        let mut wanted_scales = Vec::new();
        for (key, want) in self.sheets {
            let scale = key.scale().min(Layout::max_scale(want.art.bounds, settings.max_side));
            let job = Job::new(want.id, want.art, key.grid, scale, settings);
            if want.is_in_view {
                needs.in_view.push(job);
                wanted_scales.push(key.scale());
            } else {
                needs.out_of_view.push(job);
            }
        }
        lower_the_largest(&mut needs.in_view, settings);
        let scales = needs.in_view.iter().map(|job| job.layout.scale);
        needs.softened = scales.zip(wanted_scales).filter(|(scale, wanted)| scale < wanted).count();
        needs
    }
}

/// Lowers jobs down the ladder, under a cap that halves until they all fit. The result does not depend on their order.
fn lower_the_largest(jobs: &mut [Job], settings: &BakeSettings) {
    let mut cap = settings.memory_budget / 2;
    while cap > 0 && bytes_of(jobs) > settings.memory_budget / 2 {
        for job in jobs.iter_mut() {
            while job.layout.bytes() > cap && job.layout.cell_size.max_element() > LEAST_CELL_SIDE {
                let scale = step_above(step_above(job.layout.scale) / STEP);
                *job = Job::new(job.id, job.art.clone(), job.key.grid, scale, settings);
            }
        }
        cap /= 2;
    }
}

/// Several wants can come to one sheet.
fn bytes_of(jobs: &[Job]) -> u64 {
    let sheets: HashMap<SheetKey, u64> = jobs.iter().map(|job| (job.key, job.layout.bytes())).collect();
    sheets.values().sum()
}
