//! The views that draw from the atlas, and the frames that they come in.

use std::sync::{Arc, Weak};
use std::time::Duration;

use spritekiln_core::Camera;
use spritekiln_core::internal::{GenerationalId, LibrarySnapshot};

use super::scale::Conditions;
use super::{REST_TIME, Residency};
use crate::pool::pages::Pages;
use crate::view::table::ViewTable;

/// Stands for a view. The atlas keeps what the view last drew for as long as this lives.
#[derive(Debug, Default)]
pub struct ViewHandle(Arc<()>);

/// A view that has been begun.
#[derive(Clone, Copy, Debug)]
pub struct ViewId(usize);

/// Whether a picture may show copies that are not the final ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// It may. Only what would otherwise be absent is baked at once.
    Live,
    /// It may not, so it depends on neither the machine's speed nor the frames before it.
    Settled,
}

/// How to begin a view.
#[derive(Clone, Debug)]
pub struct ViewOptions {
    /// See [`Pace`]. After a whole bake it is always settled, since nothing would bake the final copies later.
    pub pace: Pace,
    /// A newer library than the atlas has seen, if the caller has one.
    pub library: Option<Arc<LibrarySnapshot>>,
    /// Whether the view's commands are submitted at once, so that it need keep nothing once it is no longer drawn.
    pub is_off_screen: bool,
}

#[derive(Debug)]
pub(super) struct View {
    handle: Weak<()>,
    pub table: ViewTable,
    pub pace: Pace,
    is_off_screen: bool,
    /// The frame of its last list.
    pub frame: u64,
    pub epoch: u64,
    /// Pixels to a design unit, and when that last changed.
    pub scale: f32,
    pub zoomed_at: Option<Duration>,
    /// The number of its last list that had a glyph which it had not seen at that size.
    pub new_glyphs_in: Option<u64>,
    /// What its entries' regions were worked out for.
    pub resolved_for: Option<(GenerationalId, Conditions)>,
    /// The texels that its entries need, and that its map chunks take.
    pub demand: u64,
    pub chunk_area: u64,
    /// Whether any entry has something to bake in the coming frames.
    pub has_wants: bool,
    /// Whether the regions of any entry are to be worked out again.
    pub has_due_entries: bool,
}

impl View {
    /// Whether it was prepared in this frame or the last. Any other view wants nothing more baked.
    pub fn is_active(&self, frame: u64) -> bool {
        self.frame + 1 >= frame
    }

    pub fn is_at_rest(&self, now: Duration) -> bool {
        self.pace == Pace::Settled || has_rested(self.zoomed_at, now)
    }
}

pub(super) fn has_rested(changed_at: Option<Duration>, now: Duration) -> bool {
    changed_at.is_none_or(|time| now >= time + REST_TIME)
}

impl Residency {
    /// Whether a view has had a list in this frame, or one that had has been dropped. For a loop that does not say
    /// where its frames end, that is the sign of a new one.
    pub fn has_frame_come_round(&self, handle: &ViewHandle) -> bool {
        let mut of_this_frame =
            self.views().filter(|view| view.frame == self.pool.frame && !view.is_off_screen);
        of_this_frame
            .any(|view| view.handle.strong_count() == 0 || view.handle.as_ptr() == Arc::as_ptr(&handle.0))
    }

    /// Starts a view's list.
    pub fn begin_view(&mut self, handle: &ViewHandle, camera: &Camera, options: ViewOptions) -> ViewId {
        self.note_surface(camera.surface_size());
        self.drop_dead_views();
        self.frame.has_views = true;
        let pace = if self.is_following() { options.pace } else { Pace::Settled };
        let scale = camera.pixels_per_unit().abs();
        let place = self.place_of(handle);
        let view = self.views[place].get_or_insert_with(|| View {
            handle: Arc::downgrade(&handle.0),
            table: ViewTable::default(),
            pace,
            is_off_screen: options.is_off_screen,
            frame: 0,
            epoch: self.epoch,
            scale,
            zoomed_at: None,
            new_glyphs_in: None,
            resolved_for: None,
            demand: 0,
            chunk_area: 0,
            has_wants: false,
            has_due_entries: false,
        });
        if view.epoch != self.epoch {
            view.epoch = self.epoch;
            view.table.remove_where(&mut self.pool, |_| true);
        }
        if view.scale.to_bits() != scale.to_bits() {
            view.scale = scale;
            view.zoomed_at = Some(self.now);
        }
        view.pace = pace;
        view.frame = self.pool.frame;
        view.table.begin_list(options.library.as_ref().unwrap_or(&self.library), camera, &mut self.pool);
        ViewId(place)
    }

    /// The place of a view, or a free one for it.
    fn place_of(&mut self, handle: &ViewHandle) -> usize {
        let is_own = |view: &Option<View>| {
            view.as_ref().is_some_and(|view| view.handle.as_ptr() == Arc::as_ptr(&handle.0))
        };
        let known =
            self.views.iter().position(is_own).or_else(|| self.views.iter().position(Option::is_none));
        known.unwrap_or_else(|| {
            self.views.push(None);
            self.views.len() - 1
        })
    }

    fn drop_dead_views(&mut self) {
        for place in &mut self.views {
            if let Some(mut view) = place.take_if(|view| view.handle.strong_count() == 0) {
                view.table.remove_where(&mut self.pool, |_| true);
            }
        }
    }

    /// Lets go of what views hold that will not be drawn again as they are.
    pub(super) fn release_idle_views(&mut self) {
        self.drop_dead_views();
        for view in self.views.iter_mut().flatten() {
            if view.is_off_screen && !view.is_active(self.pool.frame) && view.resolved_for.take().is_some() {
                view.table.remove_where(&mut self.pool, |_| true);
            }
        }
    }

    /// Ends an off-screen view whose picture has been submitted, and whose next list will be another altogether.
    pub fn end_view(&mut self, id: ViewId) {
        let Some(view) = &mut self.views[id.0] else { return };
        view.table.remove_where(&mut self.pool, |_| true);
        view.resolved_for = None;
        view.demand = 0;
    }

    pub(super) fn views(&self) -> impl Iterator<Item = &View> {
        self.views.iter().flatten()
    }

    pub(super) fn active_views(&self) -> impl Iterator<Item = &View> {
        self.views().filter(|view| view.is_active(self.pool.frame))
    }

    pub(super) fn view(&self, id: ViewId) -> &View {
        self.views[id.0].as_ref().expect("a view lasts while its batch is being prepared")
    }

    pub(super) fn view_in(views: &mut [Option<View>], id: ViewId) -> &mut View {
        views[id.0].as_mut().expect("a view lasts while its batch is being prepared")
    }

    /// A view's table, and the pages that its regions are in.
    pub fn table_and_pages(&mut self, id: ViewId) -> (&mut ViewTable, &Pages) {
        (&mut Self::view_in(&mut self.views, id).table, self.pool.pages())
    }
}
