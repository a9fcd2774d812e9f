//! Files as they are really saved, and what they may link to.

use std::fs;
use std::io::Write;

use spritekiln_files::Folder;
use spritekiln_import::svg::{self, Options};

use crate::*;

fn summary(art: &Art) -> String {
    let sprites = art.sprites().map(|(name, asset)| format!("{name} {} {}\n", asset.size(), asset.pivot()));
    sprites.collect::<String>() + &warnings(art)
}

#[test]
fn re_saved_forms_give_the_same_sprites() {
    let clean = document(
        "\n<rect id=\"épée\" width=\"5\" height=\"9\"/>\n<rect\nid=\"勇者\" width=\"7\" height=\"3\"/>\n",
    );
    let expected = summary(&svg::parse(&clean).unwrap());
    assert_says(&expected, &["épée [5, 9]", "勇者 [7, 3]"]);
    let doctype = r#"<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY five "5">]>"#;
    let with_entities = doctype.to_owned()
        + &clean.replace("http://www.w3.org/2000/svg", "&ns;").replace("\"5\"", "\"&five;\"");
    let prefixed = clean
        .replace("xmlns", "xmlns:s")
        .replace("<svg", "<s:svg")
        .replace("</svg", "</s:svg")
        .replace("<rect", "<s:rect");
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(clean.as_bytes()).unwrap();
    let forms: [Vec<u8>; 6] = [
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        with_entities.into(),
        prefixed.into(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        zipped.finish().unwrap(),
    ];
    let folder = tempfile::tempdir().unwrap();
    for bytes in forms {
        let path = folder.path().join("SHEET.SVG");
        fs::write(&path, bytes).unwrap();
        assert_eq!(summary(&svg::load(path).unwrap()), expected);
    }
}

#[test]
fn a_bad_file_gets_a_message_with_its_name_and_the_cause() {
    let cases: [(&[u8], &str); 5] = [
        (b"", "empty"),
        (b"<svg id='\xe9'/>", "UTF-8"),
        (b"<html/>", "<html>"),
        (b"<svg>\n<g></svg>", "2:"),
        (b"\x1f\x8b\x08", "SVGZ"),
    ];
    for (bytes, cause) in cases {
        assert_says(Options::new().file_name("bad.svg").parse(bytes).unwrap_err(), &["bad.svg", cause]);
    }
}

#[test]
fn links_are_followed_only_as_far_as_the_source_allows() {
    let outer = tempfile::tempdir().unwrap();
    let inner = outer.path().join("mod");
    fs::create_dir(&inner).unwrap();
    for path in [outer.path().join("far.png"), inner.join("near by.png")] {
        image::RgbaImage::new(2, 2).save(path).unwrap();
    }
    let absolute = outer.path().join("far.png").display().to_string();
    let mut links = vec![("near", "near%20by.png"), ("up", "../far.png"), ("absolute", &absolute)];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, inner.join("link.png")).unwrap();
        links.push(("symlink", "link.png"));
    }
    let images =
        links.iter().map(|(id, link)| format!(r#"<image id="{id}" width="2" height="2" href="{link}"/>"#));
    let source = document(&images.collect::<String>());
    fs::write(inner.join("art.svg"), &source).unwrap();

    assert_eq!(names(&svg::load(inner.join("art.svg")).unwrap()).len(), links.len());

    let folder = Folder::new(&inner).unwrap();
    let confined = Options::new().load_confined(&folder, "art.svg").unwrap();
    assert_eq!((names(&confined), confined.warnings().len()), (vec!["near"], links.len() - 1));
    assert_says(Options::new().load_confined(&folder, "../far.png").unwrap_err(), &["confined"]);

    let from_bytes = svg::parse(&source).unwrap();
    assert_eq!(from_bytes.warnings().len(), links.len());
    assert_says(warnings(&from_bytes), &["reads no files"]);
}

#[test]
fn a_web_address_is_a_warning() {
    let source = document(r#"<image width="2" height="2" href="https://example.invalid/a.png"/>"#);
    assert_says(warnings(&svg::parse(source).unwrap()), &["example.invalid", "network"]);
}
