//! Values that change with time, as cubic pieces.
//!
//! Readers fit these to whatever easings and paths their formats have. So a pose costs the same for any of them.

use std::ops::Range;
use std::sync::Arc;

/// A fit stops halving at this many frames. A value that changes faster than it can follow then moves in steps.
const SHORTEST_PIECE: f64 = 1.0 / 32.0;
/// The end of a span is sampled this many frames early, since a value may jump there.
const BEFORE_END: f64 = 1e-6;
/// Where a fitted piece is compared with the truth. It is exact at 0, a third, two thirds and 1.
const CHECKED_SHARES: [f32; 5] = [0.5, 0.17, 0.83, 0.05, 0.95];
/// A value is allowed this share of its size as error too, since an `f32` cannot hold it closer.
const RELATIVE_TOLERANCE: f32 = 2e-6;

/// `N` numbers as a function of time. Cloning it is cheap.
#[derive(Clone, Debug)]
pub enum Curve<const N: usize> {
    /// They never change.
    Constant([f32; N]),
    /// They follow some pieces.
    Pieces {
        /// In order of time. The first also holds for all earlier times.
        pieces: Arc<[Piece<N>]>,
        /// The start of each but the first. They lie together, so that a search reads little memory.
        later_starts: Arc<[f64]>,
    },
}

/// A curve from one time until the next piece starts.
#[derive(Clone, Copy, Debug)]
pub struct Piece<const N: usize> {
    /// The time from which it holds.
    pub start: f64,
    /// The reciprocal of its length, or 0 if it holds its value.
    pub rate: f32,
    /// The terms of a polynomial in the share of the length that has passed, the constant first.
    pub terms: [[f32; N]; 4],
}

impl<const N: usize> Curve<N> {
    /// The value at a time.
    #[inline(always)]
    pub fn at(&self, time: f64) -> [f32; N] {
        match self {
            Self::Constant(value) => *value,
            Self::Pieces { pieces, later_starts } => {
                let piece = &pieces[later_starts.partition_point(|start| *start <= time)];
                piece.at_share((((time - piece.start) as f32) * piece.rate).clamp(0.0, 1.0))
            }
        }
    }

    /// The spans of time in which it may change. A jump is an empty span.
    pub fn changes(&self) -> Vec<Range<f64>> {
        let Self::Pieces { pieces, .. } = self else { return Vec::new() };
        let mut changes = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            if !piece.is_held() {
                let own_end = piece.start + f64::from(piece.rate).recip();
                changes.push(piece.start..pieces.get(index + 1).map_or(own_end, |next| next.start));
            } else if index > 0 {
                changes.push(piece.start..piece.start);
            }
        }
        changes
    }
}

impl<const N: usize> Piece<N> {
    fn held(start: f64, value: [f32; N]) -> Self {
        Self { start, rate: 0.0, terms: [value, [0.0; N], [0.0; N], [0.0; N]] }
    }

    /// The cubic through four values that are evenly spaced over a span.
    fn through(span: &Range<f64>, [a, b, c, d]: [[f32; N]; 4]) -> Self {
        // Differences from the first value keep a large value that hardly moves from drowning in rounding error.
        let term = |weights: [f32; 3]| {
            std::array::from_fn(|n| {
                weights[0] * (b[n] - a[n]) + weights[1] * (c[n] - a[n]) + weights[2] * (d[n] - a[n])
            })
        };
        let terms = [a, term([9.0, -4.5, 1.0]), term([-22.5, 18.0, -4.5]), term([13.5, -13.5, 4.5])];
        Self { start: span.start, rate: (span.end - span.start).recip() as f32, terms }
    }

    #[inline]
    fn at_share(&self, share: f32) -> [f32; N] {
        let [a, b, c, d] = &self.terms;
        std::array::from_fn(|n| a[n] + share * (b[n] + share * (c[n] + share * d[n])))
    }

    fn is_held(&self) -> bool {
        self.terms[1..] == [[0.0; N]; 3]
    }
}

/// Makes a curve, in order of time.
#[derive(Debug, Default)]
pub struct CurveBuilder<const N: usize> {
    pieces: Vec<Piece<N>>,
}

impl<const N: usize> CurveBuilder<N> {
    /// The number of pieces so far.
    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// Holds a value from a time on.
    pub fn hold(&mut self, time: f64, value: [f32; N]) {
        self.push(Piece::held(time, value));
    }

    /// Goes from one value to another in a straight line.
    pub fn line(&mut self, span: Range<f64>, from: [f32; N], to: [f32; N]) {
        let change = std::array::from_fn(|n| to[n] - from[n]);
        let rate = (span.end - span.start).recip() as f32;
        self.push(Piece { start: span.start, rate, terms: [from, change, [0.0; N], [0.0; N]] });
    }

    /// Follows a function over a span, to within a tolerance for each number. It gives up at `max_pieces`, and then
    /// returns `false`.
    pub fn fit(
        &mut self,
        span: Range<f64>,
        tolerances: [f32; N],
        max_pieces: usize,
        function: &mut impl FnMut(f64) -> [f32; N],
    ) -> bool {
        // The span that comes first in time is last here.
        let mut spans = vec![span];
        while let Some(span) = spans.pop() {
            if self.pieces.len() >= max_pieces {
                return false;
            }
            let length = span.end - span.start;
            let mut sample =
                |share: f64| function(span.start + (length * share).min(length - BEFORE_END).max(0.0));
            let values = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(&mut sample);
            let piece = Piece::through(&span, values);
            let is_near = |share: f32| are_near(piece.at_share(share), sample(share.into()), tolerances);
            if length > BEFORE_END && CHECKED_SHARES.into_iter().all(is_near) {
                self.push(piece);
            } else if let Some(middle) = middle_of(&span) {
                spans.extend([middle..span.end, span.start..middle]);
            } else {
                self.hold(span.start, values[0]);
            }
        }
        true
    }

    fn push(&mut self, piece: Piece<N>) {
        let repeats = |last: &Piece<N>| last.is_held() && piece.is_held() && last.terms == piece.terms;
        if !self.pieces.last().is_some_and(repeats) {
            self.pieces.push(piece);
        }
    }

    /// The curve. With no pieces, it is all zeros.
    pub fn finish(self) -> Curve<N> {
        match self.pieces[..] {
            [] => Curve::Constant([0.0; N]),
            [only] if only.is_held() => Curve::Constant(only.terms[0]),
            [_, ref later @ ..] => {
                let later_starts = later.iter().map(|piece| piece.start).collect();
                Curve::Pieces { pieces: self.pieces.into(), later_starts }
            }
        }
    }
}

// Inlined into `fit` in a release build on x86-64, Rust 1.95 reads `truth` with an aligned load from a place that is not
// aligned, and the program crashes. `scripts/release-check` tries that with `tests/scenes/eased.json`.
#[inline(never)]
fn are_near<const N: usize>(fitted: [f32; N], truth: [f32; N], tolerances: [f32; N]) -> bool {
    (0..N).all(|n| (fitted[n] - truth[n]).abs() <= tolerances[n] + truth[n].abs() * RELATIVE_TOLERANCE)
}

/// Where to halve a span, unless it is too short. A piece is exact at its start, so whole frames are preferred.
fn middle_of(span: &Range<f64>) -> Option<f64> {
    let middle = span.start.midpoint(span.end);
    let is_inside = |time: &f64| span.start < *time && *time < span.end;
    let is_long = span.end - span.start > SHORTEST_PIECE;
    Some(middle.round()).filter(is_inside).or(Some(middle).filter(|middle| is_long && is_inside(middle)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_is_within_its_tolerance_at_any_time_and_holds_its_ends() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let (size, speed, end) = (random.f64() * 500.0, random.f64() * 0.5, 1.0 + random.f64() * 60.0);
            let mut function = |time: f64| [(size * (time * speed).sin()) as f32, (time * time) as f32];
            let mut builder = CurveBuilder::default();
            assert!(builder.fit(0.0..end, [0.01; 2], 1000, &mut function));
            let curve = builder.finish();
            for time in (0..200).map(|_| random.f64() * (end + 20.0) - 10.0) {
                assert!(are_near(curve.at(time), function(time.clamp(0.0, end)), [0.02; 2]), "{time}");
            }
        }
    }

    #[test]
    fn a_line_is_one_piece_and_noise_is_given_up_on() {
        let mut builder = CurveBuilder::default();
        assert!(builder.fit(0.0..1000.0, [1e-3], 10, &mut |time| [time as f32 * 0.1]));
        assert_eq!(builder.piece_count(), 1);
        let mut random = fastrand::Rng::with_seed(1);
        assert!(!builder.fit(1000.0..1e9, [1e-3], 100, &mut |_| [random.f32()]));
    }
}
