//! The thread that bakes, on a device of its own.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::JoinHandle;

use bevy::platform::cell::SyncCell;
use bevy::prelude::{AssetId, Resource};
use spritekiln::image::RgbaImage;
use spritekiln::{BakeOptions, Camera, Color, DrawList, Error, Headless, Library, Quality, Result, Sprite};

use super::bleed::bleed;
use super::cache::SheetKey;
use super::layout::{Grid, Layout};
use super::settings::BakeSettings;
use crate::VectorArt;

/// The order for one sheet.
pub(super) struct Job {
    pub id: AssetId<VectorArt>,
    pub art: VectorArt,
    pub key: SheetKey,
    pub layout: Layout,
    quality: Quality,
}

impl Job {
    pub fn new(
        id: AssetId<VectorArt>,
        art: VectorArt,
        grid: Grid,
        scale: f32,
        settings: &BakeSettings,
    ) -> Self {
        let layout = Layout::new(art.bounds, art.sprites.len(), grid, scale, settings.max_side);
        Self { id, key: SheetKey::new(art.key, grid, scale), art, layout, quality: settings.quality }
    }
}

pub(super) enum Outcome {
    /// The next page of a sheet.
    Page(SheetKey, RgbaImage),
    Failed(Job, Error),
    /// The thread has ended.
    NoDevice(Error),
}

/// The thread starts with the first job, so an app that shows no vector art opens no device.
#[derive(Resource, Default)]
pub(crate) struct Worker {
    thread: Option<Thread>,
    has_no_device: bool,
}

struct Thread {
    jobs: Sender<Job>,
    outcomes: SyncCell<Receiver<Outcome>>,
    handle: JoinHandle<()>,
}

impl Worker {
    pub fn is_usable(&self) -> bool {
        !self.has_no_device
    }

    pub(super) fn send(&mut self, job: Job) {
        let thread = self.thread.get_or_insert_with(|| {
            let (jobs, job_receiver) = channel();
            let (outcome_sender, outcomes) = channel();
            let handle = std::thread::spawn(move || {
                if let Err(error) = work(&job_receiver, &outcome_sender) {
                    _ = outcome_sender.send(Outcome::NoDevice(error));
                }
            });
            Thread { jobs, outcomes: SyncCell::new(outcomes), handle }
        });
        // If the thread has ended, its last outcome says why.
        _ = thread.jobs.send(job);
    }

    pub(super) fn receive(&mut self) -> Option<Outcome> {
        let outcome = match self.thread.as_mut()?.outcomes.get().try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Disconnected) if !self.has_no_device => {
                Outcome::NoDevice(Error::Platform { cause: "the thread that bakes has panicked".to_owned() })
            }
            Err(_) => return None,
        };
        self.has_no_device |= matches!(outcome, Outcome::NoDevice(_));
        Some(outcome)
    }
}

impl Drop for Worker {
    /// A driver can crash if the process ends while another thread is in it.
    fn drop(&mut self) {
        if let Some(Thread { jobs, outcomes, handle }) = self.thread.take() {
            drop((jobs, outcomes));
            _ = handle.join();
        }
    }
}

/// Bakes until the app is gone. It fails only if no device can be opened.
fn work(jobs: &Receiver<Job>, outcomes: &Sender<Outcome>) -> Result<()> {
    let mut headless = Headless::new()?;
    for job in jobs {
        for page in 0..job.layout.page_count() {
            let mut pixels = bake_page(&mut headless, &job, page);
            if matches!(pixels, Err(Error::DeviceLost)) {
                headless = Headless::new()?;
                pixels = bake_page(&mut headless, &job, page);
            }
            match pixels {
                Ok(pixels) => {
                    if outcomes.send(Outcome::Page(job.key, pixels)).is_err() {
                        return Ok(());
                    }
                }
                Err(error) => {
                    _ = outcomes.send(Outcome::Failed(job, error));
                    break;
                }
            }
        }
    }
    Ok(())
}

fn bake_page(headless: &mut Headless, job: &Job, page: u32) -> Result<RgbaImage> {
    let layout = &job.layout;
    let mut library = Library::new();
    let mut list = DrawList::new();
    for frame in layout.frames_on(page) {
        let asset = job.art.frame(frame as usize);
        // Spritekiln puts the pivot on the corner of a texel.
        let asset = asset.clone().with_origin(asset.origin() + layout.origin);
        let id = library.insert(job.art.frame_name(frame as usize), asset)?;
        let (_, cell) = layout.cell(frame);
        // The list is in pixels, so that every cell lies exactly on them.
        let sprite = Sprite::new(id).at(cell.min + layout.origin_in_cell).scaled(layout.scale);
        list.scissored(cell, |list| list.push(sprite));
    }
    headless.bake(&library, BakeOptions::new(layout.scale).quality(job.quality))?;
    let mut pixels =
        headless.render(&list, &Camera::with_scale(1.0, layout.page_size(page)), Color::TRANSPARENT)?;
    bleed(&mut pixels);
    Ok(pixels)
}
