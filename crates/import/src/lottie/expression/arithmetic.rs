//! Operators, on numbers and vectors.

use super::syntax::Operator;
use super::value::{Failure, Outcome, Value};

/// Texts are joined only to make the name of a layer or an effect, so they need be no longer than this.
const MAX_TEXT_BYTES: usize = 1024;

pub(super) fn operate<'j>(operator: Operator, left: &Value<'j>, right: &Value<'j>) -> Outcome<Value<'j>> {
    match (operator, left, right) {
        (_, Value::Number(left), Value::Number(right)) => {
            Ok(Value::Number(on_numbers(operator, *left, *right)))
        }
        (Operator::Equal, ..) => are_equal(left, right).map(Value::of_truth),
        (Operator::NotEqual, ..) => are_equal(left, right).map(|are_equal| Value::of_truth(!are_equal)),
        (Operator::Add, Value::Text(_), _) | (Operator::Add, _, Value::Text(_)) => join(left, right),
        (Operator::Add | Operator::Subtract, ..) => {
            // The shorter side counts as padded with zeros, so a number adds to a vector's first part alone.
            let [left, right] = [left.numbers()?, right.numbers()?];
            let part = |numbers: &[f64], index: usize| numbers.get(index).copied().unwrap_or(0.0);
            let indices = 0..left.len().max(right.len());
            let parts = indices.map(|index| on_numbers(operator, part(&left, index), part(&right, index)));
            Ok(Value::of_numbers(&Vec::from_iter(parts)))
        }
        (Operator::Multiply | Operator::Divide, Value::Vector(parts), _) => {
            let factor = right.number()?;
            Ok(Value::Vector(parts.iter().map(|part| on_numbers(operator, *part, factor)).collect()))
        }
        (Operator::Multiply, _, Value::Vector(_)) => operate(operator, right, left),
        _ => Ok(Value::Number(on_numbers(operator, left.number()?, right.number()?))),
    }
}

fn on_numbers(operator: Operator, left: f64, right: f64) -> f64 {
    let truth = |is_true: bool| f64::from(u8::from(is_true));
    match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        Operator::Remainder => left % right,
        Operator::Equal => truth(left == right),
        Operator::NotEqual => truth(left != right),
        Operator::Less => truth(left < right),
        Operator::LessOrEqual => truth(left <= right),
        Operator::Greater => truth(left > right),
        Operator::GreaterOrEqual => truth(left >= right),
    }
}

pub(super) fn are_equal(left: &Value<'_>, right: &Value<'_>) -> Outcome<bool> {
    match (left, right) {
        (Value::Undefined, other) | (other, Value::Undefined) => Ok(matches!(other, Value::Undefined)),
        (Value::Text(_), _) | (_, Value::Text(_)) => Ok(left.text()? == right.text()?),
        _ => Ok(left.number()? == right.number()?),
    }
}

fn join<'j>(left: &Value<'j>, right: &Value<'j>) -> Outcome<Value<'j>> {
    let [left, right] = [left.text()?, right.text()?];
    if left.len() + right.len() > MAX_TEXT_BYTES {
        return Err(Failure::Unknown(format!("a text in it is past the limit of {MAX_TEXT_BYTES} bytes")));
    }
    Ok(Value::Text(format!("{left}{right}").into()))
}
