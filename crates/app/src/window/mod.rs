//! The event loop.

mod display;
mod host;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glam::UVec2;
use spritekiln_core::{Error, Library, Result};
use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use self::display::Display;
use crate::app::SCREENSHOT_VARIABLE;
use crate::{App, Frame};
use spritekiln_render::internal::platform;

/// How long a window that cannot be drawn on sleeps before the next try.
const NAP: Duration = Duration::from_millis(50);
/// A driver that is being reset takes a few seconds to come back.
const MOST_RECOVERIES: u32 = 100;
/// A browser reports a fault some frames after it, so a few good ones prove nothing.
const FRAMES_TO_RECOVER: u32 = 60;

pub(crate) struct Runner {
    app: App,
    update: Box<dyn FnMut(&mut Frame)>,
    /// Until there is a frame to hold it.
    library: Library,
    window: Option<Arc<Window>>,
    device: Device,
    frame: Option<Frame>,
    last_frame: Option<Instant>,
    /// Devices that were opened since the last one that lasted.
    recoveries: u32,
    /// On the present device.
    frames_shown: u32,
    is_suspended: bool,
    pub outcome: Result<()>,
}

enum Device {
    None,
    /// A browser gives it later.
    Opening(Rc<Cell<Option<Result<Display>>>>),
    Open(Box<Display>),
}

pub(crate) fn run(app: App, library: Library, update: Box<dyn FnMut(&mut Frame)>) -> Result<()> {
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "android")]
    {
        use winit::platform::android::EventLoopBuilderExtAndroid;
        let cause = "on Android, give App::android the activity that android_main gets".to_owned();
        builder.with_android_app(app.activity.clone().ok_or(Error::Platform { cause })?);
    }
    let event_loop = builder.build().map_err(|error| match error {
        winit::error::EventLoopError::RecreationAttempt => platform("a program can run only one App")(error),
        _ => Error::Platform {
            cause: format!("there is no display to open a window on. To run without one, set {SCREENSHOT_VARIABLE}=out.png"),
        },
    })?;
    let (window, frame, last_frame, recoveries, is_suspended) = Default::default();
    host::run(
        event_loop,
        Runner {
            app,
            update,
            library,
            window,
            device: Device::None,
            frame,
            last_frame,
            recoveries,
            frames_shown: 0,
            is_suspended,
            outcome: Ok(()),
        },
    )
}

fn fullscreen(is_on: bool) -> Option<Fullscreen> {
    is_on.then_some(Fullscreen::Borderless(None))
}

impl Runner {
    /// Opens a device, at the start and after a loss, and gives the frame its renderer.
    fn keep_open(&mut self, window: &Arc<Window>, event_loop: &ActiveEventLoop) -> Result<()> {
        if let Device::Open(display) = &self.device
            && let Some(cause) = display.failure()
        {
            // A window takes only one surface at a time.
            (self.device, self.frames_shown) = (Device::None, 0);
            let error = Error::Platform { cause };
            if self.recoveries > MOST_RECOVERIES {
                return Err(error);
            }
            host::report(&error);
        }
        if let Device::None = self.device {
            let (slot, opening) = (
                Rc::new(Cell::new(None)),
                Display::open(event_loop.owned_display_handle(), window.clone(), self.app.vsync),
            );
            (self.device, self.recoveries) = (Device::Opening(slot.clone()), self.recoveries + 1);
            host::spawn(async move { slot.set(Some(opening.await)) });
        }
        let Device::Opening(slot) = &self.device else { return Ok(()) };
        match slot.take().map(|display| self.start_on(display?)) {
            Some(Err(_)) if self.frame.is_some() && self.recoveries <= MOST_RECOVERIES => {
                self.device = Device::None
            }
            outcome => outcome.transpose().map(drop)?,
        }
        Ok(())
    }

    fn start_on(&mut self, display: Display) -> Result<()> {
        match &mut self.frame {
            Some(frame) => {
                _ = frame.renderer.restore(&display.gpu.device, &display.gpu.queue, &frame.library)?
            }
            None => {
                let (library, camera) = (
                    std::mem::take(&mut self.library),
                    self.app.camera(display.size().unwrap_or(UVec2::ONE)),
                );
                self.frame = Some(Frame::new(library, display.create_renderer()?, camera, &self.app)?);
            }
        }
        self.device = Device::Open(display.into());
        Ok(())
    }

    /// Returns whether a frame was shown.
    fn redraw(&mut self, window: &Arc<Window>, event_loop: &ActiveEventLoop) -> Result<bool> {
        self.keep_open(window, event_loop)?;
        let (Device::Open(display), Some(frame), now) = (&mut self.device, &mut self.frame, Instant::now())
        else {
            return Ok(false);
        };
        let Some(size) = display.size() else { return Ok(false) };
        let delta = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f32());
        frame.is_fullscreen = window.fullscreen().is_some();
        frame.play(self.app.camera(size), delta, &mut self.update);
        frame.failure.take().map_or(Ok(()), Err)?;
        if let Some(title) = frame.new_title.take() {
            window.set_title(&title);
        }
        if let Some(is_on) = frame.new_fullscreen.take() {
            window.set_fullscreen(fullscreen(is_on));
        }
        if display.failure().is_some() {
            return Ok(false);
        }
        frame.keep_baked(self.app.bake_time);
        let was_shown = display.present(frame, self.app.background)? && display.failure().is_none();
        self.frames_shown = self.frames_shown.saturating_add(was_shown.into());
        if self.frames_shown >= FRAMES_TO_RECOVER {
            self.recoveries = 0;
        }
        Ok(was_shown)
    }

    fn request_redraw(&self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::Wait);
        self.window.iter().for_each(|window| window.request_redraw());
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        host::report(&error);
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Runner {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. } | StartCause::Poll) {
            self.request_redraw(event_loop);
        }
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.is_suspended = false;
        if self.window.is_none() {
            let attributes = Window::default_attributes()
                .with_title(&self.app.title)
                .with_fullscreen(fullscreen(self.app.fullscreen));
            match event_loop.create_window(host::placed(attributes, self.app.design_size)) {
                Ok(window) => self.window = Some(window.into()),
                Err(error) => self.fail(event_loop, platform("no window can be opened")(error)),
            }
        }
        self.request_redraw(event_loop);
    }

    /// Android takes the surface away. The device and its atlas stay, and no time passes for the game.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        (self.is_suspended, self.last_frame) = (true, None);
        self.frame.iter_mut().for_each(|frame| frame.change_input(crate::Input::release_all));
        if let Device::Open(display) = &mut self.device {
            display.drop_surface();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !event_loop.exiting() && !self.is_suspended => {
                match self.redraw(&window, event_loop) {
                    Err(error) => self.fail(event_loop, error),
                    Ok(_) if self.frame.as_ref().is_some_and(|frame| frame.wants_exit) => event_loop.exit(),
                    // iOS ignores a request that is made while it draws.
                    Ok(true) if cfg!(target_os = "ios") => event_loop.set_control_flow(ControlFlow::Poll),
                    Ok(true) => self.request_redraw(event_loop),
                    Ok(false) => event_loop.set_control_flow(ControlFlow::wait_duration(NAP)),
                }
            }
            event => self.frame.iter_mut().for_each(|frame| frame.change_input(|input| input.handle(&event))),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        (self.frame, self.device, self.window) = (None, Device::None, None);
    }
}
