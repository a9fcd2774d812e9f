//! Computes the colours of CSS Color 4 and 5, and writes them as the sRGB that usvg reads.

use color::{ColorSpaceTag, DynamicColor, Flags, HueDirection, Missing, Srgb};

use super::math::Calculator;
use super::value::{Value, split_at_commas};

const ALPHA: usize = 3;

/// Computes a colour. `current` is what `currentColor` means.
pub(super) fn compute(value: &Value, current: DynamicColor) -> Option<DynamicColor> {
    match value {
        Value::Ident(_) if value.is_keyword("currentcolor") => Some(current),
        Value::Ident(name) => color::parse_color(system_color(name).unwrap_or(name)).ok(),
        Value::Hash(digits) => color::parse_color(&format!("#{digits}")).ok(),
        Value::Function(name, arguments) => match &**name {
            "color-mix" => mix(arguments, current),
            "light-dark" => match split_at_commas(arguments).as_slice() {
                [[light], [_]] => compute(light, current),
                _ => None,
            },
            "contrast-color" => match arguments.as_slice() {
                [background] => compute(background, current).map(contrasting),
                _ => None,
            },
            _ => from_channels(name, arguments, current),
        },
        _ => None,
    }
}

pub(super) fn black() -> DynamicColor {
    DynamicColor::from_alpha_color(color::palette::css::BLACK)
}

/// Writes `#rrggbbaa`. A colour outside sRGB is clipped, as browsers do on an sRGB screen.
pub(super) fn to_hex(color: DynamicColor) -> String {
    let color::Rgba8 { r, g, b, a } = color.to_alpha_color::<Srgb>().to_rgba8();
    format!("#{r:02x}{g:02x}{b:02x}{a:02x}")
}

/// The system colours of a browser's light scheme.
fn system_color(name: &str) -> Option<&'static str> {
    Some(match name.to_ascii_lowercase().as_str() {
        "canvas" | "field" | "window" => "white",
        "canvastext" | "fieldtext" | "buttontext" | "windowtext" => "black",
        "buttonface" => "#efefef",
        "graytext" => "gray",
        "linktext" => "#0000ee",
        _ => return None,
    })
}

fn contrasting(background: DynamicColor) -> DynamicColor {
    // WCAG's contrast ratios against black and against white are equal at this luminance.
    const MIDDLE_LUMINANCE: f32 = 0.179;
    if background.relative_luminance() > MIDDLE_LUMINANCE {
        return black();
    }
    DynamicColor::from_alpha_color(color::palette::css::WHITE)
}

/// How the three channels of a colour function are written.
struct Notation {
    space: ColorSpaceTag,
    names: [&'static str; 3],
    /// What 100% is in each channel.
    wholes: [f32; 3],
    /// What is written for each unit of the colour space.
    scale: f32,
}

impl Notation {
    fn of_function(name: &str) -> Option<Self> {
        let (space, names, wholes, scale) = match name {
            "rgb" | "rgba" => (ColorSpaceTag::Srgb, ["r", "g", "b"], [255.0; 3], 255.0),
            "hsl" | "hsla" => (ColorSpaceTag::Hsl, ["h", "s", "l"], [100.0; 3], 1.0),
            "hwb" => (ColorSpaceTag::Hwb, ["h", "w", "b"], [100.0; 3], 1.0),
            "lab" => (ColorSpaceTag::Lab, ["l", "a", "b"], [100.0, 125.0, 125.0], 1.0),
            "lch" => (ColorSpaceTag::Lch, ["l", "c", "h"], [100.0, 150.0, 0.0], 1.0),
            "oklab" => (ColorSpaceTag::Oklab, ["l", "a", "b"], [1.0, 0.4, 0.4], 1.0),
            "oklch" => (ColorSpaceTag::Oklch, ["l", "c", "h"], [1.0, 0.4, 0.0], 1.0),
            _ => return None,
        };
        Some(Self { space, names, wholes, scale })
    }

    /// The notation of `color()`.
    fn of_space(space: ColorSpaceTag) -> Self {
        let is_xyz = matches!(space, ColorSpaceTag::XyzD50 | ColorSpaceTag::XyzD65);
        let names = if is_xyz { ["x", "y", "z"] } else { ["r", "g", "b"] };
        Self { space, names, wholes: [1.0; 3], scale: 1.0 }
    }

    fn channels_of(&self, origin: DynamicColor) -> Vec<(&'static str, f32)> {
        let components = origin.convert(self.space).components;
        let mut channels = vec![("alpha", components[ALPHA])];
        channels.extend(self.names.into_iter().zip(components.map(|amount| amount * self.scale)));
        channels
    }

    fn component(&self, index: usize, value: &Value, calculator: Calculator<'_>) -> Option<f32> {
        if index == ALPHA {
            return Some(calculator.number(value, 1.0)?.clamp(0.0, 1.0));
        }
        let whole = self.wholes[index];
        let amount = match self.names[index] {
            "h" => calculator.degrees(value)?.rem_euclid(360.0),
            "l" | "s" => calculator.number(value, whole)?.clamp(0.0, whole),
            "c" => calculator.number(value, whole)?.max(0.0),
            _ => calculator.number(value, whole)?,
        };
        Some(amount / self.scale)
    }
}

/// Computes a function such as `rgb()` or `color()`, which may be relative to another colour.
fn from_channels(name: &str, mut arguments: &[Value], current: DynamicColor) -> Option<DynamicColor> {
    let mut origin = None;
    if let [from, other, rest @ ..] = arguments
        && from.is_keyword("from")
    {
        origin = Some(compute(other, current)?);
        arguments = rest;
    }
    let notation = if name == "color" {
        let (space, rest) = arguments.split_first()?;
        arguments = rest;
        Notation::of_space(color_space(space)?)
    } else {
        Notation::of_function(name)?
    };
    if name.starts_with("rgb") && mixes_units_between_commas(arguments) {
        return None;
    }
    let channels = origin.map(|origin| notation.channels_of(origin)).unwrap_or_default();
    let calculator = Calculator { channels: &channels, ..Calculator::default() };

    let mut components = [0.0, 0.0, 0.0, origin.map_or(1.0, |origin| origin.components[ALPHA])];
    let mut missing = Missing::default();
    for (index, value) in channel_values(arguments)?.into_iter().enumerate() {
        if value.is_keyword("none") {
            missing.insert(index);
            components[index] = 0.0;
        } else {
            components[index] = notation.component(index, value, calculator)?;
        }
    }
    if name.starts_with("rgb") && origin.is_none() {
        components = components.map(|amount| amount.clamp(0.0, 1.0));
    }
    Some(DynamicColor { cs: notation.space, flags: Flags::from_missing(missing), components })
}

/// The old syntax of `rgb()` takes three numbers or three percentages, and not some of each.
fn mixes_units_between_commas(arguments: &[Value]) -> bool {
    let channels = || arguments.iter().step_by(2).take(3);
    arguments.contains(&Value::Delimiter(','))
        && channels().any(|channel| matches!(channel, Value::Number(_)))
        && channels().any(|channel| matches!(channel, Value::Percentage(_)))
}

/// The three channels and perhaps the alpha, from the syntax with commas or the one without.
fn channel_values(arguments: &[Value]) -> Option<Vec<&Value>> {
    const COMMA: Value = Value::Delimiter(',');
    match arguments {
        [first, second, third] | [first, COMMA, second, COMMA, third] => {
            (*second != COMMA).then(|| vec![first, second, third])
        }
        [first, second, third, Value::Delimiter('/'), alpha]
        | [first, COMMA, second, COMMA, third, COMMA, alpha] => Some(vec![first, second, third, alpha]),
        _ => None,
    }
}

fn color_space(name: &Value) -> Option<ColorSpaceTag> {
    match name.ident()?.to_ascii_lowercase().as_str() {
        "hsl" => Some(ColorSpaceTag::Hsl),
        "hwb" => Some(ColorSpaceTag::Hwb),
        "rec2020" => Some(ColorSpaceTag::Rec2020),
        other => other.parse().ok(),
    }
}

/// The space in which two colours are mixed.
#[derive(Clone, Copy)]
pub(super) struct Interpolation {
    pub space: ColorSpaceTag,
    pub hue: HueDirection,
}

impl Interpolation {
    pub fn in_space(space: ColorSpaceTag) -> Self {
        Self { space, hue: HueDirection::Shorter }
    }

    /// Reads the likes of `in oklch longer hue` from the start of `values`, and gives what follows too.
    pub fn parse_prefix(values: &[Value]) -> Option<(Self, &[Value])> {
        let [keyword, space, rest @ ..] = values else { return None };
        if !keyword.is_keyword("in") {
            return None;
        }
        let space = color_space(space)?;
        match rest {
            [direction, keyword, rest @ ..] if keyword.is_keyword("hue") => {
                let hue = match direction.ident()?.to_ascii_lowercase().as_str() {
                    "shorter" => HueDirection::Shorter,
                    "longer" => HueDirection::Longer,
                    "increasing" => HueDirection::Increasing,
                    "decreasing" => HueDirection::Decreasing,
                    _ => return None,
                };
                Some((Self { space, hue }, rest))
            }
            _ => Some((Self::in_space(space), rest)),
        }
    }

    pub fn between(self, from: DynamicColor, to: DynamicColor, share: f32) -> DynamicColor {
        from.interpolate(to, self.space, self.hue).eval(share)
    }
}

fn mix(arguments: &[Value], current: DynamicColor) -> Option<DynamicColor> {
    let (interpolation, first, second) = match *split_at_commas(arguments).as_slice() {
        [first, second] => (Interpolation::in_space(ColorSpaceTag::Oklab), first, second),
        [method, first, second] => (Interpolation::parse_prefix(method)?.0, first, second),
        _ => return None,
    };
    let (first, first_share) = ingredient(first, current)?;
    let (second, second_share) = ingredient(second, current)?;
    let first_share = first_share.unwrap_or(1.0 - second_share.unwrap_or(0.5));
    let second_share = second_share.unwrap_or(1.0 - first_share);
    let total = first_share + second_share;
    let share = if total > 0.0 { second_share / total } else { 0.5 };
    Some(interpolation.between(first, second, share).multiply_alpha(total.min(1.0)))
}

/// A colour of `color-mix()`, with the share that may stand on either side of it.
fn ingredient(values: &[Value], current: DynamicColor) -> Option<(DynamicColor, Option<f32>)> {
    match values {
        [color] => Some((compute(color, current)?, None)),
        [first, second] => {
            let (color, share) = match compute(first, current) {
                Some(color) => (color, second),
                None => (compute(second, current)?, first),
            };
            Some((color, Some(Calculator::default().number(share, 1.0)?.clamp(0.0, 1.0))))
        }
        _ => None,
    }
}
