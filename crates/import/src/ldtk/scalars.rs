//! The numbers, names and colours of a project, which are checked as they are parsed.

use std::fmt;
use std::ops::Deref;

use glam::{IVec2, Vec2};
use serde::Deserialize;
use spritekiln_core::Color;
use spritekiln_files::limits;

/// A number that is small enough to add to others.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Float(pub f32);

impl Float {
    pub fn one() -> Self {
        Self(1.0)
    }

    pub fn pair([x, y]: [Self; 2]) -> Vec2 {
        Vec2::new(x.0, y.0)
    }

    /// The number as a share, from 0 to 1.
    pub fn fraction(self) -> f32 {
        self.0.clamp(0.0, 1.0)
    }
}

impl TryFrom<f64> for Float {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.abs() > f64::from(limits::SHEET_NUMBER) {
            return Err(format!("the number {number:?} is past the limit of {}", limits::SHEET_NUMBER));
        }
        Ok(Self(number as f32))
    }
}

/// A whole [`Float`]. Some tools that rewrite JSON give it a decimal point.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq, Hash)]
#[serde(try_from = "f64")]
pub(super) struct Int(pub i32);

impl Int {
    pub fn pair([x, y]: [Self; 2]) -> IVec2 {
        IVec2::new(x.0, y.0)
    }
}

impl TryFrom<f64> for Int {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        Float::try_from(number)?;
        let whole = number as i32;
        if f64::from(whole) != number {
            return Err(format!("{number:?} is not a whole number"));
        }
        Ok(Self(whole))
    }
}

/// The side of a grid's cells.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Int")]
pub(super) struct GridSize(pub i32);

impl TryFrom<Int> for GridSize {
    type Error = String;

    fn try_from(Int(side): Int) -> Result<Self, String> {
        if side > 0 { Ok(Self(side)) } else { Err(format!("a grid's size must be above 0, and not {side}")) }
    }
}

/// An identifier or a path. It is copied into the names of many tiles and layers, so its length is limited.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Name(String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.len() > limits::PROJECT_NAME_BYTES {
            return Err(format!(
                "a name or a path is past the limit of {} bytes",
                limits::PROJECT_NAME_BYTES
            ));
        }
        Ok(Self(text))
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self)
    }
}

/// A colour that is written as `#rrggbb`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Name")]
pub(super) struct HexColor(pub Color);

impl TryFrom<Name> for HexColor {
    type Error = String;

    fn try_from(text: Name) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == "rrggbb".len());
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(rgb) => Ok(Self(Color::hex(rgb))),
            None => Err(format!("`{text}` is not a colour of the form #rrggbb")),
        }
    }
}
