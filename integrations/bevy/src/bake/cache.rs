//! The sheets that are baked or ordered.

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;

use super::layout::{Grid, Layout};
use super::settings::BakeSettings;
use super::worker::Job;
use crate::art::ArtKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SheetKey {
    art: ArtKey,
    pub grid: Grid,
    scale_bits: u32,
}

impl SheetKey {
    pub fn new(art: ArtKey, grid: Grid, scale: f32) -> Self {
        Self { art, grid, scale_bits: scale.to_bits() }
    }

    pub fn scale(self) -> f32 {
        f32::from_bits(self.scale_bits)
    }
}

pub(crate) struct Sheet {
    pub layout: Layout,
    /// Those that have come so far.
    pages: Vec<Handle<Image>>,
    /// The last frame in which something in view needed it.
    last_needed: u64,
}

impl Sheet {
    /// A frame's image, and the part of that to draw.
    pub fn frame(&self, frame: usize) -> (&Handle<Image>, Rect) {
        let (page, cell) = self.layout.cell(frame as u32);
        let part = self.layout.drawn_part(cell);
        (&self.pages[page as usize], Rect::new(part.min.x, part.min.y, part.max.x, part.max.y))
    }

    fn is_whole(&self) -> bool {
        self.pages.len() == self.layout.page_count() as usize
    }
}

#[derive(Resource, Default)]
pub(crate) struct Cache {
    /// The scales of each art.
    sheets: HashMap<(ArtKey, Grid), Vec<Sheet>>,
    /// These are not tried again.
    failed: HashSet<SheetKey>,
    frame: u64,
}

impl Cache {
    /// The smallest whole sheet that has at least this scale, or else the largest.
    pub fn best(&self, art: ArtKey, grid: Grid, scale: f32) -> Option<&Sheet> {
        let whole = self.sheets.get(&(art, grid))?.iter().filter(|sheet| sheet.is_whole());
        let by_scale = |first: &&Sheet, second: &&Sheet| first.layout.scale.total_cmp(&second.layout.scale);
        whole
            .clone()
            .filter(|sheet| sheet.layout.scale >= scale)
            .min_by(by_scale)
            .or_else(|| whole.max_by(by_scale))
    }

    pub fn has_failed(&self, art: ArtKey) -> bool {
        self.failed.iter().any(|key| key.art == art)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.all_sheets().map(|sheet| sheet.layout.bytes()).sum()
    }

    /// Those of the sheets that are not whole yet.
    pub(super) fn ordered_bytes(&self) -> u64 {
        self.all_sheets().filter(|sheet| !sheet.is_whole()).map(|sheet| sheet.layout.bytes()).sum()
    }

    /// Begins a frame, and keeps what these jobs would make or what stands in for that. Returns those that are lacking,
    /// the most blurred first.
    pub(super) fn note_needs(&mut self, jobs: Vec<Job>) -> Vec<Job> {
        self.frame += 1;
        let frame = self.frame;
        let mut lacking = Vec::new();
        for job in jobs {
            let SheetKey { art, grid, .. } = job.key;
            let shown_scale = self.best(art, grid, job.key.scale()).map_or(0.0, |sheet| sheet.layout.scale);
            if let Some(shown) = self.sheet_mut(SheetKey::new(art, grid, shown_scale)) {
                shown.last_needed = frame;
            }
            if shown_scale != job.key.scale() && !self.failed.contains(&job.key) {
                lacking.push((shown_scale / job.key.scale(), job));
            }
        }
        lacking.sort_by(|(first, _), (second, _)| first.total_cmp(second));
        lacking.into_iter().map(|(_, job)| job).collect()
    }

    /// Of art that is out of view, that which has no image at all and fits in half of the budget.
    pub(super) fn choose_ahead(&self, mut jobs: Vec<Job>, settings: &BakeSettings) -> Vec<Job> {
        jobs.retain(|job| {
            !self.sheets.contains_key(&(job.key.art, job.key.grid)) && !self.failed.contains(&job.key)
        });
        let mut room = (settings.memory_budget / 2).saturating_sub(self.bytes());
        let mut chosen = Vec::new();
        for job in jobs {
            if job.layout.bytes() <= room {
                room -= job.layout.bytes();
                chosen.push(job);
            }
        }
        chosen
    }

    /// Makes a place for a job's pages, unless it has one. Returns whether the job is new.
    pub(super) fn order(&mut self, job: &Job) -> bool {
        if self.sheet_mut(job.key).is_some() {
            return false;
        }
        let sheet = Sheet { layout: job.layout, pages: Vec::new(), last_needed: self.frame };
        self.sheets.entry((job.key.art, job.key.grid)).or_default().push(sheet);
        true
    }

    pub(super) fn add_page(&mut self, key: SheetKey, page: Handle<Image>) {
        if let Some(sheet) = self.sheet_mut(key) {
            sheet.pages.push(page);
        }
    }

    pub(super) fn fail(&mut self, key: SheetKey, images: &mut Assets<Image>) {
        self.failed.insert(key);
        self.remove(key, images);
    }

    pub(super) fn cancel_orders(&mut self, images: &mut Assets<Image>) {
        for key in self.keys_where(|_, sheet| !sheet.is_whole()) {
            self.remove(key, images);
        }
    }

    /// Frees the sheets that were needed longest ago, until the rest fit.
    pub(super) fn evict(&mut self, budget: u64, images: &mut Assets<Image>) {
        let mut bytes = self.bytes();
        if bytes <= budget {
            return;
        }
        let mut idle = self.keys_where(|_, sheet| sheet.is_whole() && sheet.last_needed < self.frame);
        idle.sort_by_cached_key(|key| self.sheet_mut(*key).map(|sheet| sheet.last_needed));
        for key in idle {
            if bytes > budget {
                bytes -= self.sheet_mut(key).map_or(0, |sheet| sheet.layout.bytes());
                self.remove(key, images);
            }
        }
    }

    pub(super) fn keep_only(&mut self, arts: &HashSet<ArtKey>, images: &mut Assets<Image>) {
        self.failed.retain(|key| arts.contains(&key.art));
        for key in self.keys_where(|art, _| !arts.contains(&art)) {
            self.remove(key, images);
        }
    }

    fn all_sheets(&self) -> impl Iterator<Item = &Sheet> {
        self.sheets.values().flatten()
    }

    fn sheet_mut(&mut self, key: SheetKey) -> Option<&mut Sheet> {
        self.sheets.get_mut(&(key.art, key.grid))?.iter_mut().find(|sheet| sheet.layout.scale == key.scale())
    }

    fn keys_where(&self, is_chosen: impl Fn(ArtKey, &Sheet) -> bool) -> Vec<SheetKey> {
        let mut keys = Vec::new();
        for ((art, grid), sheets) in &self.sheets {
            let chosen = sheets.iter().filter(|sheet| is_chosen(*art, sheet));
            keys.extend(chosen.map(|sheet| SheetKey::new(*art, *grid, sheet.layout.scale)));
        }
        keys
    }

    /// Removes the images too, since a sprite that is out of view may still hold their handles.
    fn remove(&mut self, key: SheetKey, images: &mut Assets<Image>) {
        let Some(sheets) = self.sheets.get_mut(&(key.art, key.grid)) else { return };
        for sheet in sheets.extract_if(.., |sheet| sheet.layout.scale == key.scale()) {
            for page in &sheet.pages {
                images.remove(page);
            }
        }
        if sheets.is_empty() {
            self.sheets.remove(&(key.art, key.grid));
        }
    }
}
