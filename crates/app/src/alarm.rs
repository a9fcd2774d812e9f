//! Lets any thread ask for a frame.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Wake;
use std::time::Duration;

use winit::event_loop::EventLoopProxy;

/// The requests for a frame that the loop has not seen yet.
#[derive(Debug, Default)]
pub(crate) struct Alarm(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    /// The shortest delay that was asked for.
    delay: Option<Duration>,
    /// A replay has no event loop to wake.
    event_loop: Option<EventLoopProxy<()>>,
}

impl Alarm {
    pub fn for_event_loop(event_loop: EventLoopProxy<()>) -> Self {
        Self(Mutex::new(State { delay: None, event_loop: Some(event_loop) }))
    }

    pub fn ring_after(&self, delay: Duration) {
        let mut state = self.lock();
        if state.delay.is_some_and(|shortest| shortest <= delay) {
            return;
        }
        state.delay = Some(delay);
        let event_loop = state.event_loop.clone();
        drop(state);
        if let Some(event_loop) = event_loop {
            // Sending fails only once the game has ended.
            _ = event_loop.send_event(());
        }
    }

    pub fn take(&self) -> Option<Duration> {
        self.lock().delay.take()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.ring_after(Duration::ZERO);
    }
}
