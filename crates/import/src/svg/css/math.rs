//! Evaluates numbers, lengths and angles, with their units and `calc()`.

use std::f32::consts::{E, PI};

use super::value::{Value, split_at_commas};
use crate::svg::font_size::DEFAULT_FONT_SIZE;

const PIXELS_PER_INCH: f32 = 96.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number,
    /// In pixels.
    Length,
    /// In degrees.
    Angle,
}

#[derive(Clone, Copy)]
pub(super) struct Quantity {
    pub amount: f32,
    pub kind: Kind,
}

impl Quantity {
    pub fn number(amount: f32) -> Self {
        Self { amount, kind: Kind::Number }
    }

    fn with_amount(self, amount: f32) -> Self {
        Self { amount, ..self }
    }
}

/// What relative units are measured against.
#[derive(Clone, Copy)]
pub(super) struct Calculator<'a> {
    pub font_size: f32,
    pub root_font_size: f32,
    /// What 100% is.
    pub whole: Quantity,
    /// The channels that a relative colour may name.
    pub channels: &'a [(&'a str, f32)],
}

impl Default for Calculator<'_> {
    fn default() -> Self {
        Self {
            font_size: DEFAULT_FONT_SIZE,
            root_font_size: DEFAULT_FONT_SIZE,
            whole: Quantity::number(1.0),
            channels: &[],
        }
    }
}

impl Calculator<'_> {
    pub fn number(self, value: &Value, whole: f32) -> Option<f32> {
        self.amount(value, Quantity::number(whole))
    }

    /// A bare number counts as pixels, as it does in SVG.
    pub fn length(self, value: &Value, whole: f32) -> Option<f32> {
        self.amount(value, Quantity { amount: whole, kind: Kind::Length })
    }

    /// A bare number counts as degrees, and 100% is one turn.
    pub fn degrees(self, value: &Value) -> Option<f32> {
        self.amount(value, Quantity { amount: 360.0, kind: Kind::Angle })
    }

    fn amount(self, value: &Value, whole: Quantity) -> Option<f32> {
        let Quantity { amount, kind } = Self { whole, ..self }.evaluate(value)?;
        let has_right_kind = kind == whole.kind || kind == Kind::Number;
        (has_right_kind && amount.is_finite()).then_some(amount)
    }

    fn evaluate(self, value: &Value) -> Option<Quantity> {
        match value {
            Value::Number(number) => Some(Quantity::number(*number)),
            Value::Percentage(share) => Some(self.whole.with_amount(self.whole.amount * share)),
            Value::Dimension(number, unit) => self.unit(unit).map(|one| one.with_amount(one.amount * number)),
            Value::Ident(_) => {
                let mut known = self.channels.iter().chain(&[("pi", PI), ("e", E)]);
                known.find(|(name, _)| value.is_keyword(name)).map(|&(_, amount)| Quantity::number(amount))
            }
            Value::Function(name, arguments) => {
                let arguments = split_at_commas(arguments).into_iter().map(|argument| self.sum(argument));
                apply_function(name, &arguments.collect::<Option<Vec<_>>>()?)
            }
            _ => None,
        }
    }

    fn unit(self, unit: &str) -> Option<Quantity> {
        let (amount, kind) = match unit {
            "px" => (1.0, Kind::Length),
            "in" => (PIXELS_PER_INCH, Kind::Length),
            "cm" => (PIXELS_PER_INCH / 2.54, Kind::Length),
            "mm" => (PIXELS_PER_INCH / 25.4, Kind::Length),
            "q" => (PIXELS_PER_INCH / 101.6, Kind::Length),
            "pt" => (PIXELS_PER_INCH / 72.0, Kind::Length),
            "pc" => (PIXELS_PER_INCH / 6.0, Kind::Length),
            "em" => (self.font_size, Kind::Length),
            // Half an em is what CSS asks for where the font cannot be measured.
            "ex" => (self.font_size / 2.0, Kind::Length),
            "rem" => (self.root_font_size, Kind::Length),
            "deg" => (1.0, Kind::Angle),
            "grad" => (0.9, Kind::Angle),
            "rad" => (180.0 / PI, Kind::Angle),
            "turn" => (360.0, Kind::Angle),
            _ => return None,
        };
        Some(Quantity { amount, kind })
    }

    fn sum(self, values: &[Value]) -> Option<Quantity> {
        let is_sign = |value: &Value| matches!(value, Value::Delimiter('+' | '-'));
        let mut terms = values.split(is_sign);
        let mut total = self.product(terms.next()?)?;
        for (sign, term) in values.iter().filter(|value| is_sign(value)).zip(terms) {
            let term = self.product(term)?;
            // SVG lets a bare number stand for a length.
            if total.kind == Kind::Number {
                total.kind = term.kind;
            } else if term.kind != total.kind && term.kind != Kind::Number {
                return None;
            }
            total.amount += if *sign == Value::Delimiter('-') { -term.amount } else { term.amount };
        }
        Some(total)
    }

    fn product(self, values: &[Value]) -> Option<Quantity> {
        let (first, rest) = values.split_first()?;
        let mut total = self.evaluate(first)?;
        for pair in rest.chunks(2) {
            let [Value::Delimiter(operator), factor] = pair else { return None };
            let factor = self.evaluate(factor)?;
            total = match (operator, total.kind, factor.kind) {
                ('*', _, Kind::Number) => total.with_amount(total.amount * factor.amount),
                ('*', Kind::Number, _) => factor.with_amount(total.amount * factor.amount),
                ('/', _, Kind::Number) => total.with_amount(total.amount / factor.amount),
                ('/', left, right) if left == right => Quantity::number(total.amount / factor.amount),
                _ => return None,
            };
        }
        Some(total)
    }
}

fn apply_function(name: &str, arguments: &[Quantity]) -> Option<Quantity> {
    let first = *arguments.first()?;
    let amounts: Vec<f32> = arguments.iter().map(|argument| argument.amount).collect();
    let radians = if first.kind == Kind::Angle { first.amount.to_radians() } else { first.amount };
    Some(match (name, amounts.as_slice()) {
        ("" | "calc", [_]) => first,
        ("min", _) => first.with_amount(amounts.iter().copied().fold(first.amount, f32::min)),
        ("max", _) => first.with_amount(amounts.iter().copied().fold(first.amount, f32::max)),
        ("clamp", [low, middle, high]) => first.with_amount(middle.min(*high).max(*low)),
        ("abs", [amount]) => first.with_amount(amount.abs()),
        ("sqrt", [amount]) => Quantity::number(amount.sqrt()),
        ("pow", [base, exponent]) => Quantity::number(base.powf(*exponent)),
        ("sin", [_]) => Quantity::number(radians.sin()),
        ("cos", [_]) => Quantity::number(radians.cos()),
        ("tan", [_]) => Quantity::number(radians.tan()),
        _ => return None,
    })
}
