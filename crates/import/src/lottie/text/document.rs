//! A text document: the words and the style that a text layer has from one keyframe to the next.

use kurbo::{Point, Vec2};
use serde_json::Value;

use super::EM;
use super::layout::{Grouping, Layout, Setting};
use super::typefaces::Typefaces;
use crate::lottie::reader::Reader;
use crate::lottie::values::{clamp_number, integer, is_set, numbers, unit_channels, vector};

/// The line height where a document gives none, as a multiple of the font size.
const DEFAULT_LINE_HEIGHT: f64 = 1.2;
/// Tracking is given in thousandths of an em.
const TRACKING_PER_EM: f64 = 1000.0;
const ALL_CAPITALS: i64 = 1;
const SMALL_CAPITALS: i64 = 2;

pub(super) struct Document {
    pub layout: Layout,
    pub size: f64,
    pub ascent: f64,
    pub line_height: f64,
    /// The point of the first baseline that lines are aligned to, or the left end of that baseline in a box.
    pub origin: Point,
    /// It is 0 if the text has no box.
    pub box_width: f64,
    /// The share of a line's spare room that lies on its left.
    pub alignment: f64,
    pub baseline_shift: f64,
    /// These two are red, green and blue, from 0 to 1.
    pub fill: Option<[f64; 3]>,
    pub stroke: Option<[f64; 3]>,
    pub stroke_width: f64,
    pub is_stroke_on_top: bool,
}

impl Document {
    /// Each field comes from the first of `sources` that has it. Returns `None` once the file has too much text.
    pub fn read(
        sources: [&Value; 2],
        grouping: Grouping,
        typefaces: &mut Typefaces<'_>,
        reader: &mut Reader<'_>,
    ) -> Option<Self> {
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
        let (paragraphs, ascent) =
            typefaces.letters_of(&text, field("f").as_str().unwrap_or_default(), reader);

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
        Some(Self {
            layout: Layout::new(paragraphs, &setting),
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
}
