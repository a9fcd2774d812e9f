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

/// Makes the event loop, and runs the game in it.
pub(crate) fn run(app: App, library: Library, game: Box<dyn Game>) -> Result<()> {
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
