//! Tells which of a game's calls ask for something new.

use std::sync::Arc;
use std::time::Duration;

use spritekiln_atlas::internal::REST_TIME;
use spritekiln_core::Library;
use spritekiln_core::internal::LibrarySnapshot;

use crate::BakeOptions;

#[derive(Clone, Copy, Debug)]
struct RequestedScale {
    /// Bits are compared, so that NaN can last too, and be reported.
    bits: u32,
    since: Duration,
}

/// What the atlas was asked to follow, whether or not it could.
#[derive(Debug)]
struct Attempt {
    library: Arc<LibrarySnapshot>,
    options: BakeOptions,
}

#[derive(Debug, Default)]
pub(super) struct Requests {
    in_use: Option<BakeOptions>,
    attempt: Option<Attempt>,
    requested_scale: Option<RequestedScale>,
}

impl Requests {
    pub fn in_use(&self) -> BakeOptions {
        self.in_use.unwrap_or_default()
    }

    pub fn attempted_library(&self) -> Option<&Arc<LibrarySnapshot>> {
        self.attempt.as_ref().map(|attempt| &attempt.library)
    }

    /// The options, with the last scale in place of one that has not lasted yet.
    pub fn with_lasting_scale(&mut self, options: BakeOptions, now: Duration) -> BakeOptions {
        let bits = options.scale.to_bits();
        let since = self
            .requested_scale
            .filter(|requested| requested.bits == bits)
            .map_or(now, |requested| requested.since);
        self.requested_scale = Some(RequestedScale { bits, since });
        let last = self.attempt.as_ref().map(|attempt| attempt.options).or(self.in_use);
        match last {
            Some(last) if now < since + REST_TIME => options.scale(last.scale),
            _ => options,
        }
    }

    pub fn is_new(&self, library: &Library, options: BakeOptions) -> bool {
        self.attempt.as_ref().is_none_or(|attempt| {
            let has_same_scale = attempt.options.scale.to_bits() == options.scale.to_bits();
            !attempt.library.is_of(library)
                || !has_same_scale
                || attempt.options.scale(1.0) != options.scale(1.0)
        })
    }

    pub fn note_attempt(&mut self, library: &Arc<LibrarySnapshot>, options: BakeOptions) {
        self.attempt = Some(Attempt { library: library.clone(), options });
    }

    /// Returns whether the options differ from those that were in use.
    pub fn note_following(&mut self, options: BakeOptions) -> bool {
        self.in_use.replace(options) != Some(options)
    }

    pub fn note_whole_bake(&mut self, options: BakeOptions) {
        self.in_use = Some(options);
        self.attempt = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_counts_only_once_it_has_lasted() {
        let mut requests = Requests::default();
        let mut scale_at = |scale: f32, millis| {
            let options = requests.with_lasting_scale(scale.into(), Duration::from_millis(millis));
            requests.note_following(options);
            options.scale
        };
        for step in 0..50 {
            assert_eq!(scale_at(1.0 + step as f32, step * 100), 1.0);
        }
        assert_eq!([scale_at(50.0, 5099), scale_at(50.0, 5100)], [1.0, 50.0]);
    }

    #[test]
    fn a_request_is_new_once_even_if_its_scale_is_not_a_number() {
        let (mut requests, mut library) = (Requests::default(), Library::new());
        requests.note_attempt(&Arc::new(LibrarySnapshot::of(&library)), f32::NAN.into());
        assert!(!requests.is_new(&library, f32::NAN.into()) && requests.is_new(&library, 1.0.into()));
        library.group("level").unload();
        assert!(requests.is_new(&library, f32::NAN.into()));
    }
}
