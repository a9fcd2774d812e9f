//! A game as a type, for those that need more than one call in each frame.

use crate::{Commands, Frame};

/// A game that records wgpu commands of its own. [`App::run_game`](crate::App::run_game) runs it.
///
/// ```no_run
/// # use spritekiln::{app::{Commands, Game}, prelude::*, wgpu};
/// struct Flight {
///     sky: wgpu::RenderPipeline,
/// }
///
/// impl Game for Flight {
///     fn update(&mut self, frame: &mut Frame) {
///         frame.draw(Sprite::rect(Rect::new([10.0, 10.0], [80.0, 8.0])));
///     }
///
///     fn before_pass(&mut self, commands: &mut Commands) {
///         let mut pass = commands.begin_pass("sky");
///         pass.set_pipeline(&self.sky);
///         pass.draw(0..3, 0..1);
///     }
/// }
/// ```
pub trait Game {
    /// Plays one frame, as the closure of [`App::run`](crate::App::run) does.
    fn update(&mut self, frame: &mut Frame);

    /// Called before the first frame, and again whenever a lost device has been replaced. Make GPU objects here.
    fn device_opened(&mut self, _frame: &mut Frame) {}

    /// Records commands that run before the frame's sprites are drawn. What they draw on the target lies behind those,
    /// and a texture that they fill shows in this frame.
    fn before_pass(&mut self, _commands: &mut Commands) {}

    /// Records commands that run after the frame's sprites are drawn, and before the frame is shown.
    fn after_pass(&mut self, _commands: &mut Commands) {}
}

impl<G: Game + ?Sized> Game for &mut G {
    fn update(&mut self, frame: &mut Frame) {
        (**self).update(frame);
    }

    fn device_opened(&mut self, frame: &mut Frame) {
        (**self).device_opened(frame);
    }

    fn before_pass(&mut self, commands: &mut Commands) {
        (**self).before_pass(commands);
    }

    fn after_pass(&mut self, commands: &mut Commands) {
        (**self).after_pass(commands);
    }
}

/// A game that is only a closure.
pub(crate) struct ClosureGame<F>(pub F);

impl<F: FnMut(&mut Frame)> Game for ClosureGame<F> {
    fn update(&mut self, frame: &mut Frame) {
        (self.0)(frame);
    }
}
