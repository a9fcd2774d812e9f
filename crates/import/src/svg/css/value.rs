//! The component values of CSS: a tree of tokens that owns its text, and the way back to text.

use std::fmt;
use std::rc::Rc;

use cssparser::{ParseError, Parser, Token};

/// White space and comments are left out, since no value that we read depends on them.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Ident(Rc<str>),
    /// The name is in lower case. Bare parentheses are a function with no name.
    Function(Rc<str>, Vec<Value>),
    Url(Rc<str>),
    Quoted(Rc<str>),
    Hash(Rc<str>),
    Number(f32),
    /// 100% is 1.
    Percentage(f32),
    /// The unit is in lower case.
    Dimension(f32, Rc<str>),
    Delimiter(char),
}

impl Value {
    pub fn ident(&self) -> Option<&str> {
        match self {
            Self::Ident(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_keyword(&self, keyword: &str) -> bool {
        self.ident().is_some_and(|name| name.eq_ignore_ascii_case(keyword))
    }

    /// A measure of the work that it takes to copy the value and write it out.
    pub fn weight(&self) -> usize {
        const BYTES_PER_STEP: usize = 16;
        match self {
            Self::Function(name, arguments) => 1 + name.len() / BYTES_PER_STEP + weight(arguments),
            Self::Ident(text)
            | Self::Url(text)
            | Self::Quoted(text)
            | Self::Hash(text)
            | Self::Dimension(_, text) => 1 + text.len() / BYTES_PER_STEP,
            Self::Number(_) | Self::Percentage(_) | Self::Delimiter(_) => 1,
        }
    }
}

pub(super) fn weight(values: &[Value]) -> usize {
    values.iter().map(Value::weight).sum()
}

/// How many functions lie inside each other.
pub(super) fn nesting(values: &[Value]) -> usize {
    let depth = |value: &Value| match value {
        Value::Function(_, arguments) => 1 + nesting(arguments),
        _ => 0,
    };
    values.iter().map(depth).max().unwrap_or(0)
}

/// Whether any value, at any depth, passes the test.
pub(super) fn any(values: &[Value], test: &impl Fn(&Value) -> bool) -> bool {
    values
        .iter()
        .any(|value| test(value) || matches!(value, Value::Function(_, arguments) if any(arguments, test)))
}

pub(super) fn split_at_commas(values: &[Value]) -> Vec<&[Value]> {
    values.split(|value| *value == Value::Delimiter(',')).collect()
}

/// The keyword in lower case, if there is one and nothing else.
pub(super) fn lone_keyword(values: &[Value]) -> Option<String> {
    match values {
        [Value::Ident(name)] => Some(name.to_ascii_lowercase()),
        _ => None,
    }
}

pub(super) fn parse_text(text: &str) -> Option<Vec<Value>> {
    parse(&mut Parser::new(text)).ok()
}

/// Reads values to the end of the input. The parser limits how deeply they nest.
pub(super) fn parse(input: &mut Parser<'_>) -> Result<Vec<Value>, ParseError<()>> {
    let mut values = Vec::new();
    while let Ok(token) = input.next().cloned() {
        values.push(match token {
            Token::Ident(name) => Value::Ident(Rc::from(&*name)),
            Token::Function(name) => function(&name.to_ascii_lowercase(), input.parse_nested_block(parse)?),
            Token::ParenthesisBlock => function("", input.parse_nested_block(parse)?),
            Token::UnquotedUrl(url) => Value::Url(Rc::from(&*url)),
            Token::QuotedString(text) => Value::Quoted(Rc::from(&*text)),
            Token::Hash(text) | Token::IDHash(text) => Value::Hash(Rc::from(&*text)),
            Token::Number { value, .. } => Value::Number(value),
            Token::Percentage { unit_value, .. } => Value::Percentage(unit_value),
            Token::Dimension { value, unit, .. } => Value::Dimension(value, unit.to_ascii_lowercase().into()),
            Token::Comma => Value::Delimiter(','),
            Token::Colon => Value::Delimiter(':'),
            Token::Delim(letter) => Value::Delimiter(letter),
            _ => return Err(ParseError::unexpected_token()),
        });
    }
    Ok(values)
}

fn function(name: &str, arguments: Vec<Value>) -> Value {
    match (name, arguments.as_slice()) {
        ("url", [Value::Quoted(url)]) => Value::Url(url.clone()),
        _ => Value::Function(name.into(), arguments),
    }
}

pub(super) fn to_text(values: &[Value]) -> String {
    let mut text = String::new();
    for value in values {
        if !text.is_empty() && *value != Value::Delimiter(',') {
            text.push(' ');
        }
        text += &value.to_string();
    }
    text
}

/// usvg reads no escapes, so none are written.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ident(name) => write!(formatter, "{name}"),
            Self::Function(name, arguments) => write!(formatter, "{name}({})", to_text(arguments)),
            Self::Url(url) if url.contains(' ') => write!(formatter, "url('{url}')"),
            Self::Url(url) => write!(formatter, "url({url})"),
            Self::Quoted(text) if text.contains('\'') => write!(formatter, "\"{text}\""),
            Self::Quoted(text) => write!(formatter, "'{text}'"),
            Self::Hash(text) => write!(formatter, "#{text}"),
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Percentage(share) => write!(formatter, "{}%", share * 100.0),
            Self::Dimension(number, unit) => write!(formatter, "{number}{unit}"),
            Self::Delimiter(letter) => write!(formatter, "{letter}"),
        }
    }
}
