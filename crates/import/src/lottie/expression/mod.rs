//! Works out the common expressions of After Effects on loading, so that playing needs none.
//!
//! An expression is read as a formula in a small part of JavaScript, which has no loops and no objects. A plain link or
//! loop shares the keyframes that it names. Any other formula is followed by a fitted curve.

mod arithmetic;
mod compositions;
mod evaluator;
mod functions;
mod links;
mod parser;
mod properties;
mod syntax;
mod tokens;
mod value;

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use serde_json::Value as Json;
use spritekiln_animate::internal::CurveBuilder;
use spritekiln_files::limits;
use spritekiln_movie::lottie::{MAX_COMPUTED_LEN, Property, Track, clamp_number};

pub(super) use self::compositions::Compositions;
use self::evaluator::Evaluator;
pub(super) use self::links::LayerRef;
use self::links::PropertyRef;
use self::syntax::Program;
use self::value::{Failure, Outcome, Value};

/// How far a curve may stray from its expression, in the property's own units. It is under one level of a colour.
const TOLERANCE: f32 = 1e-3;
/// A piece of a curve is exact at its thirds, so pieces of this many frames are exact at each whole frame.
const FRAMES_PER_PIECE: f64 = 3.0;
/// The steps that a piece of a curve or a span of a loop counts as, for the memory that it takes.
const STEPS_PER_SPAN: u64 = 32;

/// The work that is left for the expressions of one file, and what has been read for them.
pub(super) struct Expressions<'a> {
    compositions: Compositions<'a>,
    slots: &'a Json,
    steps_left: u64,
    /// These two are by the address of the JSON that they were read from.
    programs: HashMap<usize, Outcome<Rc<Program>>>,
    tracks: HashMap<usize, Track>,
    /// The numbers that one keyframe took from another.
    pub copied_numbers: usize,
}

impl<'a> Expressions<'a> {
    pub fn new(compositions: Compositions<'a>, slots: &'a Json, steps_left: u64) -> Self {
        let (programs, tracks) = Default::default();
        Self { compositions, slots, steps_left, programs, tracks, copied_numbers: 0 }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left
    }

    /// Works out a property of a layer that has an expression. The error says why it cannot be.
    pub fn resolve(&mut self, json: &Json, layer: LayerRef<'a>) -> Result<Property, String> {
        let times = self.compositions.times_of(layer);
        let mut evaluator = Evaluator::new(self);
        evaluator.resolve(PropertyRef { layer, json }, times).map_err(Failure::into_cause)
    }

    fn spend(&mut self, steps: u64) -> Outcome<()> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(past_the_limit)?;
        Ok(())
    }
}

fn past_the_limit() -> Failure {
    Failure::Unknown(format!(
        "the file's expressions are past the limit of {} steps",
        limits::EXPRESSION_STEPS
    ))
}

impl<'j> Evaluator<'_, '_, 'j> {
    fn resolve(&mut self, property: PropertyRef<'j>, times: Range<f64>) -> Outcome<Property> {
        let value = self.follow(property, times.start)?;
        if self.has_read_time {
            return self.fit(property, times);
        }
        // Whatever uses a property goes through its keyframes or its cycles, so each use counts.
        match value {
            Value::Track(track) => {
                self.spend(track.number_count() as u64)?;
                Ok(Property::Keyed(track))
            }
            Value::Loop(repeating) => {
                let spans = repeating.cycle_count(&times) * repeating.track.keyframes().len() as f64;
                self.spend((spans as u64).saturating_mul(STEPS_PER_SPAN))?;
                self.spend(repeating.track.number_count() as u64)?;
                Ok(Property::Looped(repeating, times))
            }
            _ => self.sample(property, times.start).map(Property::constant),
        }
    }

    fn sample(&mut self, property: PropertyRef<'j>, time: f64) -> Outcome<Vec<f64>> {
        let value = self.follow(property, time)?;
        let numbers = self.plain_at(value, time)?.numbers()?;
        if numbers.is_empty() || numbers.len() > MAX_COMPUTED_LEN || !numbers.iter().all(|n| n.is_finite()) {
            return Err(Failure::Unknown("its result is not a number, a point or a colour".to_owned()));
        }
        Ok(numbers.into_iter().map(clamp_number).collect())
    }

    fn fit(&mut self, property: PropertyRef<'j>, times: Range<f64>) -> Outcome<Property> {
        let start = times.start.floor();
        let piece_count = ((times.end - start) / FRAMES_PER_PIECE).floor().max(0.0) + 1.0;
        self.spend((piece_count as u64).saturating_mul(STEPS_PER_SPAN))?;

        let mut builder = CurveBuilder::default();
        let mut len = 0;
        for index in 0..piece_count as u64 {
            let from = start + index as f64 * FRAMES_PER_PIECE;
            let pieces_before = builder.piece_count();
            let mut failure = None;
            let mut function = |time: f64| {
                let mut channels = [0.0; MAX_COMPUTED_LEN];
                match self.sample(property, time) {
                    Ok(numbers) => {
                        len = len.max(numbers.len());
                        channels =
                            std::array::from_fn(|n| numbers.get(n).map_or(0.0, |number| *number as f32));
                    }
                    Err(cause) => failure = Some(cause),
                }
                channels
            };
            // The fit needs no limit of its own, since it halves a piece only a few times.
            builder.fit(
                from..from + FRAMES_PER_PIECE,
                [TOLERANCE; MAX_COMPUTED_LEN],
                usize::MAX,
                &mut function,
            );
            if let Some(cause) = failure {
                return Err(cause);
            }
            self.spend((builder.piece_count() - pieces_before) as u64 * STEPS_PER_SPAN)?;
        }
        Ok(Property::Computed(builder.finish(), len))
    }
}
