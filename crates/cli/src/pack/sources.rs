//! Reads the files to pack, as the flags say.

use std::path::Path;

use spritekiln::pack::Builder;
use spritekiln::{Art, Library, Result, svg};
use spritekiln_pack::internal::{FileKind, art_so_far};

use super::{CharacterFlags, Pack};
use crate::CommandResult;
use crate::name_clashes::with_free_names;

impl Pack {
    pub(super) fn add_sources(&self, builder: &mut Builder) -> CommandResult {
        let kinds: Vec<FileKind> =
            self.sources().map(|(_, file)| FileKind::of(file)).collect::<Result<_>>()?;
        if let Some(mismatch) = self.mismatch(&kinds) {
            return Err(format!("{mismatch}, and no such file is given; see --help").into());
        }
        self.svg_fonts.paths().chain(&self.characters.chars_from).for_each(|path| builder.watch(path));
        let fonts = self.svg_fonts.fonts();
        let characters = self.characters.characters()?;
        for ((group, file), kind) in self.sources().zip(kinds) {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            let mut tiles = Library::new();
            builder.group(group).watch(file);
            match kind {
                FileKind::Svg | FileKind::Swf | FileKind::Lottie | FileKind::Sheet => {
                    let art = with_free_names(self.load_art(file, kind, &fonts)?, file, art_so_far(builder));
                    builder.art(art)?
                }
                FileKind::Tiled => {
                    builder.map(&name, &self.bitmap.tiled_options().load(file, &mut tiles)?, &tiles)?
                }
                FileKind::Ldtk => {
                    builder.project(&name, &self.bitmap.ldtk_options().load(file, &mut tiles)?, &tiles)?
                }
                FileKind::Font => builder.font_file(file, &characters)?,
                // The builder says why a pack cannot go into another.
                FileKind::Pack => builder.file(file)?,
            };
        }
        Ok(())
    }

    /// Why one of the flags suits none of these kinds of file.
    fn mismatch(&self, kinds: &[FileKind]) -> Option<&'static str> {
        if self.characters != CharacterFlags::default() && !kinds.contains(&FileKind::Font) {
            return Some("a flag is for fonts");
        }
        self.selection.mismatch(kinds).or(self.bitmap.mismatch(kinds))
    }

    fn load_art(&self, file: &Path, kind: FileKind, fonts: &svg::Fonts) -> Result<Art> {
        let selection = &self.selection;
        match kind {
            FileKind::Sheet => {
                selection.pick(self.bitmap.apply(selection.sheet_options(), selection.grid).load(file)?, file)
            }
            FileKind::Svg if self.page && !self.parts => {
                let name = file.file_stem().unwrap_or_default().to_string_lossy();
                svg::Options::new().fonts(fonts.clone()).page(name).load(file)
            }
            _ if self.page => selection.clone().with_stage().load_vectors(file, kind, || fonts.clone()),
            _ => selection.load_vectors(file, kind, || fonts.clone()),
        }
    }
}
