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

struct Runner {
    app: App,
    frame: Frame,
    update: Box<dyn FnMut(&mut Frame)>,
    display: Option<Display>,
    baked_scale: Option<f32>,
    last_frame: Option<Instant>,
    is_suspended: bool,
    outcome: Result<()>,
}

pub(super) fn run(app: App, library: Library, update: Box<dyn FnMut(&mut Frame)>) -> Result<()> {
    let event_loop = EventLoop::new().map_err(|error| Error::Platform {
        cause: format!(
            "no window can be opened ({error}). To run without one, set {SCREENSHOT_VARIABLE}=out.png"
        ),
    })?;
    let frame = Frame::new(library, app.camera(UVec2::ONE));
    let mut runner = Runner {
        app,
        frame,
        update,
        display: None,
        baked_scale: None,
        last_frame: None,
        is_suspended: false,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut runner).map_err(platform("the window failed"))?;
    runner.outcome
}

fn fullscreen(is_on: bool) -> Option<Fullscreen> {
    is_on.then_some(Fullscreen::Borderless(None))
}

impl Runner {
    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Display> {
        let size = self.app.design_size;
        let attributes = Window::default_attributes()
            .with_title(&self.app.title)
            .with_inner_size(LogicalSize::new(size.x.ceil(), size.y.ceil()))
            .with_fullscreen(fullscreen(self.app.fullscreen));
        let window = event_loop.create_window(attributes).map_err(platform("no window can be opened"))?;
        let connection = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(connection));
        Display::open(instance, Arc::new(window), self.app.vsync)
    }

    /// Returns whether a frame was shown.
    fn redraw(&mut self) -> Result<bool> {
        let Some(display) = self.display.as_mut().filter(|_| !self.is_suspended) else { return Ok(false) };
        let Some(size) = display.size() else { return Ok(false) };
        let frame = &mut self.frame;
        frame.camera = self.app.camera(size);
        let scale = frame.camera.pixels_per_unit();
        let last_scale = self.baked_scale.replace(scale);
        if last_scale != Some(scale) {
            let baked = display.renderer.bake(&frame.library, self.app.bake_options.scale(scale));
            if last_scale.is_none() {
                baked?;
            }
        }

        let now = Instant::now();
        let delta = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f32());
        frame.is_fullscreen = display.window.fullscreen().is_some();
        frame.play(delta, &mut self.update);
        if let Some(title) = frame.new_title.take() {
            display.window.set_title(&title);
        }
        if let Some(is_on) = frame.new_fullscreen.take() {
            display.window.set_fullscreen(fullscreen(is_on));
        }
        let was_shown = display.present(&frame.list, &frame.camera, self.app.background)?;
        frame.stats = display.batch.stats();
        Ok(was_shown)
    }

    fn request_redraw(&self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::Wait);
        if let Some(display) = &self.display {
            display.window.request_redraw();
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
        if self.display.is_none() {
            match self.open(event_loop) {
                Ok(display) => self.display = Some(display),
                Err(error) => self.fail(event_loop, error),
            }
        }
        self.request_redraw(event_loop);
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.is_suspended = true;
        self.display.iter_mut().for_each(Display::drop_surface);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if !event_loop.exiting() => match self.redraw() {
                Err(error) => self.fail(event_loop, error),
                Ok(_) if self.frame.wants_exit => event_loop.exit(),
                Ok(true) => self.request_redraw(event_loop),
                Ok(false) => event_loop.set_control_flow(ControlFlow::wait_duration(NAP)),
            },
            event => self.frame.input.handle(&event),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the display does.
        self.display = None;
    }
}
