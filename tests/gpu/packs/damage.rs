//! Packs that are cut, damaged, too new or hostile.

use spritekiln::pack::{self, Builder, Pack};
use spritekiln::prelude::*;
use spritekiln_pack::internal::{reseal, without_compression};

use super::{library_of, packed, path};
use crate::swf::fixtures::{movie, sampler};

fn sample() -> Vec<u8> {
    packed(svg::Options::new().page("page").load(path("tests/scenes/shapes.svg")).unwrap())
}

fn error_of(bytes: &[u8]) -> String {
    Pack::parse_named("art.kiln", bytes).unwrap_err().to_string()
}

#[test]
fn every_cut_is_named_as_one() {
    let bytes = sample();
    for len in 1..bytes.len() {
        assert!(error_of(&bytes[..len]).starts_with("art.kiln: it is cut short"), "{len}");
    }
}

#[test]
fn every_changed_bit_is_refused() {
    let bytes = sample();
    for bit in 0..bytes.len() * 8 {
        let mut changed = bytes.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        let error = error_of(&changed);
        assert!(bit / 8 < 12 || error.contains("it is damaged"), "{bit}: {error}");
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let mut newer = sample();
    newer[8] = 2;
    assert!(error_of(&newer).contains("a pack of version 2, and this Spritekiln reads up to version 1"));
    let mut as_text = sample();
    as_text.remove(5);
    assert!(error_of(&as_text).contains("as if it were text"));
    for other in ["", "<!DOCTYPE html>"] {
        assert!(error_of(other.as_bytes()).contains("it is not a Spritekiln pack"));
    }
    assert!(svg::parse(sample()).unwrap_err().to_string().contains("it is a Spritekiln pack"));
}

#[test]
fn a_drawing_is_decoded_only_when_it_is_needed() {
    let mut bytes = sample();
    // The last block holds the drawings.
    let len = bytes.len();
    bytes[len - 40..].fill(0xff);
    reseal(&mut bytes);
    let library = library_of(Pack::parse_named("art.kiln", bytes).unwrap().art());
    let error = Headless::new().unwrap().bake(&library, 1.0).unwrap_err().to_string();
    assert!(error.contains("page") && error.contains("art.kiln") && error.contains("not valid"), "{error}");
}

#[test]
fn no_change_behind_a_good_checksum_panics() {
    let mut builder = Builder::new();
    builder.art(swf::Options::new().all_symbols().parse(movie(&sampler())).unwrap()).unwrap();
    builder.art(lottie::Options::new().puppets().load(path("assets/scout.json")).unwrap()).unwrap();
    let bytes = without_compression(builder.file(path("tests/scenes/layers.svg")).unwrap()).unwrap();
    let mut random = fastrand::Rng::with_seed(21);
    let mut opened = 0;
    for _ in 0..300 {
        let mut changed = bytes.clone();
        changed[random.usize(..bytes.len())] = random.u8(..);
        reseal(&mut changed);
        let mut library = Library::new();
        if pack::parse(changed).and_then(|pack| library.add(pack.art())).is_ok() {
            opened += 1;
            _ = BakeOptions::new(0.5).measure(&library);
            library.puppets().for_each(|(_, puppet)| _ = puppet.at(0.2).bounds());
        }
    }
    assert!((50..300).contains(&opened), "{opened}");
}
