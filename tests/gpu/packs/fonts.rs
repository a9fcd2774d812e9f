//! Fonts that are cut down.

use spritekiln::pack::{self, Builder, Characters};
use spritekiln::prelude::*;

use crate::compare::{EXACT, assert_alike};
use crate::gpu::gpus;

fn cut_down(characters: &Characters) -> Vec<u8> {
    let bytes = Builder::new().font("sans", dejavu::sans::regular(), characters).unwrap().to_bytes().unwrap();
    pack::parse(bytes).unwrap().font("sans").unwrap().to_vec()
}

#[test]
fn a_cut_font_keeps_its_kerning_ligatures_and_joining_forms() {
    const TEXT: &str = "AVATAR offices é مرحبا";
    let bytes = cut_down(&Characters::of(TEXT));
    assert!(bytes.len() * 20 < dejavu::sans::regular().len(), "{}", bytes.len());
    let mut gpu = gpus().next().unwrap();
    let [whole, cut] = [dejavu::sans::regular().to_vec(), bytes].map(|bytes| {
        let text = TextStyle::new(&Font::parse(bytes).unwrap(), 24.0).layout(TEXT);
        assert!(text.missing().is_empty());
        let mut library = Library::new();
        let id = library.insert("text", text.to_asset(Color::BLACK).unwrap().with_pivot(Vec2::ZERO)).unwrap();
        gpu.picture(&library, [id], Camera::with_scale(1.0, [320, 40]), Color::WHITE)
    });
    assert_alike("pack-font", &whole, &cut, EXACT);
}

#[test]
fn a_script_brings_its_letters_with_digits_and_punctuation() {
    let font = Font::parse(cut_down(&Characters::of("x").with_script("greek").unwrap())).unwrap();
    let text = TextStyle::new(&font, 24.0).layout("xΩάλφα, 42! yЖ");
    assert_eq!(text.missing(), ['y', 'Ж']);
    assert!(Characters::of("").with_script("Elvish").unwrap_err().to_string().contains("Elvish"));
}

#[test]
fn a_whole_font_keeps_its_bytes_and_other_files_are_refused() {
    assert!(cut_down(&Characters::all()) == dejavu::sans::regular());
    let error = Builder::new().font("title", b"info face=", &Characters::all()).err().unwrap();
    assert!(error.to_string().contains("not a TrueType or OpenType font"));
}
