//! Colour glyphs, against resvg's pictures of the same fonts and against arithmetic.

use std::ops::RangeInclusive;

use spritekiln::image::{Rgba, RgbaImage};
use spritekiln::prelude::*;

use crate::compare::*;
use crate::gpu::{Gpu, gpus};

/// Glyphs are baked at exactly this size, so that no filtering blurs the comparison.
const SIZE: f32 = 32.0;
/// Each glyph has a square of this side, with its pen at [`PEN`].
const CELL: u32 = 80;
const PEN: Vec2 = vec2(12.0, 60.0);
const COLUMNS: u32 = 12;

fn pen_of(index: usize) -> Vec2 {
    PEN + vec2((index as u32 % COLUMNS * CELL) as f32, (index as u32 / COLUMNS * CELL) as f32)
}

fn sheet_size(count: usize) -> [u32; 2] {
    [COLUMNS.min(count as u32) * CELL, (count as u32).div_ceil(COLUMNS) * CELL]
}

fn our_sheet(gpu: &mut Gpu, font: &[u8], strings: &[String]) -> RgbaImage {
    // With no height, a line's box lies at a fixed distance from its baseline.
    let style = TextStyle::new(&Font::parse(font).unwrap(), SIZE).color(Color::BLACK).line_height(0.0);
    let mut list = DrawList::new();
    for (index, string) in strings.iter().enumerate() {
        let text = style.layout(string);
        assert_eq!((text.warnings(), text.missing().len()), (&[][..], 0));
        list.push(Sprite::new(&text).at(pen_of(index) - vec2(0.0, baseline(font).round())));
    }
    gpu.headless
        .render(&list, &Camera::with_scale(1.0, sheet_size(strings.len())), Color::TRANSPARENT)
        .unwrap()
}

/// How far the baseline is under a line of no height, from the font's own tables.
fn baseline(font: &[u8]) -> f32 {
    use skrifa::MetadataProvider;
    let size = skrifa::instance::Size::new(SIZE);
    let metrics = skrifa::FontRef::new(font).unwrap().metrics(size, skrifa::instance::LocationRef::default());
    (metrics.ascent + metrics.descent) / 2.0
}

fn resvg_sheet(font: &[u8], family: &str, strings: &[String]) -> RgbaImage {
    let [width, height] = sheet_size(strings.len());
    let mut source = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">"#);
    for (index, string) in strings.iter().enumerate() {
        let Vec2 { x, y } = pen_of(index);
        source +=
            &format!(r#"<text x="{x}" y="{y}" font-size="{SIZE}" font-family="{family}">{string}</text>"#);
    }
    oracle_with_font(&format!("{source}</svg>"), font, 1.0, 4)
}

fn strings_of(ranges: &[RangeInclusive<char>]) -> Vec<String> {
    ranges.iter().cloned().flatten().map(String::from).collect()
}

fn check_against_resvg(name: &str, font: &[u8], family: &str, strings: &[String], tolerance: Tolerance) {
    let expected = resvg_sheet(font, family, strings);
    assert!(coverage(&expected) > 100.0 * strings.len() as f32);
    for mut gpu in gpus() {
        assert_alike(name, &expected, &our_sheet(&mut gpu, font, strings), tolerance);
    }
}

/// The pixel of a glyph on a sheet, at a point in the test font's units, of which 1000 make an em.
fn pixel_at(sheet: &RgbaImage, index: usize, point: Vec2) -> Rgba<u8> {
    let pixel = pen_of(index) + point * vec2(SIZE, -SIZE) / 1000.0;
    *sheet.get_pixel(pixel.x as u32, pixel.y as u32)
}

/// The glyphs that resvg can draw, since it has neither sweep gradients nor Porter and Duff's modes.
#[test]
fn layers_gradients_transforms_and_clips_agree_with_resvg() {
    let strings = strings_of(&[
        // Linear and radial gradients, with each way to extend them.
        '\u{f0100}'..='\u{f0103}',
        '\u{f0500}'..='\u{f0505}',
        // The foreground colour, clip boxes, a skewed gradient, and circles in version 0 and in version 1.
        '\u{f0b00}'..='\u{f0b03}',
        '\u{f0c00}'..='\u{f0c04}',
        '\u{f0d00}'..='\u{f0d00}',
        '\u{f0e00}'..='\u{f0e01}',
        // Glyphs that clip each other under transforms.
        '\u{f1400}'..='\u{f140f}',
    ]);
    let family = "COLRv1 Static Test Glyphs";
    check_against_resvg(
        "text-colr",
        font_test_data::COLRV0V1,
        family,
        &strings,
        Tolerance::of_reference(Outliers::at_most(200)).with_outliers_if_coarse(760),
    );
}

#[test]
fn bitmap_emoji_agree_with_resvg() {
    let strings = ["😀", "🐉", "👍🏽", "👨\u{200d}👩\u{200d}👧", "🇫🇷"].map(String::from);
    let font = damascene_fonts_emoji::NOTO_COLOR_EMOJI;
    check_against_resvg(
        "text-emoji",
        font,
        "Noto Color Emoji",
        &strings,
        Tolerance::of_reference(Outliers::at_most(0)),
    );
}

#[test]
fn a_sweep_gradient_runs_counterclockwise_between_its_angles() {
    // The glyphs go from 0 to 360 degrees, from 60 to 300, and from 440 back to 270.
    let strings = ["\u{f0200}", "\u{f0201}", "\u{f020a}"].map(String::from);
    let stops = [0xfaf0e6, 0x0000ff, 0xff0000, 0x2f4f4f].map(Color::hex);
    for mut gpu in gpus() {
        let sheet = our_sheet(&mut gpu, font_test_data::COLRV0V1, &strings);
        for (index, (start, end)) in [(0.0, 360.0), (60.0, 300.0), (440.0, 270.0)].into_iter().enumerate() {
            for step in 1..24 {
                let around = vec2(500.0, 600.0) + Vec2::from_angle((step as f32 * 15.0).to_radians()) * 290.0;
                let unit = 1000.0 / SIZE;
                let pixel_center = ((around / unit).floor() + 0.5) * unit;
                let degrees = (pixel_center - vec2(500.0, 600.0)).to_angle().to_degrees().rem_euclid(360.0);
                // The stops lie evenly from a quarter to three quarters of the way.
                let place = (((degrees - start) / (end - start) - 0.25) * 6.0).clamp(0.0, 2.999);
                let expected = stops[place as usize].mix(stops[place as usize + 1], place.fract());
                let actual = pixel_at(&sheet, index, pixel_center);
                assert!(
                    difference(&actual, &Rgba(expected.to_array())) <= 12,
                    "{index} at {degrees}: {actual:?}"
                );
            }
        }
    }
}

#[test]
fn composite_modes_keep_the_parts_that_porter_and_duff_say() {
    let [backdrop, source, none] = [Color::hex(0xffdc01), Color::hex(0x68c7e8), Color::TRANSPARENT];
    // For each mode in COLR's order: where there is only the backdrop, where there are both, and only the source.
    let modes = [
        [none, none, none],
        [none, source, source],
        [backdrop, backdrop, none],
        [backdrop, source, source],
        [backdrop, backdrop, source],
        [none, source, none],
        [none, backdrop, none],
        [none, none, source],
        [backdrop, none, none],
        [backdrop, source, none],
        [none, backdrop, source],
        [backdrop, none, source],
        [backdrop, Color::hex(0xffffe9), source],
        [backdrop, Color::hex(0xfff7e8), source],
    ];
    let strings = strings_of(&['\u{f0a00}'..='\u{f0a0d}']);
    for mut gpu in gpus() {
        let sheet = our_sheet(&mut gpu, font_test_data::COLRV0V1, &strings);
        for (index, expected) in modes.iter().enumerate() {
            for (point, color) in
                [vec2(250.0, 750.0), vec2(400.0, 600.0), vec2(750.0, 250.0)].into_iter().zip(expected)
            {
                let actual = pixel_at(&sheet, index, point);
                assert!(
                    difference(&actual, &Rgba(color.to_array())) <= 2,
                    "mode {index} at {point}: {actual:?}"
                );
            }
        }
    }
}
