//! A game's settings, and the call that starts it.

use std::time::Duration;

use glam::{UVec2, Vec2};
use spritekiln_core::{Camera, Color, Error, Library, Result};
use spritekiln_render::BakeOptions;
use spritekiln_render::internal::DeviceNeeds;
use winit::window::WindowAttributes;

#[cfg(target_os = "android")]
use crate::AndroidApp;
use crate::game::ClosureGame;
use crate::{Frame, Game, window};

/// The environment variable that makes [`App::run`] save a screenshot in place of opening a window.
pub(crate) const SCREENSHOT_VARIABLE: &str = "SPRITEKILN_SCREENSHOT";
/// A screenshot shows the game after one second, at a replay's 60 frames a second.
#[cfg(not(target_family = "wasm"))]
const SCREENSHOT_FRAMES: u32 = 60;
/// The first frame waits this long for art that it may not even show.
const DEFAULT_STARTUP_BAKE_TIME: Duration = Duration::from_millis(500);
/// A running bake gets about a quarter of a frame at 60 Hz.
const DEFAULT_BAKE_TIME: Duration = Duration::from_millis(4);
const DEFAULT_STEP_SECONDS: f32 = 1.0 / 60.0;
/// A shorter fixed step would make one frame run thousands of steps.
const MIN_STEP_SECONDS: f32 = 1e-4;
/// A fixed step is no longer than the longest frame that the clock counts.
const MAX_STEP_SECONDS: f32 = 0.25;
/// Worn sticks rest up to about this far from their centre.
const DEFAULT_DEAD_ZONE: f32 = 0.15;
const MAX_DEAD_ZONE: f32 = 0.9;

/// How the design area maps onto a window of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// The whole design area shows, with bars at the sides. See [`Camera::fit`].
    #[default]
    Fit,
    /// The design area covers the window, and the rest is cut off. See [`Camera::fill`].
    Fill,
    /// The whole design area shows, with more of the world around it. See [`Camera::expand`].
    Expand,
    /// For pixel art: the whole design area shows, at a whole scale and snapped to pixels. See [`Camera::integer`].
    Integer,
}

/// Opens a window, bakes a library for it and calls your code for each frame.
///
/// From then on it bakes what is in sight at the size that it shows at, through any resize, zoom, change to the
/// library or lost device.
///
/// ```no_run
/// # use spritekiln::prelude::*;
/// # fn run(library: Library, ship: SpriteId) -> spritekiln::Result<()> {
/// App::new("Hello", [800.0, 600.0]).run(library, move |frame| {
///     frame.draw(Sprite::new(ship).at([400.0, 300.0]).rotated(frame.seconds()));
/// })
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct App {
    pub(crate) title: String,
    pub(crate) design_size: Vec2,
    pub(crate) scaling: Scaling,
    pub(crate) is_snapped: bool,
    pub(crate) background: Color,
    pub(crate) bake_options: BakeOptions,
    pub(crate) bake_time: Duration,
    pub(crate) startup_bake_time: Duration,
    pub(crate) step_seconds: f32,
    pub(crate) fullscreen: bool,
    pub(crate) vsync: bool,
    pub(crate) is_on_demand: bool,
    pub(crate) confirms_close: bool,
    pub(crate) device_needs: DeviceNeeds,
    pub(crate) target_usage: wgpu::TextureUsages,
    pub(crate) configure_window: fn(WindowAttributes) -> WindowAttributes,
    pub(crate) dead_zone: f32,
    pub(crate) seed: Option<u64>,
    #[cfg(target_os = "android")]
    pub(crate) activity: Option<AndroidApp>,
}

impl App {
    /// A game that is laid out for `design_size`. The window opens at that many logical pixels.
    pub fn new(title: impl Into<String>, design_size: impl Into<Vec2>) -> Self {
        Self {
            title: title.into(),
            design_size: design_size.into(),
            scaling: Scaling::Fit,
            is_snapped: false,
            background: Color::BLACK,
            bake_options: BakeOptions::default(),
            bake_time: DEFAULT_BAKE_TIME,
            startup_bake_time: DEFAULT_STARTUP_BAKE_TIME,
            step_seconds: DEFAULT_STEP_SECONDS,
            fullscreen: false,
            vsync: true,
            is_on_demand: false,
            confirms_close: false,
            device_needs: DeviceNeeds::default(),
            target_usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            configure_window: std::convert::identity,
            dead_zone: DEFAULT_DEAD_ZONE,
            seed: None,
            #[cfg(target_os = "android")]
            activity: None,
        }
    }

    /// Sets how the design area maps onto the window.
    pub fn scaling(mut self, scaling: Scaling) -> Self {
        self.scaling = scaling;
        self
    }

    /// Says whether sprites are put on whole pixels. See [`Camera::snapped`].
    pub fn snapped(mut self, is_on: bool) -> Self {
        self.is_snapped = is_on;
        self
    }

    /// Sets the colour behind the sprites and in the bars. It is black by default.
    pub fn background(mut self, color: Color) -> Self {
        self.background = color;
        self
    }

    /// Sets how to bake. The window decides the scale, whatever the options say.
    /// Unless they have a [budget](BakeOptions::budget), it decides that too.
    pub fn bake_options(mut self, options: BakeOptions) -> Self {
        self.bake_options = options;
        self
    }

    /// Sets the time that each frame gives to a bake that is running. It is 4 ms by default.
    pub fn bake_time(mut self, budget: Duration) -> Self {
        self.bake_time = budget;
        self
    }

    /// Sets how long the first frame waits for art to be baked ahead of need. It is 0.5 s by default. The rest is
    /// baked in the frames that follow, and whatever is drawn before its turn is baked then.
    pub fn startup_bake_time(mut self, limit: Duration) -> Self {
        self.startup_bake_time = limit;
        self
    }

    /// Sets the seconds in a [fixed step](Frame::step), from 0.0001 to 0.25. It is 1/60 by default.
    pub fn fixed_step(mut self, seconds: f32) -> Self {
        if !seconds.is_nan() {
            self.step_seconds = seconds.clamp(MIN_STEP_SECONDS, MAX_STEP_SECONDS);
        }
        self
    }

    /// Starts in borderless fullscreen.
    pub fn fullscreen(mut self, is_on: bool) -> Self {
        self.fullscreen = is_on;
        self
    }

    /// Says whether frames wait for the display. They do by default.
    pub fn vsync(mut self, is_on: bool) -> Self {
        self.vsync = is_on;
        self
    }

    /// Says whether to draw only when something has changed, for tools and for batteries. By default it does not.
    ///
    /// A frame then comes for input, for a change to the window, for [`Frame::request_redraw`] and [`Frame::waker`],
    /// and until all that is in sight is baked sharp.
    pub fn on_demand(mut self, is_on: bool) -> Self {
        self.is_on_demand = is_on;
        self
    }

    /// Says whether the window's close button and Android's Back key only give the game an
    /// [`Event::CloseRequested`](crate::Event::CloseRequested). By default they end it.
    pub fn confirm_close(mut self, is_on: bool) -> Self {
        self.confirms_close = is_on;
        self
    }

    /// Sets the share of a gamepad stick's reach within which it counts as centred, from 0 to 0.9. It is 0.15 by default.
    pub fn dead_zone(mut self, share: f32) -> Self {
        if !share.is_nan() {
            self.dead_zone = share.clamp(0.0, MAX_DEAD_ZONE);
        }
        self
    }

    /// Fixes [`Frame::seed`], to play the same game again.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Turns on features of the device. With an adapter that lacks one, the game does not start, and the error names it.
    pub fn required_features(mut self, features: wgpu::Features) -> Self {
        self.device_needs.required_features = features;
        self
    }

    /// Turns on those of these features that the adapter has. Ask the device which it got.
    pub fn optional_features(mut self, features: wgpu::Features) -> Self {
        self.device_needs.optional_features = features;
        self
    }

    /// Refuses an adapter that falls short of these limits, with an error that names them. The device always gets all
    /// of its adapter's limits.
    pub fn required_limits(mut self, limits: wgpu::Limits) -> Self {
        self.device_needs.required_limits = Some(limits);
        self
    }

    /// Lets a [`Game`] use the frame's target in more ways than drawing on it, such as `COPY_SRC`. With a window that
    /// does not allow them, the game does not start.
    pub fn target_usage(mut self, usage: wgpu::TextureUsages) -> Self {
        self.target_usage = usage | wgpu::TextureUsages::RENDER_ATTACHMENT;
        self
    }

    /// Changes the window's attributes before it opens. It needs the `winit-030` feature.
    #[cfg(feature = "winit-030")]
    pub fn configure_window(mut self, configure: fn(WindowAttributes) -> WindowAttributes) -> Self {
        self.configure_window = configure;
        self
    }

    /// Gives the app the activity that `android_main` gets.
    #[cfg(target_os = "android")]
    pub fn android(mut self, activity: AndroidApp) -> Self {
        self.activity = Some(activity);
        self
    }

    /// Runs until the window is closed or [`Frame::exit`] is called.
    ///
    /// In a browser it returns at once, and the game goes on in the canvas whose id is `spritekiln`, or else
    /// in a new one. Errors and panics then go to the console and to the page.
    ///
    /// If the environment variable `SPRITEKILN_SCREENSHOT` holds a path, no window opens. The game
    /// plays for one second, and its last frame is saved there as a PNG.
    ///
    /// # Errors
    /// There is no display or no adapter, the first bake fails, or the game [fails](Frame::fail).
    pub fn run(self, library: Library, update: impl FnMut(&mut Frame) + 'static) -> Result<()> {
        self.start(library, ClosureGame(update), false)
    }

    /// The same as [`run`](Self::run), for a game that records wgpu commands of its own.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_game(self, library: Library, game: impl Game + 'static) -> Result<()> {
        self.start(library, game, true)
    }

    #[cfg_attr(target_family = "wasm", expect(unused_variables, reason = "the web has no screenshots"))]
    fn start(self, library: Library, game: impl Game + 'static, has_commands: bool) -> Result<()> {
        self.check_design_size()?;
        #[cfg(not(target_family = "wasm"))]
        if let Some(path) = std::env::var_os(SCREENSHOT_VARIABLE).filter(|path| !path.is_empty()) {
            let size = self.design_size.ceil().as_uvec2();
            let mut replay = self.start_replay(library, size, Box::new(game), has_commands)?;
            let image = replay.play(SCREENSHOT_FRAMES)?.picture()?;
            let saved = image.save_with_format(&path, image::ImageFormat::Png);
            return saved.map_err(|error| Error::file(path.display(), None, error));
        }
        window::run(self, library, Box::new(game))
    }

    pub(crate) fn check_design_size(&self) -> Result<()> {
        if self.design_size.is_finite() && self.design_size.min_element() > 0.0 {
            return Ok(());
        }
        let cause = format!("the design size must be finite and above 0, not {}", self.design_size);
        Err(Error::Platform { cause })
    }

    /// The camera that shows the design area on a surface of this many pixels.
    pub(crate) fn screen_camera(&self, surface_size: UVec2) -> Camera {
        let camera = match self.scaling {
            Scaling::Fit => Camera::fit(self.design_size, surface_size),
            Scaling::Fill => Camera::fill(self.design_size, surface_size),
            Scaling::Expand => Camera::expand(self.design_size, surface_size),
            Scaling::Integer => Camera::integer(self.design_size, surface_size),
        };
        camera.snapped(self.is_snapped || self.scaling == Scaling::Integer)
    }
}
