//! Repeated timings.

use crate::Outcome;

/// Times in seconds.
#[derive(Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    pub fn push(&mut self, seconds: f64) {
        self.0.push(seconds);
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    pub fn worst(&self) -> f64 {
        self.quantile(1.0)
    }

    /// The time that this share of the samples does not pass.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let rank = (share * sorted.len() as f64).ceil() as usize;
        sorted[rank.saturating_sub(1)]
    }
}

/// Times two cases in turns, so that a change in the machine's load falls on both, and gives their medians.
pub fn alternate<T>(
    rounds: usize,
    cases: &mut [T; 2],
    mut time: impl FnMut(&mut T) -> Outcome<f64>,
) -> Outcome<[f64; 2]> {
    let mut samples: [Samples; 2] = Default::default();
    for _ in 0..rounds {
        for (case, samples) in cases.iter_mut().zip(&mut samples) {
            samples.push(time(case)?);
        }
    }
    Ok(samples.map(|samples| samples.median()))
}
