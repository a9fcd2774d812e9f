//! Values that change with time.
//!
//! Every kind is a list of numbers. A path is whether it is closed, then each vertex with its two tangents.

use std::borrow::Cow;

use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, Point, Vec2};
use serde_json::Value;

use super::contour::{ACCURACY, bounded};
use crate::animation::Reel;
use crate::json::list;

/// Exporters write both `true` and 1.
pub(super) fn is_set(value: &Value) -> bool {
    value == true || value.as_f64().is_some_and(|number| number != 0.0)
}

/// A number that stands for one of a few choices.
pub(super) fn choice(value: &Value) -> Option<i64> {
    value.as_f64().map(|number| number as i64)
}

/// Reads the parts of one layer, and names it in their warnings.
pub(super) struct Reader<'a> {
    pub element: String,
    pub slots: &'a Value,
    pub reel: &'a mut Reel,
    /// The numbers in all of the file's properties, counting each use of a slot.
    pub numbers: &'a mut usize,
}

impl Reader<'_> {
    pub fn warn(&mut self, cause: impl Into<String>) {
        self.reel.warn(&self.element, cause);
    }

    pub fn property(&mut self, source: &Value) -> Property {
        let slot = source["sid"].as_str().map(|id| &self.slots[id]["p"]).filter(|slot| slot.is_object());
        let source =
            slot.filter(|_| *self.numbers <= spritekiln_files::limits::JSON_VALUES).unwrap_or(source);
        if source["x"].is_string() {
            self.warn("an expression is not run, so its keyframes are used");
        }
        let value = if source.is_object() { &source["k"] } else { source };
        let mut keys: Vec<Key> = match list(value) {
            keys if keys.first().is_some_and(|key| key["t"].is_number()) => {
                keys.iter().map(Key::read).collect()
            }
            _ => vec![Key { value: numbers(value), ..Key::default() }],
        };
        // In old files a key has its own end, and the last has only a time.
        for next in 1..keys.len() {
            keys[next].time = keys[next].time.max(keys[next - 1].time);
            if keys[next].value.is_empty() {
                let before = &keys[next - 1];
                keys[next].value =
                    if before.end.is_empty() || before.holds { &before.value } else { &before.end }.clone();
                *self.numbers += keys[next].value.len();
            }
            if *self.numbers > spritekiln_files::limits::JSON_VALUES * 2 {
                keys.truncate(next);
                break;
            }
        }
        let longest = keys.iter().map(|key| key.value.len()).max().unwrap_or(0);
        *self.numbers += slot.map_or(0, |_| keys.len() * longest.max(1));
        Property { keys, longest }
    }
}

fn numbers(value: &Value) -> Vec<f64> {
    let path = list(value).first().unwrap_or(value);
    if !path["v"].is_array() {
        let number = |value: &Value| value.as_f64().map(|number| number.clamp(-1e9, 1e9));
        return number(value).into_iter().chain(list(value).iter().filter_map(number)).collect();
    }
    let vertices = (0..list(&path["v"]).len()).flat_map(|vertex| {
        ["v", "i", "o"]
            .map(|key| [0, 1].map(|axis| path[key][vertex][axis].as_f64().unwrap_or(0.0).clamp(-1e9, 1e9)))
    });
    [f64::from(is_set(&path["c"]))].into_iter().chain(vertices.flatten()).collect()
}

#[derive(Default)]
struct Key {
    time: f64,
    value: Vec<f64>,
    end: Vec<f64>,
    holds: bool,
    /// The two handles of the easing curve, for each dimension or once for all.
    easing: Vec<[Point; 2]>,
    /// For a position, the tangents of its path to the next key.
    bend: Option<[Vec2; 2]>,
}

fn pair(numbers: &[f64], default: f64) -> Vec2 {
    let x = numbers.first().copied().unwrap_or(default);
    Vec2::new(x, numbers.get(1).copied().unwrap_or(x))
}

impl Key {
    fn read(key: &Value) -> Self {
        let handles = |name: &str| {
            numbers(&key[name]["x"])
                .into_iter()
                .zip(numbers(&key[name]["y"]))
                .map(|(x, y)| Point::new(x.clamp(0.0, 1.0), y))
        };
        let bend = ["to", "ti"].map(|name| pair(&numbers(&key[name]), 0.0));
        Self {
            time: key["t"].as_f64().unwrap_or(0.0),
            value: numbers(&key["s"]),
            end: numbers(&key["e"]),
            holds: is_set(&key["h"]),
            easing: handles("o").zip(handles("i")).take(4).map(<[Point; 2]>::from).collect(),
            bend: (bend != [Vec2::ZERO; 2]).then_some(bend),
        }
    }
}

/// How far the value has gone when the time has gone this far.
fn eased([leaving, arriving]: [Point; 2], progress: f64) -> f64 {
    let curve = CubicBez::new(Point::ZERO, leaving, arriving, Point::new(1.0, 1.0));
    // Time only rises along the curve, so halving cannot fail where it is flat, as Newton's method can.
    let place = (2..26)
        .fold(0.5, |place, step| place + (progress - curve.eval(place).x).signum() / f64::from(1 << step));
    curve.eval(place).y
}

#[derive(Default)]
pub(super) struct Property {
    keys: Vec<Key>,
    longest: usize,
}

impl Property {
    /// The most numbers that it holds at any time.
    pub fn size(&self) -> u64 {
        self.longest as u64
    }

    /// Whether any key has a number that passes the test.
    pub fn ever(&self, test: impl Fn(f64) -> bool) -> bool {
        self.keys.iter().flat_map(|key| &key.value).any(|number| test(*number))
    }

    /// The time, or that of the first or last key if it lies outside them.
    pub fn nearest_change(&self, time: f64) -> f64 {
        self.keys
            .first()
            .zip(self.keys.last())
            .map_or(time, |(first, last)| time.max(first.time).min(last.time))
    }

    /// At most `most` numbers, and none if the file gives none.
    pub fn at(&self, time: f64, most: usize) -> Cow<'_, [f64]> {
        let next = self.keys.partition_point(|key| key.time <= time);
        let Some(key) = self.keys.get(next.saturating_sub(1)) else { return Cow::Borrowed(&[]) };
        let held = &key.value[..key.value.len().min(most)];
        let Some(next) = self.keys.get(next).filter(|_| time > key.time && !key.holds) else {
            return held.into();
        };
        let end = if key.end.is_empty() { &next.value } else { &key.end };
        if end.len() != key.value.len() {
            return held.into();
        }
        let progress = (time - key.time) / (next.time - key.time);
        let shares = Vec::from_iter(key.easing.iter().map(|handles| eased(*handles, progress)));
        let share = |position: usize| {
            shares.get(position).filter(|_| end.len() <= 4).or(shares.first()).copied().unwrap_or(progress)
        };
        if let Some([leaving, arriving]) = key.bend {
            let (from, to) = (pair(&key.value, 0.0).to_point(), pair(end, 0.0).to_point());
            let path = CubicBez::new(from, from + leaving, to + arriving, to);
            let (share, accuracy) = (share(0), ACCURACY * bounded(path.into()));
            let point = path.eval(path.inv_arclen(path.arclen(accuracy) * share.clamp(0.0, 1.0), accuracy));
            // An easing that overshoots goes on in a straight line.
            let beyond = (to - from) * (share - share.clamp(0.0, 1.0));
            return vec![point.x + beyond.x, point.y + beyond.y].into();
        }
        held.iter()
            .zip(end)
            .enumerate()
            .map(|(position, (from, to))| from + (to - from) * share(position))
            .collect()
    }

    pub fn number(&self, time: f64, default: f64) -> f64 {
        self.at(time, 1).first().copied().unwrap_or(default)
    }

    pub fn vector(&self, time: f64, default: f64) -> Vec2 {
        pair(&self.at(time, 2), default)
    }

    /// A percentage as a share from 0 to 1. It is 1 where the file gives none.
    pub fn share(&self, time: f64) -> f64 {
        (self.number(time, 100.0) / 100.0).clamp(0.0, 1.0)
    }
}
