mod board;
mod map;
mod markers;
mod pages;
mod sprites;
mod steering;

use std::path::PathBuf;

use clap::Args;
use spritekiln::prelude::*;

use crate::Outcome;
use crate::flags::{SelectionFlags, positive};
use crate::kind::Kind;
use crate::reader::Reader;

const WINDOW: Vec2 = vec2(1280.0, 800.0);

/// A long animation can ask for any amount of memory, so it is shown less sharp instead.
fn bake_options(zoom: f32) -> BakeOptions {
    BakeOptions::new(zoom).budget(256 << 20, spritekiln::OverBudget::LowerScale)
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
    pub fn run(self) -> Outcome {
        let app = App::new(self.file.display().to_string(), WINDOW)
            .bake_options(bake_options(1.0))
            .scaling(Scaling::Expand)
            .background(Color::hex(0x1a1c25));
        match self.reader.kind(&self.file, &self.selection)? {
            Kind::Map => map::run(self, app),
            _ => sprites::run(self, app),
        }
    }
}
