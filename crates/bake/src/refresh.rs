//! Decides when an atlas should be baked again.

use web_time::{Duration, Instant};

use crate::BakeOptions;

/// A new scale must last this long, so that dragging a window's edge costs one bake and not hundreds.
const SETTLE_TIME: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
pub(crate) struct Refresh {
    /// The library's revision and the options of the last bake that was tried, even if it failed.
    pub tried: Option<(u64, BakeOptions)>,
    /// The bits of the scale that is asked for, and since when.
    asked: Option<(u32, Instant)>,
}

impl Refresh {
    /// The options to start a bake with, if one is due.
    pub fn due(
        &mut self,
        revision: u64,
        options: BakeOptions,
        is_baking: bool,
        now: Instant,
    ) -> Option<BakeOptions> {
        self.asked.take_if(|(bits, _)| *bits != options.scale.to_bits());
        let (_, since) = *self.asked.get_or_insert((options.scale.to_bits(), now));
        let Some((tried_revision, tried)) = self.tried else { return Some(options) };
        let wanted = if now - since < SETTLE_TIME { options.scale(tried.scale) } else { options };
        // Art that changes every frame must not keep a bake from ever finishing.
        (wanted != tried || (revision != tried_revision && !is_baking)).then_some(wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn baked_at_1() -> (Refresh, impl Fn(u64) -> Instant) {
        let start = Instant::now();
        (Refresh { tried: Some((0, 1.0.into())), asked: None }, move |millis| {
            start + Duration::from_millis(millis)
        })
    }

    #[test]
    fn a_scale_counts_only_once_it_has_lasted() {
        let (mut refresh, at) = baked_at_1();
        for step in 1..50 {
            assert_eq!(refresh.due(0, (1.0 + step as f32).into(), false, at(step * 100)), None);
        }
        assert_eq!(refresh.due(0, 50.0.into(), false, at(5099)), None);
        assert_eq!(refresh.due(0, 50.0.into(), true, at(5100)), Some(50.0.into()));
    }

    #[test]
    fn new_art_is_baked_at_once_at_the_present_scale_but_interrupts_nothing() {
        let (mut refresh, at) = baked_at_1();
        assert_eq!(refresh.due(1, 2.0.into(), true, at(0)), None);
        assert_eq!(refresh.due(1, 2.0.into(), false, at(1)), Some(1.0.into()));
    }
}
