//! Writes CSS filter functions as `<filter>` elements.
//!
//! A function has no region, but usvg gives it one from the element's bare geometry. That cuts a far shadow, a
//! wide stroke or the result of the function before, and a straight line loses the function altogether.

use std::collections::BTreeMap;

use svgtypes::{FilterValue, FilterValueListParser};

use super::colors;
use super::properties::Context;

/// The converter knows these filters by their ids, and gives each the region that it needs.
pub(in crate::svg) const FUNCTION_ID_PREFIX: &str = "spritekiln-function-";

/// The rows for red, green and blue of `sepia(1)`, from the Filter Effects specification.
const SEPIA: [[f64; 3]; 3] = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];

/// The functions of one file. Equal ones share a filter.
#[derive(Default)]
pub(super) struct FilterFunctions {
    /// The number in each filter's id, by the text of its primitive.
    numbers: BTreeMap<String, usize>,
}

impl FilterFunctions {
    /// Takes a lowered value of `filter`, whose lengths are in pixels, and gives it as links alone.
    pub fn link(&mut self, list: &str, context: &Context) -> String {
        let values = FilterValueListParser::from(list).flatten();
        let links: Vec<String> =
            values.map(|value| format!("url(#{})", self.id_of(value, context))).collect();
        if links.is_empty() { list.to_owned() } else { links.join(" ") }
    }

    fn id_of(&mut self, value: FilterValue<'_>, context: &Context) -> String {
        let primitive = match value {
            FilterValue::Url(id) => return id.to_owned(),
            FilterValue::Blur(deviation) => {
                format!(r#"<feGaussianBlur stdDeviation="{}"/>"#, deviation.number)
            }
            FilterValue::DropShadow { color, dx, dy, std_dev } => format!(
                r#"<feDropShadow dx="{}" dy="{}" stdDeviation="{}" flood-color="{}"/>"#,
                dx.number,
                dy.number,
                std_dev.number,
                color.map_or_else(|| colors::to_hex(context.color), to_hex),
            ),
            FilterValue::Brightness(amount) => linear_transfer("RGB", amount, 0.0),
            FilterValue::Contrast(amount) => linear_transfer("RGB", amount, (1.0 - amount) / 2.0),
            FilterValue::Invert(amount) => {
                linear_transfer("RGB", 1.0 - 2.0 * amount.min(1.0), amount.min(1.0))
            }
            FilterValue::Opacity(amount) => linear_transfer("A", amount.min(1.0), 0.0),
            FilterValue::Grayscale(amount) => color_matrix("saturate", 1.0 - amount.min(1.0)),
            FilterValue::Saturate(amount) => color_matrix("saturate", amount),
            FilterValue::HueRotate(angle) => color_matrix("hueRotate", angle.to_degrees()),
            FilterValue::Sepia(amount) => color_matrix("matrix", sepia_matrix(amount.min(1.0))),
        };
        let next_number = self.numbers.len();
        let number = self.numbers.entry(primitive).or_insert(next_number);
        format!("{FUNCTION_ID_PREFIX}{number}")
    }

    /// The filters that the links so far refer to.
    pub fn to_elements(&self) -> String {
        const ATTRIBUTES: &str = r#"filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB""#;
        let element = |(primitive, number): (&String, &usize)| {
            format!(r#"<filter id="{FUNCTION_ID_PREFIX}{number}" {ATTRIBUTES}>{primitive}</filter>"#)
        };
        self.numbers.iter().map(element).collect()
    }
}

fn to_hex(color: svgtypes::Color) -> String {
    let svgtypes::Color { red, green, blue, alpha } = color;
    format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
}

/// `channels` has a letter of `RGBA` for each channel that changes.
fn linear_transfer(channels: &str, slope: f64, intercept: f64) -> String {
    let function =
        |channel| format!(r#"<feFunc{channel} type="linear" slope="{slope}" intercept="{intercept}"/>"#);
    let functions: String = channels.chars().map(function).collect();
    format!("<feComponentTransfer>{functions}</feComponentTransfer>")
}

fn color_matrix(kind: &str, values: impl std::fmt::Display) -> String {
    format!(r#"<feColorMatrix type="{kind}" values="{values}"/>"#)
}

fn sepia_matrix(amount: f64) -> String {
    let mut values = String::new();
    for (channel, row) in SEPIA.into_iter().enumerate() {
        let mut factors = row.map(|factor| factor * amount);
        factors[channel] += 1.0 - amount;
        let [red, green, blue] = factors;
        values += &format!("{red} {green} {blue} 0 0 ");
    }
    values + "0 0 0 1 0"
}
