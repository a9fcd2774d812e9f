//! Compiles every Rust listing of the README and the docs. An error's file is named after the page and the line.
//!
//! A listing may use the items below, which stand for a game's own, and the variables of `given.txt`.
#![allow(unused, missing_docs, clippy::all, reason = "listings are fragments that are never run")]

use std::f32::consts::{FRAC_PI_2, TAU};
use std::time::Duration;

use spritekiln::app::{Commands, Event, Game, GamepadButton, Side, egui};
use spritekiln::prelude::*;
use spritekiln::wgpu;

const BLUE: Color = Color::WHITE;
const FLAME: Color = Color::WHITE;
const GOLD: Color = Color::WHITE;
const RED: Color = Color::WHITE;
const SHADE: Color = Color::WHITE;
const COIN: u32 = 1;
const PLAYER: u32 = 2;
const LIGHT_LAYER: i32 = 1;

struct Flight {
    sky: Option<wgpu::RenderPipeline>,
}

struct Player;

impl Player {
    fn steer(&mut self, stick: Vec2, jumps: bool) {}
}

/// A value of any type.
fn given<T>() -> T {
    unreachable!("listings are never run")
}

fn sky_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    given()
}

fn load_art() -> spritekiln::Result<Library> {
    given()
}

fn update(frame: &mut Frame) {}
fn draw_minimap(frame: &mut Frame) {}
fn draw_bar(share: Option<f32>) {}
fn open(name: &str, bytes: Vec<u8>) {}
fn open_level(bytes: &[u8]) {}
fn send(message: String) {}
fn show_error(error: spritekiln::Error) {}
fn steer(direction: Vec2) {}
fn undo() {}

/// Elsewhere than on Android, the two items that only Android has are stood in for.
#[cfg(target_os = "android")]
use spritekiln::app::AndroidApp;
#[cfg(not(target_os = "android"))]
struct AndroidApp;

trait OffAndroid: Sized {
    fn android(self, activity: AndroidApp) -> Self {
        self
    }
}

impl OffAndroid for App {}

include!(concat!(env!("OUT_DIR"), "/modules.rs"));

#[test]
fn no_listing_was_missed() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([root.join("README.md")]).filter(|path| path.is_file());
    let fences = |page| std::fs::read_to_string(page).unwrap().to_lowercase().matches("```r").count();
    assert_eq!(pages.map(fences).sum::<usize>(), COMPILED);
}
