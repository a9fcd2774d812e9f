//! The `view` subcommand.

mod bake_warnings;
mod controls;
mod gallery;
mod map;
mod markers;
mod sprites;

use std::path::PathBuf;

use clap::Args;
use spritekiln::prelude::*;
use spritekiln_pack::internal::FileKind;

use crate::CommandResult;
use crate::flags::{SelectionFlags, positive};
use crate::reader::Reader;

const WINDOW_SIZE: Vec2 = vec2(1280.0, 800.0);
const BACKGROUND: Color = Color::hex(0x1a1c25);
/// That of a font's text, unless a flag gives one.
const TEXT_COLOR: Color = Color::WHITE;

/// Reports a file that could not be read again, in the terminal and in the window's title. The window stays open.
fn show_error(frame: &mut Frame, error: &dyn std::error::Error) {
    eprintln!("error: {error}");
    frame.set_title(error.to_string());
}

/// Show a map, or a file's clips, sprites, pivots, hit shapes and the live atlas, and follow it as it is saved
///
/// Scroll or press + and - to zoom, drag to pan, 0 to see everything, M to hide the markers and Tab
/// to show the counters.
/// Space pauses the clips, the arrow keys step through them, P switches between whole frames and parts,
/// and Escape quits.
#[derive(Args)]
pub struct View {
    /// An SVG, a SWF, a Lottie, a bitmap, a sheet's XML or JSON, a font, a Tiled map, an LDtk project or a pack
    file: PathBuf,
    /// The scale that a file's sprites are first baked at, in pixels to a design unit
    #[arg(short, long, default_value_t = 1.0, value_parser = positive)]
    zoom: f32,
    /// Start with a SWF, a Lottie or an SVG shown as puppets, and not as whole frames
    #[arg(long)]
    parts: bool,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    reader: Reader,
}

impl View {
    pub fn run(mut self) -> CommandResult {
        self.selection.as_parts = self.parts;
        let app = App::new(self.file.display().to_string(), WINDOW_SIZE)
            .scaling(Scaling::Expand)
            .background(BACKGROUND);
        match self.reader.kind(&self.file, &self.selection)? {
            FileKind::Pack => self.show_pack(app),
            kind if kind.is_map() => {
                let mut library = Library::new();
                let map = self.reader.load_map(&self.file, &mut library)?;
                map::run(self, app, map, library)
            }
            kind => {
                let art = self.reader.load(&self.file, kind, &self.selection, TEXT_COLOR)?;
                sprites::run(self, app, art)
            }
        }
    }

    fn show_pack(self, app: App) -> CommandResult {
        let pack = pack::load(&self.file)?;
        if self.reader.map_kind_in(&pack, &self.selection).is_none() {
            let art = self.selection.pick(pack.art(), &self.file)?;
            return sprites::run(self, app, art);
        }
        let mut library = Library::new();
        let map = self.reader.map_in(&pack, &self.file, &mut library)?;
        map::run(self, app, map, library)
    }
}
