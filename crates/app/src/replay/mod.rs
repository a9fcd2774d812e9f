//! Plays a game with no window.

mod drawing;
mod gamepads;
mod keys;
mod pointers;
mod window;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2};
use spritekiln_core::{Library, Result};
use spritekiln_render::internal::RendererExt;

use self::drawing::{Drawing, open_renderer};
use crate::game::ClosureGame;
use crate::input::RawEvent;
use crate::{App, Frame, Game};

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
    app: App,
    frame: Frame,
    game: Box<dyn Game + 'a>,
    drawing: Drawing,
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
        self.start_replay(library, size.into(), Box::new(ClosureGame(update)), false)
    }

    /// The same for a [`Game`], or a `&mut` to one. Each frame is drawn, with the game's own commands.
    ///
    /// # Errors
    /// As for [`replay`](Self::replay).
    pub fn replay_game<'a>(
        &self,
        library: Library,
        size: impl Into<UVec2>,
        game: impl Game + 'a,
    ) -> Result<Replay<'a>> {
        self.start_replay(library, size.into(), Box::new(game), true)
    }

    pub(crate) fn start_replay<'a>(
        &self,
        library: Library,
        size: UVec2,
        mut game: Box<dyn Game + 'a>,
        has_commands: bool,
    ) -> Result<Replay<'a>> {
        self.check_design_size()?;
        // No limit of time has a say in what a replay bakes.
        let app = self.clone().startup_bake_time(Duration::MAX);
        let mut renderer = open_renderer(&app)?;
        renderer.set_scripted_time(Duration::ZERO);
        let screen = app.screen_camera(size);
        let mut frame = Frame::new(library, renderer, screen, &app, Arc::default())?;
        frame.has_scripted_time = true;
        // A window opens with a logical pixel for each design unit.
        frame.scale_factor = screen.pixels_per_unit();
        frame.announce_device(&mut *game)?;
        let drawing = if has_commands { Drawing::EachFrame(None) } else { Drawing::WhenAsked };
        Ok(Replay { app, frame, game, drawing, fingers: HashMap::new(), elapsed: Duration::ZERO })
    }
}

impl Replay<'_> {
    /// The title that the game's window would have.
    pub fn title(&self) -> &str {
        self.frame.requests.title.as_deref().unwrap_or(&self.app.title)
    }

    /// Sets the physical pixels to a logical one, as on a phone. At first a logical pixel is a design unit.
    /// A factor that is not a positive number changes nothing.
    pub fn set_scale_factor(&mut self, factor: f32) -> &mut Self {
        if factor.is_normal() && factor > 0.0 {
            self.frame.scale_factor = factor;
        }
        self
    }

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
            self.frame.play(self.frame.screen(), elapsed, &mut *self.game)?;
            self.frame.is_cursor_captured = self.frame.wants_cursor_captured();
            self.finish_frame()?;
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

    fn send(&mut self, event: RawEvent) -> &mut Self {
        self.frame.receive(event);
        self
    }
}
