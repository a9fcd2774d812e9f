//! The `view` subcommand.

mod bake_warnings;
mod controls;
mod gallery;
mod map;
mod markers;
mod pages;
mod sprites;

use std::path::PathBuf;

use clap::Args;
use spritekiln::prelude::*;

use crate::CommandResult;
use crate::file_kind::FileKind;
use crate::flags::{SelectionFlags, positive};
use crate::reader::Reader;

const WINDOW_SIZE: Vec2 = vec2(1280.0, 800.0);
const BACKGROUND: Color = Color::hex(0x1a1c25);
/// The most bytes that the atlas of a file of sprites takes.
const ATLAS_BUDGET: u64 = 256 << 20;

/// A long animation can ask for any amount of memory, so it is shown less sharp instead.
fn bake_options(zoom: f32) -> BakeOptions {
    BakeOptions::new(zoom).budget(ATLAS_BUDGET, spritekiln::OverBudget::LowerScale)
}

/// Reports a file that could not be read again, in the terminal and in the window's title. The window stays open.
fn show_error(frame: &mut Frame, error: &dyn std::error::Error) {
    eprintln!("error: {error}");
    frame.set_title(error.to_string());
}

/// Show a map, or a file's clips, sprites, pivots, hit shapes and atlas pages, and follow it as it is saved
///
/// Scroll or press + and - to zoom, drag to pan, 0 to see everything and M to hide the markers.
/// Space pauses the clips, the arrow keys step through them, and Escape quits.
#[derive(Args)]
pub struct View {
    /// An SVG, a SWF, a Lottie, a bitmap, a sheet's XML or JSON, a font or a Tiled map
    file: PathBuf,
    /// The scale of the atlas pages, in pixels to a design unit
    #[arg(short, long, default_value_t = 1.0, value_parser = positive)]
    zoom: f32,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    reader: Reader,
}

impl View {
    pub fn run(self) -> CommandResult {
        let app = App::new(self.file.display().to_string(), WINDOW_SIZE)
            .bake_options(bake_options(1.0))
            .scaling(Scaling::Expand)
            .background(BACKGROUND);
        match self.reader.kind(&self.file, &self.selection)? {
            FileKind::Map => map::run(self, app),
            _ => sprites::run(self, app),
        }
    }
}
