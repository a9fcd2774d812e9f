//! The values that an expression works with, and the ways in which it fails.

use std::rc::Rc;
use std::sync::Arc;

use spritekiln_movie::lottie::{Loop, Track};

use super::links::{Group, PropertyRef};

/// A message quotes no more than this many characters of an expression.
const QUOTED_LENGTH: usize = 40;

pub(super) type Outcome<T> = Result<T, Failure>;

/// Each holds the cause, as a warning gives it.
#[derive(Clone, Debug)]
pub(super) enum Failure {
    /// An error that After Effects would raise too, and that `catch` takes.
    Thrown(String),
    /// The expression may be right, but it is beyond this reader. No `catch` may hide that.
    Unknown(String),
}

impl Failure {
    pub fn uses(word: &str) -> Self {
        Self::Unknown(format!("it uses {}", quote(word)))
    }

    pub fn lacks(kind: &str, name: &str) -> Self {
        Self::Thrown(format!("the {kind} {} is not there", quote(name)))
    }

    pub fn into_cause(self) -> String {
        match self {
            Self::Thrown(cause) | Self::Unknown(cause) => cause,
        }
    }
}

fn quote(text: &str) -> String {
    format!("`{}`", String::from_iter(text.chars().take(QUOTED_LENGTH)))
}

#[derive(Clone)]
pub(super) enum Value<'j> {
    /// JavaScript's `null` too.
    Undefined,
    /// A truth value is 0 or 1.
    Number(f64),
    Text(Rc<str>),
    Vector(Rc<[f64]>),
    /// A keyframe, by its index from 0.
    Key(Track, usize),
    Math,
    /// A composition, a layer, or a group of properties.
    Group(Group<'j>),
    // These three stand for their values at the current time. They are sampled only where a number is needed, so that
    // a plain link or loop can be told from a formula.
    Property(PropertyRef<'j>),
    Track(Track),
    Loop(Arc<Loop>),
}

impl Value<'_> {
    pub fn of_numbers(numbers: &[f64]) -> Self {
        match numbers {
            [number] => Self::Number(*number),
            _ => Self::Vector(numbers.into()),
        }
    }

    pub fn of_truth(is_true: bool) -> Self {
        Self::Number(u8::from(is_true).into())
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::Undefined => false,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::Text(text) => !text.is_empty(),
            _ => true,
        }
    }

    pub fn number(&self) -> Outcome<f64> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Undefined => Ok(f64::NAN),
            _ => Err(not_a_number()),
        }
    }

    pub fn numbers(&self) -> Outcome<Vec<f64>> {
        match self {
            Self::Vector(numbers) => Ok(numbers.to_vec()),
            _ => Ok(vec![self.number()?]),
        }
    }

    /// How a name or a number reads as text.
    pub fn text(&self) -> Outcome<Rc<str>> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            _ => Ok(self.number()?.to_string().into()),
        }
    }
}

fn not_a_number() -> Failure {
    Failure::Unknown("it does arithmetic on something other than numbers".to_owned())
}
