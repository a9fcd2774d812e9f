//! The settings for reading an SVG, and the calls that read one.

use std::path::Path;

use glam::Vec2;
use spritekiln_core::{Art, Result};
use spritekiln_files::Folder;
use spritekiln_files::internal::Links;

use super::{Fonts, extract};
use crate::linked::load_art;

const DEFAULT_FRAME_RATE: f32 = 12.0;

/// What one design unit is in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Units {
    /// A CSS pixel, at 96 to the inch, as in a browser. A page of 64 mm is 241.9 units wide.
    #[default]
    Pixels,
    /// A unit of the root's `viewBox`. Without one, a pixel.
    ViewBox,
    /// Whatever makes the page this wide.
    PageWidth(f32),
    /// Whatever makes the page this high.
    PageHeight(f32),
}

/// Which parts of a file become sprites. Each variant but the default is set by one method of [`Options`].
#[derive(Clone, Debug, Default)]
pub(super) enum Selection {
    #[default]
    Named,
    Only(Vec<String>),
    Whole(String),
    Page(String),
    Groups,
    Grid(Vec2),
}

/// Says which sprites an SVG holds and how to read them. One value serves any number of files.
///
/// [`only`](Self::only), [`whole`](Self::whole), [`page`](Self::page),
/// [`split_groups`](Self::split_groups) and [`grid`](Self::grid) exclude each other. The last one counts.
///
/// ```no_run
/// # use spritekiln_import::svg;
/// let art = svg::Options::new().numbered_clips().pivot("hero", [12.0, 40.0]).load("art/hero.svg")?;
/// # Ok::<(), spritekiln_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) selection: Selection,
    pub(super) units: Units,
    pub(super) pivots: Vec<(String, Vec2)>,
    pub(super) has_numbered_clips: bool,
    pub(super) has_puppets: bool,
    pub(super) layer_clips: Vec<String>,
    pub(super) frame_rate: f32,
    pub(super) fonts: Option<Fonts>,
    file_name: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// The named children of the root or of its layers, and the symbols, in CSS pixels.
    pub fn new() -> Self {
        Self {
            selection: Selection::Named,
            units: Units::Pixels,
            pivots: Vec::new(),
            has_numbered_clips: false,
            has_puppets: false,
            layer_clips: Vec::new(),
            frame_rate: DEFAULT_FRAME_RATE,
            fonts: None,
            file_name: None,
        }
    }

    /// Takes just these elements, by name or raw id, from any depth, even if they are hidden.
    pub fn only(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection = Selection::Only(names.into_iter().map(Into::into).collect());
        self
    }

    /// Takes the file as one sprite. Its bounds hold the page, and any art that lies off it.
    pub fn whole(mut self, name: impl Into<String>) -> Self {
        self.selection = Selection::Whole(name.into());
        self
    }

    /// Takes the file as a viewer shows it: cut to the page, with the pivot at the top left.
    /// Names mean nothing here, so a `hitbox` is drawn like anything else.
    pub fn page(mut self, name: impl Into<String>) -> Self {
        self.selection = Selection::Page(name.into());
        self
    }

    /// Makes a sprite of each top-level group, and of each cluster of loose shapes that overlap.
    /// For `props.svg` they are `props_0`, `props_1` and so on, in the file's order.
    pub fn split_groups(mut self) -> Self {
        self.selection = Selection::Groups;
        self
    }

    /// Cuts the page into cells of this size, in design units. For `props.svg` they are `props_0`,
    /// `props_1` and so on, row by row. An empty cell keeps its number and makes no sprite.
    pub fn grid(mut self, cell_size: impl Into<Vec2>) -> Self {
        self.selection = Selection::Grid(cell_size.into());
        self
    }

    /// Sets what a design unit is.
    pub fn units(mut self, units: Units) -> Self {
        self.units = units;
        self
    }

    /// Sets a sprite's pivot, from the top left of its bounds, whatever the file says.
    pub fn pivot(mut self, sprite: impl Into<String>, pivot: impl Into<Vec2>) -> Self {
        self.pivots.push((sprite.into(), pivot.into()));
        self
    }

    /// Makes clips of numbered sprites: `run_0`, `run_1`, … `run_10` become `run`, in numeric order.
    pub fn numbered_clips(mut self) -> Self {
        self.has_numbered_clips = true;
        self
    }

    /// Makes a clip of the layers in a group, hidden ones too, from the bottom up. Its frames are
    /// the sprites `group/0`, `group/1` and so on, and share one pivot.
    ///
    /// The file's own name, without its extension, stands for the layers at the top of the file.
    pub fn layer_clip(mut self, group: impl Into<String>) -> Self {
        self.layer_clips.push(group.into());
        self
    }

    /// Gives a `Puppet` of the same name beside each named sprite, for code to pose. The named elements in the sprite are
    /// its parts, nested as they are in the file. Each turns around its own `pivot`, or else around its middle.
    pub fn puppets(mut self) -> Self {
        self.has_puppets = true;
        self
    }

    /// Sets the frames a second of the clips. It is 12 by default.
    pub fn frame_rate(mut self, frames_per_second: f32) -> Self {
        self.frame_rate = frames_per_second;
        self
    }

    /// Sets the fonts for text. By default [`load`](Self::load) has the system's, and the others have none.
    pub fn fonts(mut self, fonts: Fonts) -> Self {
        self.fonts = Some(fonts);
        self
    }

    /// Sets what the file is called in messages and in the names that are made from it.
    /// By default that is its path, or `svg` for bytes.
    pub fn file_name(mut self, name: impl Into<String>) -> Self {
        self.file_name = Some(name.into());
        self
    }

    /// Reads bytes or text. It touches no disk, so a linked bitmap gives a warning.
    ///
    /// # Errors
    /// It is not an SVG, it is past one of the [limits](spritekiln_files::limits), or it lacks a name that was asked for.
    pub fn parse(&self, bytes: impl AsRef<[u8]>) -> Result<Art> {
        let file = self.file_name.as_deref().unwrap_or("svg");
        extract::read(file, bytes.as_ref(), Links::default(), self)
    }

    /// Reads a file, and follows its links from its folder as an editor does.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), or the file cannot be read.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Art> {
        self.open(&Links::anywhere(), path.as_ref())
    }

    /// Reads a file in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), or the file is not in the folder.
    pub fn load_confined(&self, folder: &Folder, path: impl AsRef<Path>) -> Result<Art> {
        self.open(&Links::confined(folder), path.as_ref())
    }

    pub(crate) fn open(&self, links: &Links, path: &Path) -> Result<Art> {
        load_art(links, path, self.file_name.as_deref(), |source| {
            extract::read(&source.file, &source.bytes, source.links, self)
        })
    }
}
