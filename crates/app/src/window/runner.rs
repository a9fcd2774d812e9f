//! Answers the event loop: opens the window, passes input on, and plays and shows each frame.

use std::sync::Arc;

use glam::UVec2;
use spritekiln_core::{Error, Library, Result};
use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

#[cfg(target_os = "android")]
use super::activity_watch::{Activity, ActivityWatch};
use super::display::Display;
use super::game_window::GameWindow;
#[cfg(feature = "gamepad")]
use super::gamepads::Gamepads;
use super::host;
use super::recovery::DeviceRecovery;
use crate::alarm::Alarm;
use crate::clipboard::Clipboard;
use crate::input::RawEvent;
use crate::{App, Frame, Game};

/// How long a window that cannot be drawn on sleeps before the next try.
const RETRY_DELAY: Duration = Duration::from_millis(50);
/// A longer sleep is taken in parts, since a browser's timer overflows after some weeks.
const MAX_SLEEP: Duration = Duration::from_secs(3600);

/// A game that runs in a window.
pub(crate) struct Runner {
    app: App,
    game: Box<dyn Game>,
    /// The game's art waits here until the first device is open, and then moves into the frame.
    library: Library,
    window: Option<GameWindow>,
    #[cfg(feature = "gamepad")]
    gamepads: Option<Gamepads>,
    device: DeviceRecovery,
    frame: Option<Frame>,
    last_frame_time: Option<Instant>,
    /// When to try again, after a frame that could not be shown.
    retry_time: Option<Instant>,
    alarm: Arc<Alarm>,
    is_suspended: bool,
    has_shown_frame: bool,
    #[cfg(target_os = "android")]
    activity_watch: ActivityWatch,
    /// What [`App::run`] returns when the event loop ends.
    pub result: Result<()>,
}

/// What came of a request to redraw.
enum Redraw {
    Shown,
    /// The device or the window cannot be drawn on for now.
    Skipped,
}

impl Runner {
    pub fn new(app: App, library: Library, game: Box<dyn Game>, alarm: Alarm) -> Self {
        Self {
            app,
            game,
            library,
            window: None,
            #[cfg(feature = "gamepad")]
            gamepads: Gamepads::open(),
            device: DeviceRecovery::default(),
            frame: None,
            last_frame_time: None,
            retry_time: None,
            alarm: Arc::new(alarm),
            is_suspended: false,
            has_shown_frame: false,
            #[cfg(target_os = "android")]
            activity_watch: ActivityWatch::default(),
            result: Ok(()),
        }
    }

    /// Opens a device, at the start and after a loss.
    fn keep_device_open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(window) = &self.window else { return Ok(()) };
        self.device.close_if_failed()?;
        if self.device.is_closed() {
            let waker = self.alarm.clone().into();
            let opening = Display::open(
                event_loop.owned_display_handle(),
                window.handle.clone(),
                self.app.clone(),
                waker,
            );
            self.device.begin_opening(opening);
        }
        let Some(opened) = self.device.take_opened() else { return Ok(()) };
        let result = opened.and_then(|display| self.start_on(display));
        // Only a game that has had a device tries again. One that cannot start says why at once.
        if result.is_err() && self.frame.is_some() && self.device.can_retry() {
            self.device.close();
            return Ok(());
        }
        result?;
        match &mut self.frame {
            Some(frame) => frame.announce_device(&mut *self.game),
            None => Ok(()),
        }
    }

    /// Gives the frame a renderer on a new device. For the first device, it also makes the frame.
    fn start_on(&mut self, display: Display) -> Result<()> {
        if let Some(frame) = &mut self.frame {
            frame.restore(&display.gpu.device, &display.gpu.queue)?;
        } else {
            let library = std::mem::take(&mut self.library);
            let screen = self.app.screen_camera(display.size().unwrap_or(UVec2::ONE));
            let renderer = display.create_renderer()?;
            let mut frame = Frame::new(library, renderer, screen, &self.app, self.alarm.clone())?;
            frame.seed = self.app.seed.unwrap_or_else(host::seed);
            frame.clipboard = Clipboard::of_system();
            frame.set_apple_shortcuts(host::is_apple());
            #[cfg(feature = "winit-030")]
            if let Some(window) = &self.window {
                frame.raw_window.window = Some(window.handle.clone());
            }
            self.frame = Some(frame);
        }
        self.device.finish_opening(display);
        Ok(())
    }

    /// Plays one frame and shows it.
    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<Redraw> {
        self.keep_device_open(event_loop)?;
        self.poll_input();
        let now = Instant::now();
        let Some(window) = &mut self.window else { return Ok(Redraw::Skipped) };
        let Some(display) = self.device.display() else { return Ok(Redraw::Skipped) };
        let Some(frame) = &mut self.frame else { return Ok(Redraw::Skipped) };
        let Some(size) = display.size() else { return Ok(Redraw::Skipped) };

        let elapsed = self.last_frame_time.map_or(Duration::ZERO, |last| now - last);
        self.last_frame_time = Some(now);
        frame.is_fullscreen = window.handle.fullscreen().is_some();
        frame.play(self.app.screen_camera(size), elapsed, &mut *self.game)?;
        window.apply_requests(frame);

        // The game's own code may have broken the device.
        if display.poll_failure().is_some() {
            return Ok(Redraw::Skipped);
        }
        frame.keep_baked(self.app.bake_time);
        let was_presented = display.present(frame, &mut *self.game)?;
        if !was_presented || display.poll_failure().is_some() {
            return Ok(Redraw::Skipped);
        }
        self.device.count_shown_frame();
        if !self.has_shown_frame {
            self.has_shown_frame = true;
            host::report_first_frame();
        }
        Ok(Redraw::Shown)
    }

    fn on_redraw_requested(&mut self, event_loop: &ActiveEventLoop) {
        match self.redraw(event_loop) {
            Ok(Redraw::Shown) => self.retry_time = None,
            Ok(Redraw::Skipped) => self.retry_time = Some(Instant::now() + RETRY_DELAY),
            Err(error) => return self.fail(event_loop, error),
        }
        self.plan_next_frame(event_loop);
    }

    /// Takes the input that winit has no events for.
    fn poll_input(&mut self) {
        let (Some(window), Some(frame)) = (&mut self.window, &mut self.frame) else { return };
        window.update_frame(frame);
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &mut self.gamepads {
            gamepads.deliver(frame);
        }
    }

    /// How long the loop may sleep before it must poll for input.
    fn max_sleep(&self) -> Duration {
        #[cfg(feature = "gamepad")]
        if let Some(gamepads) = &self.gamepads {
            return gamepads.poll_interval();
        }
        MAX_SLEEP
    }

    /// Ends the game, asks for a frame, or sleeps until one is due.
    fn plan_next_frame(&mut self, event_loop: &ActiveEventLoop) {
        if self.frame.as_ref().is_some_and(|frame| frame.requests.exit) {
            return event_loop.exit();
        }
        let now = Instant::now();
        if self.is_suspended {
            return self.sleep_while_suspended(now, event_loop);
        }
        let control_flow = match self.time_to_redraw(now) {
            // iOS ignores a request that is made while it draws, so `new_events` makes it there.
            Some(Duration::ZERO) if cfg!(target_os = "ios") => ControlFlow::Poll,
            Some(Duration::ZERO) => {
                self.request_redraw();
                ControlFlow::Wait
            }
            delay => ControlFlow::WaitUntil(now + delay.unwrap_or(Duration::MAX).min(self.max_sleep())),
        };
        event_loop.set_control_flow(control_flow);
    }

    fn time_to_redraw(&mut self, now: Instant) -> Option<Duration> {
        if let Some(time) = self.retry_time {
            return Some(time.saturating_duration_since(now));
        }
        match (&mut self.frame, self.last_frame_time) {
            (Some(frame), Some(last)) => frame.time_to_redraw(now - last),
            _ => Some(Duration::ZERO),
        }
    }

    fn request_redraw(&self) {
        if let Some(window) = &self.window {
            window.handle.request_redraw();
        }
    }

    #[cfg(not(target_os = "android"))]
    fn sleep_while_suspended(&mut self, _: Instant, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::Wait);
    }

    #[cfg(target_os = "android")]
    fn sleep_while_suspended(&mut self, now: Instant, event_loop: &ActiveEventLoop) {
        let Some(activity) = &self.app.activity else { return };
        match self.activity_watch.check(now, |probe| activity.run_on_java_main_thread(Box::new(probe))) {
            Activity::Alive => event_loop.set_control_flow(ControlFlow::Wait),
            Activity::UnknownUntil(time) => event_loop.set_control_flow(ControlFlow::WaitUntil(time)),
            Activity::Destroyed => event_loop.exit(),
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        host::report_error(&error);
        self.result = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler for Runner {
    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if cause == StartCause::Poll {
            self.request_redraw();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.poll_input();
        self.plan_next_frame(event_loop);
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.is_suspended = false;
        if self.window.is_none() {
            match GameWindow::open(&self.app, event_loop, self.alarm.clone().into()) {
                Ok(window) => self.window = Some(window),
                Err(error) => self.fail(event_loop, error),
            }
        }
        self.request_redraw();
    }

    /// Android takes the surface away. The device and its atlas stay, and no time passes for the game.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.is_suspended = true;
        self.last_frame_time = None;
        if let Some(frame) = &mut self.frame {
            frame.receive(RawEvent::Suspended);
        }
        // On iOS the surface outlasts a suspension. A new one would add a layer to the view, which nothing removes.
        if let Some(display) = self.device.display().filter(|_| !cfg!(target_os = "ios")) {
            display.drop_surface();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::CloseRequested if self.frame.is_none() => event_loop.exit(),
            WindowEvent::RedrawRequested if event_loop.exiting() || self.is_suspended => {}
            WindowEvent::RedrawRequested => self.on_redraw_requested(event_loop),
            event => {
                if let (Some(window), Some(frame)) = (&mut self.window, &mut self.frame) {
                    window.receive_window_event(&event, frame);
                }
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(window), Some(frame)) = (&mut self.window, &mut self.frame) {
            window.receive_device_event(&event, frame);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.frame = None;
        self.device.close();
        self.window = None;
    }
}
