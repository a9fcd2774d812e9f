//! Reads a text document, and lays it out.

use kurbo::{Point, Vec2};
use serde_json::Value;
use spritekiln_movie::lottie::{Document, EM, Grouping, clamp_number, unit_channels, vector};

use super::Typefaces;
use super::layout::Setting;
use super::layout::lay_out;
use crate::lottie::reader::Reader;
use crate::lottie::values::{integer, is_set, numbers};

/// The line height where a document gives none, as a multiple of the font size.
const DEFAULT_LINE_HEIGHT: f64 = 1.2;
/// Tracking is given in thousandths of an em.
const TRACKING_PER_EM: f64 = 1000.0;
const ALL_CAPITALS: i64 = 1;
const SMALL_CAPITALS: i64 = 2;

/// Each field comes from the first of `sources` that has it. Returns `None` once the file has too much text.
pub(super) fn read_document(
    sources: [&Value; 2],
    grouping: Grouping,
    typefaces: &mut Typefaces<'_>,
    reader: &mut Reader<'_>,
) -> Option<Document> {
    let field = |key: &str| sources[0].get(key).unwrap_or(&sources[1][key]);
    let number = |key: &str| field(key).as_f64().map_or(0.0, clamp_number);
    let color = |key: &str| field(key).is_array().then(|| unit_channels(&numbers(field(key))));

    let written = field("t").as_str().unwrap_or_default();
    typefaces.count_text(written, reader)?;
    // After Effects ends a paragraph with CR, and a line with ETX.
    let mut text = written.replace("\r\n", "\n").replace(['\r', '\u{3}'], "\n");
    match integer(field("ca")) {
        Some(ALL_CAPITALS) => text = text.to_uppercase(),
        Some(SMALL_CAPITALS) => reader.warn("small capitals are drawn as they are typed"),
        _ => {}
    }
    let (paragraphs, ascent) = typefaces.letters_of(&text, field("f").as_str().unwrap_or_default(), reader);

    let size = number("s").max(0.0);
    let ascent = ascent * size / EM;
    let box_width = numbers(field("sz")).first().copied().filter(|width| *width > 0.0);
    let justification = integer(field("j")).unwrap_or(0);
    let setting = Setting {
        scale: size / EM,
        tracking: number("tr") * size / TRACKING_PER_EM,
        box_width,
        stretches_wrapped_lines: justification >= 3,
        stretches_last_lines: justification == 6,
        grouping,
    };
    let box_origin = vector(&numbers(field("ps")), 0.0) + Vec2::new(0.0, ascent);
    Some(Document {
        layout: lay_out(paragraphs, &setting),
        size,
        ascent,
        line_height: if number("lh") > 0.0 { number("lh") } else { size * DEFAULT_LINE_HEIGHT },
        origin: if box_width.is_some() { box_origin.to_point() } else { Point::ZERO },
        box_width: box_width.unwrap_or(0.0),
        // The constants are left, right and centred, and then the same three for a justified text's last line.
        alignment: match justification {
            1 | 4 => 1.0,
            2 | 5 => 0.5,
            _ => 0.0,
        },
        baseline_shift: number("ls"),
        fill: color("fc"),
        stroke: color("sc"),
        stroke_width: number("sw"),
        is_stroke_on_top: field("of").is_null() || is_set(field("of")),
    })
}
