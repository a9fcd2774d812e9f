//! Notices that Android is destroying the activity, which winit does not report.
//!
//! Java's main thread waits in `onDestroy` until the game's loop ends. So while the app is suspended, each event of the
//! activity's life sends that thread a probe, and one that goes unanswered means that it is waiting.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use web_time::{Duration, Instant};

/// Checks are counted, not timed, since Android may freeze the whole process between two of them.
const MAX_MISSED_CHECKS: u32 = 6;
/// All the checks together must end well within the 5 s after which Android calls an app hung.
const CHECK_INTERVAL: Duration = Duration::from_millis(250);

/// What Java's main thread is given to run.
pub(super) type Probe = Box<dyn FnOnce() + Send>;

#[derive(Debug, PartialEq)]
pub(super) enum Activity {
    Alive,
    UnknownUntil(Instant),
    Destroyed,
}

#[derive(Default)]
pub(super) struct ActivityWatch {
    is_probe_out: Arc<AtomicBool>,
    next_check: Option<Instant>,
    missed_checks: u32,
}

impl ActivityWatch {
    /// Call this each time that the suspended loop wakes.
    pub fn check(&mut self, now: Instant, send: impl FnOnce(Probe)) -> Activity {
        let is_check_due = self.next_check.is_some_and(|time| now >= time);
        if !self.is_probe_out.load(Ordering::Relaxed) {
            self.missed_checks = 0;
            if is_check_due {
                self.next_check = None;
                return Activity::Alive;
            }
            self.is_probe_out.store(true, Ordering::Relaxed);
            let is_probe_out = self.is_probe_out.clone();
            send(Box::new(move || is_probe_out.store(false, Ordering::Relaxed)));
        } else if is_check_due {
            self.missed_checks += 1;
        }
        if self.missed_checks >= MAX_MISSED_CHECKS {
            return Activity::Destroyed;
        }
        self.next_check = Some(now + CHECK_INTERVAL);
        Activity::UnknownUntil(now + CHECK_INTERVAL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Wakes once for an event, and then whenever the watch asks.
    fn verdict(watch: &mut ActivityWatch, start: Instant, is_java_free: bool) -> (Activity, Duration) {
        let mut now = start;
        loop {
            match watch.check(now, |probe| {
                if is_java_free {
                    probe()
                }
            }) {
                Activity::UnknownUntil(time) => now = time,
                verdict => return (verdict, now - start),
            }
        }
    }

    #[test]
    fn a_stop_lets_the_loop_sleep_and_a_destruction_much_later_ends_it() {
        let mut watch = ActivityWatch::default();
        let start = Instant::now();
        assert_eq!(verdict(&mut watch, start, true).0, Activity::Alive);
        let later = start + Duration::from_secs(600);
        assert_eq!(verdict(&mut watch, later, false), (Activity::Destroyed, Duration::from_millis(1500)));
    }

    #[test]
    fn a_frozen_process_is_not_taken_for_a_destroyed_activity() {
        let mut watch = ActivityWatch::default();
        let start = Instant::now();
        watch.check(start, drop);
        let thawed = start + Duration::from_secs(600);
        assert!(matches!(watch.check(thawed, drop), Activity::UnknownUntil(_)));
    }
}
