//! Reads a file of any kind, as the flags say.

use std::path::Path;

use clap::Args;
use spritekiln::map::TileMap;
use spritekiln::pack::{self, Pack};
use spritekiln::{Art, Color, Error, Library, Result, sheet};
use spritekiln_pack::internal::{FileKind, source_names};

use crate::flags::{BitmapFlags, MapFlags, SelectionFlags, SpecimenFlags, SvgFontFlags};

#[derive(Args, Clone)]
pub struct Reader {
    #[command(flatten)]
    bitmap: BitmapFlags,
    #[command(flatten)]
    specimen: SpecimenFlags,
    #[command(flatten)]
    map: MapFlags,
    #[command(flatten)]
    pub svg_fonts: SvgFontFlags,
}

impl Reader {
    /// The file's kind, if the flags suit it.
    pub fn kind(&self, path: &Path, selection: &SelectionFlags) -> Result<FileKind> {
        let kind = FileKind::of(path)?;
        if let Some(mismatch) =
            self.bitmap.mismatch(&[kind]).or(self.mismatch(kind)).or(selection.mismatch(&[kind]))
        {
            // A file whose kind cannot be told counts as a sheet, and that reader's error says more than the flag's.
            if kind == FileKind::Sheet {
                sheet::load(path)?;
            }
            let cause = format!("{mismatch}, and this is another kind of file; see --help");
            return Err(Error::file(path.display(), None, cause));
        }
        Ok(kind)
    }

    /// Why these flags do not suit a kind of file.
    fn mismatch(&self, kind: FileKind) -> Option<&'static str> {
        if kind != FileKind::Font && self.specimen != SpecimenFlags::default() {
            Some("a flag is for fonts")
        } else if kind == FileKind::Pack {
            None
        } else if self.map.packed_map.is_some() {
            Some("--map is for packs")
        } else if kind != FileKind::Ldtk && self.map.level.is_some() {
            Some("--level is for LDtk projects")
        } else if !kind.is_map() && self.map != MapFlags::default() {
            Some("a flag is for maps")
        } else {
            None
        }
    }

    /// Reads a file of this [kind](Self::kind) as sprites. `text_color` is the colour of a font's text, unless a flag
    /// gives one.
    pub fn load(
        &self,
        path: &Path,
        kind: FileKind,
        selection: &SelectionFlags,
        text_color: Color,
    ) -> Result<Art> {
        let art = match kind {
            FileKind::Svg | FileKind::Swf | FileKind::Lottie => {
                return selection.load_vectors(path, kind, || self.svg_fonts.fonts());
            }
            FileKind::Sheet => self.bitmap.apply(selection.sheet_options(), selection.grid).load(path)?,
            FileKind::Font => self.specimen.load(path, text_color)?,
            FileKind::Tiled | FileKind::Ldtk => self.load_tiles(path)?,
            FileKind::Pack => pack::load(path)?.art(),
        };
        selection.pick(art, path)
    }

    /// Reads the sprites that a map uses.
    fn load_tiles(&self, path: &Path) -> Result<Art> {
        let mut library = Library::new();
        self.load_map(path, &mut library)?;
        let mut art = Art::new(path.display().to_string());
        for (_, name, asset) in library.sprites() {
            art.push(name, asset.clone());
        }
        for warning in library.warnings() {
            art.warn(&warning.element, &warning.cause);
        }
        Ok(art)
    }

    /// Reads a Tiled map, one level of an LDtk project, or either from a pack.
    pub fn load_map(&self, path: &Path, library: &mut Library) -> Result<TileMap> {
        let mut map = match FileKind::of(path)? {
            FileKind::Ldtk => self.map.pick_level(self.bitmap.ldtk_options().load(path, library)?, path)?,
            FileKind::Pack => return self.map_in(&pack::load(path)?, path, library),
            _ => self.bitmap.tiled_options().load(path, library)?,
        };
        self.map.hide_layers(&mut map, path);
        Ok(map)
    }

    /// The map or the level that the flags choose of the pack at this path.
    pub fn map_in(&self, pack: &Pack, path: &Path, library: &mut Library) -> Result<TileMap> {
        let mut map = self.map.pick_from_pack(pack, path, library)?;
        self.map.hide_layers(&mut map, path);
        Ok(map)
    }

    /// Which kind of map to show of a pack, if the flags ask for one or the pack holds nothing else.
    pub fn map_kind_in(&self, pack: &Pack, selection: &SelectionFlags) -> Option<FileKind> {
        let map_count = pack.maps().chain(pack.projects()).count();
        let has_only_maps = map_count > 0 && source_names(pack).count() == map_count;
        if self.map == MapFlags::default() && (!has_only_maps || selection.picks_sprites()) {
            return None;
        }
        let name = self.map.name_in(pack);
        Some(if pack.projects().any(|project| project == name) { FileKind::Ldtk } else { FileKind::Tiled })
    }
}
