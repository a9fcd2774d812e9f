//! What an expression can ask of a property: its value at a time, its keyframes, its velocity and its loops.

use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value as Json;
use spritekiln_movie::lottie::{Loop, LoopKind, LoopSide, MAX_COMPUTED_LEN, Track};

use super::arithmetic::operate;
use super::evaluator::Evaluator;
use super::functions::length;
use super::links::PropertyRef;
use super::parser::parse;
use super::syntax::{Operator, Program};
use super::value::{Failure, Outcome, Value};
use crate::lottie::keyframes::read_track;
use crate::lottie::values::{is_set, slot_value};

/// A velocity is measured over this many frames, up to its time.
const VELOCITY_INTERVAL: f64 = 0.01;
/// The steps that interpolating between two keyframes counts as.
const STEPS_PER_SAMPLE: u64 = 48;
/// The steps that finding a property's keyframes and its expression counts as.
const STEPS_PER_LINK: u64 = 8;
/// A cycle of fewer frames than this is no loop.
const MIN_CYCLE: f64 = 1e-3;

fn address(json: &Json) -> usize {
    std::ptr::from_ref(json).addr()
}

impl<'j> Evaluator<'_, '_, 'j> {
    pub fn frame_rate(&self) -> f64 {
        self.file.compositions.frame_rate
    }

    /// The result of a property's expression, or else its keyframes. It is never another property.
    pub fn follow(&mut self, property: PropertyRef<'j>, time: f64) -> Outcome<Value<'j>> {
        self.spend(STEPS_PER_LINK + self.running.len() as u64)?;
        let json = slot_value(property.json, self.file.slots).unwrap_or(property.json);
        // An expression that reads its own property, directly or not, sees the keyframes.
        let is_running = self.running.iter().any(|running| address(running.json) == address(property.json));
        match &json["x"] {
            Json::String(_) if !is_running => {
                let program = self.program(&json["x"])?;
                self.running.push(property);
                let result = self.nested(|evaluator| match evaluator.run(&program, property, time)? {
                    Value::Property(linked) => evaluator.follow(linked, time),
                    value => Ok(value),
                });
                self.running.pop();
                result
            }
            Json::Object(_) if is_set(&json["s"]) => {
                self.split_position(PropertyRef { json, ..property }, time)
            }
            _ => self.track(property).map(Value::Track),
        }
    }

    /// Samples a property, a track or a loop. Any other value is plain already.
    pub fn plain_at(&mut self, value: Value<'j>, time: f64) -> Outcome<Value<'j>> {
        let (track, numbers) = match &value {
            Value::Property(property) => {
                let followed = self.follow(*property, time)?;
                return self.plain_at(followed, time);
            }
            Value::Track(track) => (track, track.first_numbers(time, MAX_COMPUTED_LEN)),
            Value::Loop(repeating) => (&repeating.track, repeating.first_numbers(time, MAX_COMPUTED_LEN)),
            _ => return Ok(value),
        };
        check_len(track)?;
        if track.keyframes().len() > 1 {
            self.has_read_time = true;
            self.spend(STEPS_PER_SAMPLE)?;
        }
        Ok(Value::of_numbers(&numbers))
    }

    pub fn property_attribute(
        &mut self,
        property: PropertyRef<'j>,
        name: &str,
        time: f64,
    ) -> Outcome<Value<'j>> {
        match name {
            "value" => self.follow(property, time),
            "numKeys" => Ok(Value::Number(key_count(&self.track(property)?) as f64)),
            "velocity" => self.velocity(property, time),
            "speed" => length(&self.velocity(property, time)?),
            _ => Err(Failure::uses(name)),
        }
    }

    pub fn property_method(
        &mut self,
        property: PropertyRef<'j>,
        name: &str,
        arguments: &[Value<'j>],
    ) -> Outcome<Value<'j>> {
        let frame_rate = self.frame_rate();
        let frames = |seconds: &Value<'j>| match seconds.number()? * frame_rate {
            frames if frames.is_finite() => Ok(frames),
            _ => Err(Failure::Thrown("a time in it is not a number".to_owned())),
        };
        match (name, arguments) {
            ("valueAtTime", [seconds]) => self.plain_at(Value::Property(property), frames(seconds)?),
            ("velocityAtTime", [seconds]) => self.velocity(property, frames(seconds)?),
            ("speedAtTime", [seconds]) => length(&self.velocity(property, frames(seconds)?)?),
            ("key", [number]) => key(self.track(property)?, number.number()?),
            ("nearestKey", [seconds]) => nearest_key(self.track(property)?, frames(seconds)?),
            ("loopIn" | "loop_in" | "loopInDuration", _) => {
                self.looped(property, LoopSide::In, name, arguments)
            }
            ("loopOut" | "loop_out" | "loopOutDuration", _) => {
                self.looped(property, LoopSide::Out, name, arguments)
            }
            _ => Err(Failure::uses(name)),
        }
    }

    pub fn key_attribute(&self, track: &Track, index: usize, name: &str) -> Outcome<Value<'j>> {
        let keyframe = &track.keyframes()[index];
        match name {
            "index" => Ok(Value::Number(index as f64 + 1.0)),
            "time" => Ok(Value::Number(keyframe.time / self.frame_rate())),
            "value" => check_len(track).map(|()| Value::of_numbers(&keyframe.value)),
            _ => Err(Failure::uses(name)),
        }
    }

    fn program(&mut self, source: &Json) -> Outcome<Rc<Program>> {
        if let Some(known) = self.file.programs.get(&address(source)) {
            return known.clone();
        }
        let text = source.as_str().unwrap_or_default();
        // Parsing counts for more than its time, since the tree is kept.
        self.spend(text.len() as u64 * STEPS_PER_LINK)?;
        let program = parse(text).map(Rc::new);
        self.file.programs.insert(address(source), program.clone());
        program
    }

    fn track(&mut self, property: PropertyRef<'j>) -> Outcome<Track> {
        let json = slot_value(property.json, self.file.slots).unwrap_or(property.json);
        let copied_numbers = &mut self.file.copied_numbers;
        let track = self.file.tracks.entry(address(json)).or_insert_with(|| read_track(json, copied_numbers));
        let track = track.clone();
        self.spend(STEPS_PER_LINK)?;
        Ok(track)
    }

    fn split_position(&mut self, position: PropertyRef<'j>, time: f64) -> Outcome<Value<'j>> {
        let mut parts = [0.0; 2];
        for (part, key) in parts.iter_mut().zip(["x", "y"]) {
            let property = Value::Property(PropertyRef { json: &position.json[key], ..position });
            *part = self.nested(|evaluator| evaluator.plain_at(property, time))?.number()?;
        }
        Ok(Value::of_numbers(&parts))
    }

    /// The change in one second.
    fn velocity(&mut self, property: PropertyRef<'j>, time: f64) -> Outcome<Value<'j>> {
        let before = self.plain_at(Value::Property(property), time - VELOCITY_INTERVAL)?;
        let now = self.plain_at(Value::Property(property), time)?;
        let change = operate(Operator::Subtract, &now, &before)?;
        operate(Operator::Multiply, &change, &Value::Number(self.frame_rate() / VELOCITY_INTERVAL))
    }

    /// The second argument limits what repeats, in keyframes or, for a `…Duration` function, in seconds.
    fn looped(
        &mut self,
        property: PropertyRef<'j>,
        side: LoopSide,
        name: &str,
        arguments: &[Value<'j>],
    ) -> Outcome<Value<'j>> {
        let kind = arguments.first().map_or(Ok(LoopKind::Cycle), loop_kind)?;
        let limit = arguments.get(1).map_or(Ok(0.0), Value::number)?;
        let track = self.track(property)?;
        let [first, .., last] = track.keyframes() else { return Ok(Value::Track(track)) };

        let mut cycle = first.time..last.time;
        let last_index = track.keyframes().len() - 1;
        let intervals = if limit >= 1.0 { last_index.min(limit as usize) } else { last_index };
        let frames = limit * self.frame_rate();
        let layer_time = |key: &str| property.layer.json[key].as_f64();
        match (side, name.ends_with("Duration")) {
            (LoopSide::In, false) => cycle.end = track.keyframes()[intervals].time,
            (LoopSide::Out, false) => cycle.start = track.keyframes()[last_index - intervals].time,
            (LoopSide::In, true) if limit > 0.0 => cycle.end = cycle.start + frames,
            (LoopSide::Out, true) if limit > 0.0 => cycle.start = cycle.end - frames,
            (LoopSide::In, true) => cycle.end = layer_time("op").unwrap_or(cycle.end),
            (LoopSide::Out, true) => cycle.start = layer_time("ip").unwrap_or(cycle.start),
        }
        if !(MIN_CYCLE..f64::MAX).contains(&(cycle.end - cycle.start)) {
            return Ok(Value::Track(track));
        }
        Ok(Value::Loop(Arc::new(Loop { track, side, kind, cycle })))
    }
}

fn check_len(track: &Track) -> Outcome<()> {
    if track.max_len() > MAX_COMPUTED_LEN {
        return Err(Failure::Unknown("it computes with a path or a gradient".to_owned()));
    }
    Ok(())
}

fn loop_kind(name: &Value<'_>) -> Outcome<LoopKind> {
    let name = name.text()?;
    let kinds = [
        ("cycle", LoopKind::Cycle),
        ("pingpong", LoopKind::PingPong),
        ("offset", LoopKind::Offset),
        ("continue", LoopKind::Continue),
    ];
    let found = kinds.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
    found.map(|(_, kind)| kind).ok_or_else(|| Failure::uses(&name))
}

/// The one keyframe of a static value is not the animator's, so it does not count.
fn key_count(track: &Track) -> usize {
    if track.keyframes().len() > 1 { track.keyframes().len() } else { 0 }
}

/// Expressions count keyframes from 1.
fn key<'j>(track: Track, number: f64) -> Outcome<Value<'j>> {
    if !(1.0..=key_count(&track) as f64).contains(&number) {
        return Err(Failure::lacks("keyframe", &number.to_string()));
    }
    Ok(Value::Key(track, number as usize - 1))
}

fn nearest_key<'j>(track: Track, time: f64) -> Outcome<Value<'j>> {
    let keyframes = track.keyframes();
    let passed = keyframes.partition_point(|keyframe| keyframe.time <= time);
    let is_next_nearer = match (passed.checked_sub(1), keyframes.get(passed)) {
        (Some(previous), Some(next)) => next.time - time < time - keyframes[previous].time,
        (previous, _) => previous.is_none(),
    };
    let number = if is_next_nearer { passed + 1 } else { passed };
    key(track, number as f64)
}
