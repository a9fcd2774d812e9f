//! The event loop.

use std::sync::Arc;

use glam::UVec2;
use spritekiln_core::{Error, Library, Result};
use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use super::display::Display;
use super::{App, Frame, SCREENSHOT_VARIABLE};
use crate::gpu::platform;

/// How long a window that cannot be drawn on sleeps before the next try.
const NAP: Duration = Duration::from_millis(50);
/// A driver that is being reset takes a few seconds to come back.
const MOST_RECOVERIES: u32 = 100;

struct Runner {
    app: App,
    update: Box<dyn FnMut(&mut Frame)>,
    /// Until the window is open.
    library: Option<Library>,
    game: Option<Game>,
    is_suspended: bool,
    outcome: Result<()>,
}

struct Game {
    window: Arc<Window>,
    /// `None` from the loss of a device until there is a new one.
    display: Option<Display>,
    frame: Frame,
    last_frame: Option<Instant>,
    /// Tries since the last frame that was shown.
    recoveries: u32,
}

pub(super) fn run(app: App, library: Library, update: Box<dyn FnMut(&mut Frame)>) -> Result<()> {
    let event_loop = EventLoop::new().map_err(|_| Error::Platform {
        cause: format!(
            "there is no display to open a window on. To run without one, set {SCREENSHOT_VARIABLE}=out.png"
        ),
    })?;
    let mut runner =
        Runner { app, update, library: Some(library), game: None, is_suspended: false, outcome: Ok(()) };
    event_loop.run_app(&mut runner).map_err(platform("the window failed"))?;
    runner.outcome
}

fn fullscreen(is_on: bool) -> Option<Fullscreen> {
    is_on.then_some(Fullscreen::Borderless(None))
}

impl Game {
    fn open(app: &App, library: Library, event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(&app.title)
            .with_inner_size(LogicalSize::new(app.design_size.x.ceil(), app.design_size.y.ceil()))
            .with_fullscreen(fullscreen(app.fullscreen));
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(platform("no window can be opened"))?);
        let display = Display::open(event_loop, window.clone(), app.vsync)?;
        let camera = app.camera(display.size().unwrap_or(UVec2::ONE));
        let frame = Frame::new(library, display.create_renderer()?, camera, app)?;
        Ok(Self { window, display: Some(display), frame, last_frame: None, recoveries: 0 })
    }

    fn recover(&mut self, app: &App, event_loop: &ActiveEventLoop) -> Result<()> {
        // A window takes only one surface at a time.
        let cause = self.display.take().and_then(|display| display.failure());
        self.recoveries += 1;
        let reopened = Display::open(event_loop, self.window.clone(), app.vsync).and_then(|display| {
            self.frame.renderer.restore(&display.gpu.device, &display.gpu.queue, &self.frame.library)?;
            Ok(display)
        });
        if self.recoveries > MOST_RECOVERIES {
            let cause = cause.unwrap_or_else(|| "the GPU was lost".to_owned());
            return Err(reopened.err().unwrap_or(Error::Platform { cause }));
        }
        self.display = reopened.ok();
        Ok(())
    }

    /// Returns whether a frame was shown.
    fn redraw(
        &mut self,
        app: &App,
        update: &mut dyn FnMut(&mut Frame),
        event_loop: &ActiveEventLoop,
    ) -> Result<bool> {
        if self.display.as_ref().is_none_or(|display| display.failure().is_some()) {
            self.recover(app, event_loop)?;
        }
        let Some(display) = &mut self.display else { return Ok(false) };
        let Some(size) = display.size() else { return Ok(false) };
        let (frame, now) = (&mut self.frame, Instant::now());
        let delta = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f32());
        frame.is_fullscreen = self.window.fullscreen().is_some();
        frame.play(app.camera(size), delta, update);
        if let Some(title) = frame.new_title.take() {
            self.window.set_title(&title);
        }
        if let Some(is_on) = frame.new_fullscreen.take() {
            self.window.set_fullscreen(fullscreen(is_on));
        }
        if display.failure().is_some() {
            return Ok(false);
        }
        frame.keep_baked(app.bake_time);
        let was_shown = display.present(frame, app.background)? && display.failure().is_none();
        if was_shown {
            self.recoveries = 0;
        }
        Ok(was_shown)
    }
}

impl Runner {
    fn request_redraw(&self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::Wait);
        if let Some(game) = &self.game {
            game.window.request_redraw();
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Runner {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            self.request_redraw(event_loop);
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.is_suspended = false;
        match self.library.take().map(|library| Game::open(&self.app, library, event_loop)) {
            Some(Ok(game)) => self.game = Some(game),
            Some(Err(error)) => self.fail(event_loop, error),
            None => {}
        }
        self.request_redraw(event_loop);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.is_suspended = true;
        self.game.iter_mut().flat_map(|game| &mut game.display).for_each(Display::drop_surface);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(game) = &mut self.game else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !event_loop.exiting() && !self.is_suspended => {
                match game.redraw(&self.app, &mut self.update, event_loop) {
                    Err(error) => self.fail(event_loop, error),
                    Ok(_) if game.frame.wants_exit => event_loop.exit(),
                    Ok(true) => self.request_redraw(event_loop),
                    Ok(false) => event_loop.set_control_flow(ControlFlow::wait_duration(NAP)),
                }
            }
            event => game.frame.handle(&event),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.game = None;
    }
}
