//! Plays a game with no window.

mod keys;
mod pointers;
mod window;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2};
use image::RgbaImage;
use spritekiln_core::{Color, Library, Result};
use spritekiln_render::Headless;
use spritekiln_render::internal::{HeadlessExt, RendererExt};

use crate::input::RawEvent;
use crate::{App, Frame};

/// Every frame of a replay is this long, so that a script always gives the same frames.
const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// A game that runs with no window, on input that you script. The same script always gives the same frames.
///
/// ```
/// # use spritekiln::prelude::*;
/// let mut x = 0.0;
/// let mut game = App::new("Test", [100.0, 10.0]).replay(Library::new(), [100, 10], |frame| {
///     x += frame.input().direction().x;
///     frame.draw(Sprite::rect(Rect::new([x, 0.0], [1.0, 10.0])));
/// })?;
/// let picture = game.press(Key::ArrowRight).play(30)?.picture()?;
/// assert_eq!(picture.get_pixel(30, 5).0, [255; 4]);
/// # Ok::<(), spritekiln::Error>(())
/// ```
pub struct Replay<'a> {
    frame: Frame,
    background: Color,
    update: Box<dyn FnMut(&mut Frame) + 'a>,
    /// Where the script has put each finger, in physical pixels.
    fingers: HashMap<u64, Vec2>,
    /// The time since the last frame that was drawn.
    elapsed: Duration,
}

impl fmt::Debug for Replay<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Replay").field("seconds", &self.frame.seconds()).finish_non_exhaustive()
    }
}

impl App {
    /// Starts the game with no window, on a surface of `size` pixels. The web has no replays.
    ///
    /// # Errors
    /// There is no adapter, or the first bake fails.
    pub fn replay<'a>(
        &self,
        library: Library,
        size: impl Into<UVec2>,
        update: impl FnMut(&mut Frame) + 'a,
    ) -> Result<Replay<'a>> {
        self.check_design_size()?;
        let mut renderer = Headless::new()?.into_renderer();
        renderer.set_scripted_time(Duration::ZERO);
        let screen = self.screen_camera(size.into());
        // No limit of time has a say in what a replay bakes.
        let mut frame = Frame::new(
            library,
            renderer,
            screen,
            &self.clone().startup_bake_time(Duration::MAX),
            Arc::default(),
        )?;
        frame.has_scripted_time = true;
        Ok(Replay {
            frame,
            background: self.background,
            update: Box::new(update),
            fingers: HashMap::new(),
            elapsed: Duration::ZERO,
        })
    }
}

impl Replay<'_> {
    /// Plays this many frames of 1/60 s, or until the game exits. An app that draws [on demand](App::on_demand)
    /// sleeps through those that nothing has asked for.
    ///
    /// # Errors
    /// A bake fails, the device refuses an effect, or the game [fails](Frame::fail).
    pub fn play(&mut self, frames: u32) -> Result<&mut Self> {
        for _ in 0..frames {
            if self.frame.requests.exit {
                break;
            }
            self.elapsed += Duration::from_secs_f32(FRAME_SECONDS);
            if self.frame.time_to_redraw(self.elapsed) != Some(Duration::ZERO) {
                continue;
            }
            let elapsed = std::mem::take(&mut self.elapsed);
            self.frame.play(self.frame.screen(), elapsed, &mut self.update)?;
            self.frame.bake_now()?;
            self.frame.prepare()?;
            // wgpu holds on to each upload until the next submit, and a replay draws nothing by itself.
            self.frame.renderer().queue().submit([]);
        }
        Ok(self)
    }

    /// Whether the game has ended.
    pub fn has_exited(&self) -> bool {
        self.frame.requests.exit
    }

    /// The last frame, with its counters and its library.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// What the last frame showed, with all that is in sight baked at the size that it is drawn at.
    ///
    /// # Errors
    /// As for [`Headless::render`].
    pub fn picture(&mut self) -> Result<RgbaImage> {
        self.frame.render_to_image(self.background)
    }

    fn send(&mut self, event: RawEvent) -> &mut Self {
        self.frame.receive(event);
        self
    }
}
