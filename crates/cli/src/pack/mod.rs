//! The `pack` subcommand.

mod characters;
mod groups;
mod sources;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use spritekiln::pack::Builder;
use spritekiln_pack::internal::replace_file;

use self::characters::CharacterFlags;
use self::groups::GroupFlags;
use crate::flags::{BitmapFlags, SelectionFlags, SvgFontFlags};
use crate::saves::Saves;
use crate::{CommandResult, output};

/// How often `--watch` looks for a save.
const POLL_TIME: Duration = Duration::from_millis(50);

/// Compile art into one .kiln file, which a game opens with no parser. It needs no GPU
///
/// Each flag applies to all the files that it suits. Text in art has only the fonts that flags name, since the system's differ
/// between machines.
#[derive(Args)]
pub struct Pack {
    /// SVG, SWF or Lottie files, bitmaps, sheets, Tiled maps, LDtk projects, or TrueType and OpenType fonts
    #[arg(required_unless_present = "group")]
    files: Vec<PathBuf>,
    /// The pack to write
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// Also write Rust source with a constant for each name
    #[arg(long, value_name = "FILE")]
    rust: Option<PathBuf>,
    /// Keep running, and pack again whenever one of the files is saved
    #[arg(long)]
    watch: bool,
    /// Take each SVG, SWF and Lottie as `render` shows it: its page or its stage, and not the sprites that it names
    #[arg(long, conflicts_with_all = ["selection", "grid", "clips", "layer_clip", "all_symbols", "units"])]
    page: bool,
    /// Take SVG, SWF and Lottie files as puppets
    #[arg(long)]
    parts: bool,
    /// Let text in art use this machine's fonts. Another machine may then give other bytes
    #[arg(long, conflicts_with = "skip_system_fonts")]
    system_fonts: bool,
    /// Fail if any file has a warning
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    groups: GroupFlags,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    bitmap: BitmapFlags,
    #[command(flatten)]
    characters: CharacterFlags,
    #[command(flatten)]
    svg_fonts: SvgFontFlags,
}

impl Pack {
    pub fn run(mut self) -> CommandResult {
        self.selection.as_parts = self.parts;
        self.svg_fonts.skip_system_fonts = !self.system_fonts;
        if !self.watch {
            let mut builder = Builder::new();
            self.add_sources(&mut builder)?;
            return self.write(&builder);
        }
        // The files are watched before they are read, so that no save is missed.
        let mut saves = Saves::new()?;
        for (_, file) in self.sources() {
            saves.watch(file)?;
        }
        loop {
            let mut builder = Builder::new();
            let added = self.add_sources(&mut builder);
            saves.watch_linked(builder.files());
            if let Err(error) = added.and_then(|()| self.write(&builder)) {
                eprintln!("error: {error}");
            }
            while !saves.poll() {
                std::thread::sleep(POLL_TIME);
            }
        }
    }

    /// Each file with its group, which is empty if it has none.
    fn sources(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.files.iter().map(|file| ("", file.as_path())).chain(self.groups.files())
    }

    fn write(&self, builder: &Builder) -> CommandResult {
        for warning in builder.warnings() {
            eprintln!("warning: {warning}");
        }
        if self.deny_warnings && !builder.warnings().is_empty() {
            return Err(format!("--deny-warnings, and the files have {}", builder.warnings().len()).into());
        }
        for output in [&self.out].into_iter().chain(&self.rust) {
            if builder.files().iter().any(|source| is_same_file(source, output)) {
                return Err(format!(
                    "{}: it is one of the files to pack, so it is not replaced",
                    output.display()
                )
                .into());
            }
        }
        let bytes = builder.to_bytes()?;
        if let Some(file) = &self.rust {
            let names = builder.rust_names();
            // Cargo builds a game again whenever this file is touched.
            if std::fs::read(file).ok().is_none_or(|old| old != names.as_bytes()) {
                replace_file(file, names.as_bytes())?;
            }
        }
        replace_file(&self.out, &bytes)?;
        let count = self.sources().count() as u32;
        output::print(&format!(
            "{count} file{} in {}, {} bytes\n",
            output::plural(count),
            self.out.display(),
            bytes.len()
        ))
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
