//! Runs a game in a window: the event loop, the device and its surface, and recovery from a lost device.

#[cfg(any(target_os = "android", test))]
mod activity_watch;
mod display;
mod game_window;
#[cfg(feature = "gamepad")]
mod gamepads;
mod health;
mod host;
mod recovery;
mod runner;

use spritekiln_core::{Error, Library, Result};
use spritekiln_render::internal::platform;
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

use self::runner::Runner;
use crate::alarm::Alarm;
use crate::app::SCREENSHOT_VARIABLE;
use crate::{App, Game};

/// Runs a game's start-up. In a browser, its error or its panic goes to the console and to the page.
///
/// A browser shows nothing of what `main` returns, and [`App::run`] reports only what happens once it is called.
///
/// ```no_run
/// # use spritekiln::prelude::*;
/// fn main() -> spritekiln::Result<()> {
///     spritekiln::app::report_errors(|| {
///         let mut library = Library::new();
///         library.add(svg::parse("<svg")?)?;
///         App::new("Hello", [800.0, 600.0]).run(library, |_| {})
///     })
/// }
/// ```
///
/// # Errors
/// Those of `start`.
pub fn report_errors(start: impl FnOnce() -> Result<()>) -> Result<()> {
    host::report_panics();
    start().inspect_err(host::report_error)
}

/// Makes the event loop, and runs the game in it.
pub(crate) fn run(app: App, library: Library, game: Box<dyn Game>) -> Result<()> {
    host::report_panics();
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "android")]
    {
        use winit::platform::android::EventLoopBuilderExtAndroid;
        let cause = "on Android, give App::android the activity that android_main gets".to_owned();
        builder.with_android_app(app.activity.clone().ok_or(Error::Platform { cause })?);
    }
    let event_loop = builder.build().map_err(explain_event_loop_error)?;
    let alarm = Alarm::for_event_loop(event_loop.create_proxy());
    host::run(event_loop, Runner::new(app, library, game, alarm))
}

fn explain_event_loop_error(error: EventLoopError) -> Error {
    if matches!(error, EventLoopError::RecreationAttempt) {
        return platform("a program can run only one App")(error);
    }
    let cause = format!(
        "there is no display to open a window on. To run without one, set {SCREENSHOT_VARIABLE}=out.png"
    );
    Error::Platform { cause }
}
