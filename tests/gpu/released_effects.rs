//! The effects of each release in `tests/compat/releases`, against the pictures that it drew with them.

use std::path::{Path as FilePath, PathBuf};

use spritekiln::image::{self, RgbaImage};
use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::{Gpu, gpus};

/// Drivers differ a little in `sin` and in bilinear weights.
const TOLERANCE: Tolerance = Tolerance::within(6);

fn entries(folder: &FilePath) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

/// The stored pictures are of this scene, so it must stay as it is. Its edges lie on whole pixels, where
/// no way of sampling moves them.
fn draw(gpu: &mut Gpu, effect: Effect) -> RgbaImage {
    let flag = Group::new()
        .fill(Path::rect(Rect::new([-16.0, -12.0], [32.0, 12.0])), Color::hex(0xe04020))
        .fill(Path::rect(Rect::new([-16.0, 0.0], [20.0, 12.0])), Color::hex(0x20c080).with_alpha(0.6));
    let (library, id) = library_of(flag);
    let effect = effect.margin(8.0);
    let sprite = effect.on(Sprite::new(id).at([28.0, 24.0]), [0.5, 0.25, 0.75, 2.0]);
    gpu.picture(&library, [sprite], Camera::with_scale(1.0, [56, 48]), Color::hex(0x202838))
}

fn check(gpu: &mut Gpu, file: &FilePath) {
    let source = std::fs::read_to_string(file).unwrap();
    let effect = Effect::new(&file.to_string_lossy(), &source).unwrap();
    let actual = draw(gpu, effect);
    let picture = file.with_extension("png");
    // A picture is written only once, by the release that it belongs to.
    if !picture.exists() && std::env::var_os("SPRITEKILN_BLESS").is_some() {
        actual.save(&picture).unwrap();
    }
    let expected = image::open(&picture).unwrap().into_rgba8();
    let name = format!("effect-{}-{}", file.file_stem().unwrap().display(), gpu.name);
    assert_alike(&name, &expected, &actual, TOLERANCE);
}

#[test]
fn the_effects_of_each_release_draw_what_they_drew() {
    let mut files = Vec::new();
    for release in entries(&FilePath::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat/releases")) {
        files.extend(entries(&release.join("effects")));
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "wgsl"));
    assert!(!files.is_empty());
    for mut gpu in gpus() {
        for file in &files {
            check(&mut gpu, file);
        }
    }
}
