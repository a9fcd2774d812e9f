//! The functions whose results follow from their arguments alone: those of `Math`, and After Effects' own.

use std::f64::consts::{E, PI};

use super::arithmetic::operate;
use super::syntax::Operator;
use super::value::{Failure, Outcome, Value};

pub(super) fn math_constant(name: &str) -> Outcome<f64> {
    match name {
        "PI" => Ok(PI),
        "E" => Ok(E),
        _ => Err(Failure::uses(name)),
    }
}

pub(super) fn math_function(name: &str, arguments: &[Value<'_>]) -> Outcome<f64> {
    let numbers: Vec<f64> = arguments.iter().map(Value::number).collect::<Outcome<_>>()?;
    Ok(match (name, &numbers[..]) {
        ("abs", [x]) => x.abs(),
        ("acos", [x]) => x.acos(),
        ("asin", [x]) => x.asin(),
        ("atan", [x]) => x.atan(),
        ("atan2", [y, x]) => y.atan2(*x),
        ("ceil", [x]) => x.ceil(),
        ("cos", [x]) => x.cos(),
        ("exp", [x]) => x.exp(),
        ("floor", [x]) => x.floor(),
        ("log", [x]) => x.ln(),
        ("max", _) => numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        ("min", _) => numbers.iter().copied().fold(f64::INFINITY, f64::min),
        ("pow", [x, power]) => x.powf(*power),
        // JavaScript rounds every half upwards.
        ("round", [x]) => (x + 0.5).floor(),
        ("sin", [x]) => x.sin(),
        ("sqrt", [x]) => x.sqrt(),
        ("tan", [x]) => x.tan(),
        _ => return Err(Failure::uses(name)),
    })
}

/// Returns `None` if there is no such function.
pub(super) fn global_function<'j>(name: &str, arguments: &[Value<'j>]) -> Option<Outcome<Value<'j>>> {
    // The exporter turns operators into calls, since JavaScript's own do not take vectors.
    Some(match (name.trim_start_matches("$bm_"), arguments) {
        ("add" | "sum", [left, right]) => operate(Operator::Add, left, right),
        ("sub", [left, right]) => operate(Operator::Subtract, left, right),
        ("mul", [left, right]) => operate(Operator::Multiply, left, right),
        ("div", [left, right]) => operate(Operator::Divide, left, right),
        ("mod", [left, right]) => operate(Operator::Remainder, left, right),
        ("neg", [value]) => operate(Operator::Multiply, value, &Value::Number(-1.0)),
        ("degreesToRadians", [angle]) => angle.number().map(|angle| Value::Number(angle.to_radians())),
        ("radiansToDegrees", [angle]) => angle.number().map(|angle| Value::Number(angle.to_degrees())),
        ("length", [vector]) => length(vector),
        ("length", [from, to]) => operate(Operator::Subtract, to, from).and_then(|vector| length(&vector)),
        ("normalize", [vector]) => {
            length(vector).and_then(|length| operate(Operator::Divide, vector, &length))
        }
        ("clamp", [value, one, other]) => clamp(value, one, other),
        ("linear", _) => interpolate(arguments, |t| t),
        // These are the cubics that start or end at rest, and are straight at any other end.
        ("ease", _) => interpolate(arguments, |t| t * t * (3.0 - 2.0 * t)),
        ("easeIn", _) => interpolate(arguments, |t| t * t * (2.0 - t)),
        ("easeOut", _) => interpolate(arguments, |t| t * (1.0 + t - t * t)),
        _ => return None,
    })
}

pub(super) fn length<'j>(vector: &Value<'j>) -> Outcome<Value<'j>> {
    let squares: f64 = vector.numbers()?.iter().map(|part| part * part).sum();
    Ok(Value::Number(squares.sqrt()))
}

/// Clamps each part of a value. The two limits may come in either order.
fn clamp<'j>(value: &Value<'j>, one: &Value<'j>, other: &Value<'j>) -> Outcome<Value<'j>> {
    let mut parts = value.numbers()?;
    let limits = one.numbers()?.into_iter().zip(other.numbers()?);
    for (part, (one, other)) in parts.iter_mut().zip(limits) {
        *part = part.max(one.min(other)).min(one.max(other));
    }
    Ok(Value::of_numbers(&parts))
}

/// Goes from one value to another as the first argument goes through a range, which is 0 to 1 if none is given.
fn interpolate<'j>(arguments: &[Value<'j>], easing: fn(f64) -> f64) -> Outcome<Value<'j>> {
    let (t, [one, other], from, to) = match arguments {
        [t, from, to] => (t.number()?, [0.0, 1.0], from, to),
        [t, one, other, from, to] => (t.number()?, [one.number()?, other.number()?], from, to),
        _ => return Err(Failure::Thrown("an interpolation in it needs three or five arguments".to_owned())),
    };
    let low = one.min(other);
    let high = one.max(other);
    let progress = if t <= low { 0.0 } else { ((t - low) / (high - low)).min(1.0) };
    let change = operate(Operator::Subtract, to, from)?;
    operate(Operator::Add, from, &operate(Operator::Multiply, &change, &Value::Number(easing(progress)))?)
}
