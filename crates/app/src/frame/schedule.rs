//! Decides when the next frame is due, for an app that draws on demand.

use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use spritekiln_render::internal::{REST_TIME, RendererExt, Settling};

use super::Frame;
use crate::alarm::Alarm;

/// The atlas may want what it has no room for. It gets this many frames to make some, and is then left as it is.
const MAX_STALLED_FRAMES: u32 = 8;

/// The reasons for another frame. Times count from the start of the last one.
#[derive(Debug)]
pub(super) struct Schedule {
    pub is_on_demand: bool,
    pub alarm: Arc<Alarm>,
    /// Whether input or the game has asked for a frame at once.
    is_requested: bool,
    /// The earliest later time that was asked for. It outlasts the frames that come before it.
    timer: Option<Duration>,
    /// When the atlas needs a frame, to sharpen what the last one showed.
    settling: Option<Duration>,
    stalled_frames: u32,
    /// Whether the last frame wanted the next at once, as an animation does.
    is_running: bool,
}

impl Schedule {
    pub fn new(is_on_demand: bool, alarm: Arc<Alarm>) -> Self {
        Self {
            is_on_demand,
            alarm,
            is_requested: true,
            timer: None,
            settling: None,
            stalled_frames: 0,
            is_running: true,
        }
    }

    fn request(&mut self, time: Duration) {
        if time.is_zero() {
            self.is_requested = true;
        } else {
            self.timer = Some(self.timer.map_or(time, |earlier| earlier.min(time)));
        }
    }

    fn hear_alarm(&mut self, elapsed: Duration) {
        match self.alarm.take() {
            Some(Duration::ZERO) => self.is_requested = true,
            Some(delay) => self.request(elapsed.saturating_add(delay)),
            None => {}
        }
    }

    /// Whether the app has slept since the last frame.
    pub fn was_idle(&self) -> bool {
        self.is_on_demand && !self.is_running
    }

    pub fn begin_frame(&mut self, elapsed: Duration) {
        self.hear_alarm(elapsed);
        if self.is_requested || self.timer.is_some_and(|time| time <= elapsed) {
            self.stalled_frames = 0;
        }
        self.is_requested = false;
        self.timer = self.timer.filter(|time| *time > elapsed).map(|time| time - elapsed);
    }

    pub fn end_frame(&mut self) {
        self.hear_alarm(Duration::ZERO);
        self.is_running = self.is_requested;
    }
}

impl Frame {
    /// Asks an app that draws [on demand](crate::App::on_demand) for another frame. An animation asks in each frame.
    pub fn request_redraw(&mut self) {
        self.schedule.request(Duration::ZERO);
    }

    /// The same, for this many seconds after the start of this frame. Of several requests only the earliest is kept,
    /// so ask again in each frame that comes too soon.
    pub fn request_redraw_after(&mut self, seconds: f32) {
        // An endless delay is no request.
        if let Ok(delay) = Duration::try_from_secs_f32(seconds.max(0.0)) {
            self.schedule.request(delay);
        }
    }

    /// What another thread, or a future, wakes to ask for a frame.
    pub fn waker(&self) -> Waker {
        Waker::from(self.schedule.alarm.clone())
    }

    /// The same as [`Reloader::poll`](crate::Reloader::poll), and it has the reloader ask for a frame when a file is
    /// saved. It needs the `hot-reload` feature.
    #[cfg(feature = "hot-reload")]
    pub fn reload(
        &mut self,
        reloader: &mut crate::Reloader,
    ) -> Vec<spritekiln_core::Result<std::path::PathBuf>> {
        reloader.set_waker(self.waker());
        let results = reloader.poll(&mut self.library);
        if let Some(delay) = reloader.time_to_reload() {
            self.schedule.request(delay);
        }
        results
    }

    /// How long it is until a frame is due, at this time after the last one began. With `None`, no frame is.
    pub(crate) fn time_to_redraw(&mut self, elapsed: Duration) -> Option<Duration> {
        self.schedule.hear_alarm(elapsed);
        if !self.schedule.is_on_demand || self.schedule.is_requested {
            return Some(Duration::ZERO);
        }
        let due = [self.schedule.timer, self.schedule.settling].into_iter().flatten().min()?;
        Some(due.saturating_sub(elapsed))
    }

    /// Plans the frames that it takes to sharpen what was just prepared.
    pub(super) fn plan_settling(&mut self) {
        if !self.schedule.is_on_demand {
            return;
        }
        let stats = self.batches.stats();
        let state = self.renderer.settling();
        let has_advanced = state == Settling::Baking || stats.baked_texels > 0 || stats.composed > 0;
        let schedule = &mut self.schedule;
        schedule.stalled_frames = if has_advanced { 0 } else { schedule.stalled_frames.saturating_add(1) };
        let may_advance =
            has_advanced || (state == Settling::Wanting && schedule.stalled_frames <= MAX_STALLED_FRAMES);
        schedule.settling = if may_advance {
            Some(Duration::ZERO)
        } else if self.renderer.is_scale_moving() {
            schedule.stalled_frames = 0;
            Some(REST_TIME)
        } else {
            None
        };
    }
}
