//! Each limit is refused by name.

use std::io::{Cursor, Write};

use base64::Engine;
use spritekiln_files::limits;
use spritekiln_import::svg;

use crate::*;

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, parts: &[&str]) {
    assert_says(svg::parse(bytes).map(|_| ()).unwrap_err(), parts);
}

#[test]
fn file_size() {
    assert_refused(vec![b' '; limits::FILE_BYTES as usize + 1], &["limit of 64 MiB"]);
}

#[test]
fn inflated_size() {
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&vec![b' '; limits::INFLATED_BYTES as usize + 1]).unwrap();
    assert_refused(zipped.finish().unwrap(), &["inflates", "128 MiB"]);
}

#[test]
fn nesting() {
    let nested = |depth: usize| {
        document(&format!(
            r#"{}<rect width="1" height="1"/>{}"#,
            r#"<g opacity=".9">"#.repeat(depth),
            "</g>".repeat(depth)
        ))
    };
    assert_eq!(names(&svg::parse(nested(126)).unwrap()), ["svg"]);
    assert_refused(nested(100_000), &["nested", "128"]);
}

#[test]
fn element_count() {
    assert_refused(document(&"<g/>".repeat(limits::ELEMENTS as usize)), &["500000 elements"]);
}

#[test]
fn copies_of_copies() {
    let level = |level: u32| {
        format!(r#"<g id="l{level}">{}</g>"#, format!(r##"<use href="#l{}"/>"##, level - 1).repeat(10))
    };
    let body = format!(r#"<rect id="l0" width="1" height="1"/>{}"#, (1..10).map(level).collect::<String>());
    assert_refused(document(&body), &["<use>", "limit"]);
}

#[test]
fn path_complexity() {
    let dashes = r#"<path id="fence" d="M0 0H900000" stroke="red" stroke-dasharray=".01"/>"#;
    assert_refused(document(dashes), &["fence", "500000 segments"]);
}

#[test]
fn bitmap_pixels() {
    let mut gif = Cursor::new(Vec::new());
    image::RgbaImage::new(1, 1).write_to(&mut gif, image::ImageFormat::Gif).unwrap();
    let mut gif = gif.into_inner();
    gif[6..10].copy_from_slice(&[0x28, 0x23, 0x28, 0x23]);
    let data = base64::engine::general_purpose::STANDARD.encode(gif);
    let body = format!(r#"<image id="sky" width="9" height="9" href="data:image/gif;base64,{data}"/>"#);
    assert_refused(document(&body), &["sky", "9000 x 9000", "limit"]);
}

#[test]
fn copies_of_a_long_path() {
    let level = |level: u32| {
        format!(r#"<g id="l{level}">{}</g>"#, format!(r##"<use href="#l{}"/>"##, level - 1).repeat(10))
    };
    let body = format!(
        r#"<path id="l0" d="M0 0{}"/>{}"#,
        "l1 2l2-1".repeat(2000),
        (1..5).map(level).collect::<String>()
    );
    assert_refused(document(&body), &["20000000", "<use> copies"]);
}
