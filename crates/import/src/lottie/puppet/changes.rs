//! When and why some art changes, going by its keyframes alone.

use std::ops::Range;

use spritekiln_movie::lottie::Property;

#[derive(Clone, Default)]
pub(super) struct Changes {
    /// In any order. A jump is an empty span.
    spans: Vec<Range<f64>>,
    pub reasons: Vec<&'static str>,
}

/// The times at which some art changes, merged and in order.
#[derive(Default)]
pub(super) struct Stages(Vec<Range<f64>>);

/// Art looks the same at all times that have the same stage.
#[derive(Hash)]
pub(super) enum Stage {
    /// It rests, after this many changes.
    Resting(usize),
    /// The bits of the time.
    Changing(u64),
}

impl Changes {
    pub fn of<'a>(properties: impl IntoIterator<Item = &'a Property>, reason: &'static str) -> Self {
        let mut changes = Self::default();
        changes.add(properties, reason);
        changes
    }

    pub fn add<'a>(&mut self, properties: impl IntoIterator<Item = &'a Property>, reason: &'static str) {
        let count = self.spans.len();
        self.spans.extend(properties.into_iter().flat_map(Property::changes));
        if self.spans.len() > count {
            self.add_reason(reason);
        }
    }

    pub fn add_reason(&mut self, reason: &'static str) {
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }

    pub fn join(&mut self, other: &Self) {
        self.spans.extend_from_slice(&other.spans);
        for reason in &other.reasons {
            self.add_reason(reason);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The steps that going through them counts as.
    pub fn step_count(&self) -> u64 {
        self.spans.len() as u64
    }

    /// The times at which a change starts or ends, in order.
    pub fn key_times(&self) -> Vec<f64> {
        let mut times: Vec<f64> = self.spans.iter().flat_map(|span| [span.start, span.end]).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        times
    }

    pub fn stages(&self) -> Stages {
        let mut spans = self.spans.clone();
        spans.sort_by(|a, b| a.start.total_cmp(&b.start));
        let mut merged: Vec<Range<f64>> = Vec::new();
        for span in spans {
            match merged.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => merged.push(span),
            }
        }
        Stages(merged)
    }
}

impl Stages {
    pub fn at(&self, time: f64) -> Stage {
        let finished = self.0.partition_point(|span| span.end <= time);
        match self.0.get(finished) {
            Some(span) if span.start <= time => Stage::Changing(time.to_bits()),
            _ => Stage::Resting(finished),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
