//! Decides when an atlas should be baked again.

use web_time::{Duration, Instant};

use crate::BakeOptions;

/// A new scale must last this long, so that dragging a window's edge costs one bake and not hundreds.
const SETTLE_TIME: Duration = Duration::from_millis(200);

/// A bake that was started, whether or not it succeeded.
#[derive(Clone, Copy, Debug)]
struct Attempt {
    library_revision: u64,
    options: BakeOptions,
}

#[derive(Clone, Copy, Debug)]
struct RequestedScale {
    /// Bits are compared, so that NaN can settle too, and be reported.
    bits: u32,
    since: Instant,
}

#[derive(Debug, Default)]
pub(crate) struct RebakePolicy {
    last_attempt: Option<Attempt>,
    requested_scale: Option<RequestedScale>,
}

impl RebakePolicy {
    pub fn note_attempt(&mut self, library_revision: u64, options: BakeOptions) {
        self.last_attempt = Some(Attempt { library_revision, options });
    }

    /// Whether the library has changed since the last attempt.
    pub fn is_behind(&self, library_revision: u64) -> bool {
        self.last_attempt.is_none_or(|attempt| attempt.library_revision != library_revision)
    }

    /// The options to start a bake with, if one is due.
    pub fn due(
        &mut self,
        library_revision: u64,
        options: BakeOptions,
        is_baking: bool,
        now: Instant,
    ) -> Option<BakeOptions> {
        let bits = options.scale.to_bits();
        let since = match self.requested_scale {
            Some(requested) if requested.bits == bits => requested.since,
            _ => now,
        };
        self.requested_scale = Some(RequestedScale { bits, since });

        let Some(last) = self.last_attempt else { return Some(options) };
        let has_settled = now - since >= SETTLE_TIME;
        let wanted = if has_settled { options } else { options.scale(last.options.scale) };
        // New art waits for a running bake, or art that changes in every frame would keep any from finishing.
        let has_new_art = self.is_behind(library_revision) && !is_baking;
        (wanted != last.options || has_new_art).then_some(wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn baked_at_1() -> (RebakePolicy, impl Fn(u64) -> Instant) {
        let start = Instant::now();
        let mut policy = RebakePolicy::default();
        policy.note_attempt(0, 1.0.into());
        (policy, move |millis| start + Duration::from_millis(millis))
    }

    #[test]
    fn a_scale_counts_only_once_it_has_lasted() {
        let (mut policy, at) = baked_at_1();
        for step in 1..50 {
            assert_eq!(policy.due(0, (1.0 + step as f32).into(), false, at(step * 100)), None);
        }
        assert_eq!(policy.due(0, 50.0.into(), false, at(5099)), None);
        assert_eq!(policy.due(0, 50.0.into(), true, at(5100)), Some(50.0.into()));
    }

    #[test]
    fn new_art_is_baked_at_once_at_the_present_scale_but_interrupts_nothing() {
        let (mut policy, at) = baked_at_1();
        assert_eq!(policy.due(1, 2.0.into(), true, at(0)), None);
        assert_eq!(policy.due(1, 2.0.into(), false, at(1)), Some(1.0.into()));
    }
}
