//! What a game reads and draws on in one frame. Each file here adds the methods for one job.

mod baking;
mod clock;
mod cursor;
mod drawing;
#[cfg(feature = "egui")]
mod egui_pass;
#[cfg(feature = "winit-030")]
mod raw_window;
mod receiving;
mod rendering;
mod requests;
mod schedule;
mod scopes;
#[cfg(feature = "text")]
mod text_field;
mod typing;
mod views;
mod winit_events;

use std::sync::Arc;
use std::time::Duration;

use spritekiln_core::{Camera, Color, Library, Result};
use spritekiln_render::Renderer;
use spritekiln_render::internal::{Batches, RendererExt};

use self::baking::BakeState;
use self::clock::Clock;
pub use self::cursor::Cursor;
use self::requests::WindowRequests;
use self::schedule::Schedule;
#[cfg(feature = "text")]
pub use self::text_field::FieldResponse;
use self::views::Views;
use crate::alarm::Alarm;
use crate::clipboard::Clipboard;
use crate::input::Keyboard;
use crate::{App, Game, Input};

/// What a game reads and draws on in one frame.
#[derive(Debug)]
pub struct Frame {
    library: Library,
    views: Views,
    screen: Camera,
    /// What the window is cleared to.
    background: Color,
    /// The input with the presses since the last frame.
    input: Input,
    /// The input with the presses since the last fixed step.
    step_input: Input,
    keyboard: Keyboard,
    pub(crate) clipboard: Clipboard,
    pub(crate) seed: u64,
    /// Physical pixels to a logical one.
    pub(crate) scale_factor: f32,
    clock: Clock,
    schedule: Schedule,
    confirms_close: bool,
    renderer: Renderer,
    batches: Batches,
    bake: BakeState,
    pub(crate) requests: WindowRequests,
    /// The event loop sets this before each frame.
    pub(crate) is_fullscreen: bool,
    pub(crate) is_cursor_captured: bool,
    /// Whether the lengths of the frames are made up, as a replay's are.
    pub(crate) has_scripted_time: bool,
    #[cfg(feature = "egui")]
    gui: Option<crate::gui::Gui>,
    #[cfg(feature = "overlay")]
    overlay: Option<crate::Overlay>,
    #[cfg(feature = "winit-030")]
    pub(crate) raw_window: raw_window::RawWindow,
}

impl Frame {
    /// Bakes as much of the library as fits, so that the first frames need bake little.
    pub(crate) fn new(
        library: Library,
        mut renderer: Renderer,
        screen: Camera,
        app: &App,
        alarm: Arc<Alarm>,
    ) -> Result<Self> {
        renderer.note_surface(screen.surface_size());
        renderer.bake_wanted(
            &library,
            app.bake_options.scale(screen.pixels_per_unit()),
            app.startup_bake_time,
        )?;
        let report = renderer.present_report();
        Ok(Self {
            library,
            views: Views::new(screen),
            screen,
            background: app.background,
            input: Input::new(screen, app.dead_zone),
            step_input: Input::new(screen, app.dead_zone),
            keyboard: Keyboard::default(),
            clipboard: Clipboard::default(),
            seed: app.seed.unwrap_or_default(),
            scale_factor: 1.0,
            clock: Clock::new(app.step_seconds),
            schedule: Schedule::new(app.is_on_demand, alarm),
            confirms_close: app.confirms_close,
            renderer,
            batches: Batches::default(),
            bake: BakeState { options: app.bake_options, report, error: None },
            requests: WindowRequests::default(),
            is_fullscreen: false,
            is_cursor_captured: false,
            has_scripted_time: false,
            #[cfg(feature = "egui")]
            gui: None,
            #[cfg(feature = "overlay")]
            overlay: None,
            #[cfg(feature = "winit-030")]
            raw_window: raw_window::RawWindow::default(),
        })
    }

    /// Runs the game's code for one frame, which begins this long after the last.
    ///
    /// # Errors
    /// The game has called [`fail`](Self::fail).
    pub(crate) fn play(&mut self, screen: Camera, elapsed: Duration, game: &mut dyn Game) -> Result<()> {
        self.begin(screen, elapsed);
        game.update(self);
        self.end();
        self.take_failure()
    }

    fn take_failure(&mut self) -> Result<()> {
        match self.requests.error.take() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    fn begin(&mut self, screen: Camera, elapsed: Duration) {
        if self.schedule.was_idle() {
            self.clock.begin_frame_after_idling(elapsed.as_secs_f64());
        } else {
            self.clock.begin_frame(elapsed.as_secs_f32());
        }
        self.schedule.begin_frame(elapsed);
        if self.has_scripted_time {
            self.renderer.set_scripted_time(Duration::from_secs_f64(self.clock.seconds));
        }
        self.views.reset(screen);
        self.requests.begin_frame();
        self.screen = screen;
        self.input.camera = screen;
        self.step_input.camera = screen;
    }

    fn end(&mut self) {
        #[cfg(feature = "winit-030")]
        self.raw_window.end_frame();
        self.input.end_frame();
        // Presses wait for the next step, unless an unfinished step has seen them or the game is paused.
        let is_paused = !self.clock.was_step_requested;
        if self.clock.is_in_step || is_paused {
            self.step_input.end_frame();
        }
        // Input that no step has seen must not wait for more input.
        if !self.step_input.events().is_empty() {
            self.request_redraw();
        }
        #[cfg(feature = "egui")]
        self.end_egui_frame();
        self.clock.end_frame();
        self.schedule.end_frame();
    }

    /// Seconds since the start: the sum of every frame's [`delta`](Self::delta), and of the time that an app which
    /// draws [on demand](App::on_demand) has slept.
    pub fn seconds(&self) -> f32 {
        self.clock.seconds as f32
    }

    /// Seconds since the last frame, and at most a quarter of one. In a [fixed step](Self::step), it is
    /// the length of the step. After an app that draws [on demand](App::on_demand) has slept, it is at most 1/60, so
    /// that an animation which starts then does not jump.
    pub fn delta(&self) -> f32 {
        self.clock.delta()
    }

    /// Begins the next fixed step, if one is due, so that a game runs the same at any frame rate. In a step,
    /// [`input`](Self::input) has the presses since the step before. Frames that do not call it are a pause.
    ///
    /// ```no_run
    /// # use spritekiln::prelude::*;
    /// # fn update(frame: &mut Frame, world: &mut World) {
    /// while frame.step() {
    ///     world.update(frame.delta());
    /// }
    /// frame.draw_world(world);
    /// # }
    /// ```
    pub fn step(&mut self) -> bool {
        if self.clock.is_in_step {
            self.step_input.end_frame();
        }
        self.clock.step()
    }

    /// How far this frame is from the last fixed step to the next, from 0 to 1.
    pub fn between_steps(&self) -> f32 {
        self.clock.between_steps()
    }

    /// A number to seed a game's randomness with, which stays the same through a run. In a window it differs from run
    /// to run. In a replay or a screenshot it is 0. [`App::seed`] sets it for both.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Keys, the mouse and touches.
    pub fn input(&self) -> &Input {
        if self.clock.is_in_step { &self.step_input } else { &self.input }
    }

    /// The game's art.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The game's art, to change. What changes shows in this frame.
    pub fn library_mut(&mut self) -> &mut Library {
        &mut self.library
    }
}
