//! The settings for reading a bitmap or a sheet, and the calls that read one.

use std::path::Path;

use glam::Vec2;
use spritekiln_core::{Art, Color, Result, Sampling};
use spritekiln_files::internal::{Description, Links, Source};
use spritekiln_files::{Files, Folder};

use super::{Grid, formats};
use crate::linked::load_art;

const DEFAULT_FRAME_RATE: f32 = 12.0;

/// Where the mask that gives an image its transparency is.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mask {
    /// In the image file at this path.
    Image(String),
    /// In the same image, under each row of cels.
    RowBelow,
}

/// How to read a bitmap or a sheet.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) grid: Option<Grid>,
    pub(super) color_key: Option<Color>,
    pub(super) mask: Option<Mask>,
    pub(super) is_white_opaque: bool,
    pub(super) sampling: Sampling,
    /// The pixels to a design unit.
    pub(super) density: f32,
    pub(super) anchor: Option<Vec2>,
    pub(super) has_numbered_clips: bool,
    pub(super) frame_rate: f32,
    files: Files,
    file_name: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// One pixel to a design unit, smooth sampling, and transparency from alpha.
    pub fn new() -> Self {
        Self {
            grid: None,
            color_key: None,
            mask: None,
            is_white_opaque: false,
            sampling: Sampling::Smooth,
            density: 1.0,
            anchor: None,
            has_numbered_clips: false,
            frame_rate: DEFAULT_FRAME_RATE,
            files: Files::new(),
            file_name: None,
        }
    }

    /// Cuts an image into cels. `coin.png` gives the sprites `coin_0`, `coin_1` and so on, and the clip `coin`.
    pub fn grid(mut self, grid: Grid) -> Self {
        self.grid = Some(grid);
        self
    }

    /// Makes each pixel of exactly this colour clear. It leaves no rim when the sprite is smoothed.
    pub fn color_key(mut self, color: Color) -> Self {
        self.color_key = Some(color);
        self
    }

    /// Takes transparency from another image of the same size, which is black where the art shows.
    /// Its path is relative to the file that is read.
    pub fn mask(mut self, image: impl Into<String>) -> Self {
        self.mask = Some(Mask::Image(image.into()));
        self
    }

    /// Takes the transparency of each row of cels from the row under it, which is black where the art shows.
    /// With no grid, the mask is the lower half of the image.
    pub fn mask_row(mut self) -> Self {
        self.mask = Some(Mask::RowBelow);
        self
    }

    /// Says that the mask is the other way round: white where the art shows.
    pub fn white_is_opaque(mut self) -> Self {
        self.is_white_opaque = true;
        self
    }

    /// Gives the sprites [`Sampling::Crisp`].
    pub fn pixel_art(mut self) -> Self {
        self.sampling = Sampling::Crisp;
        self
    }

    /// Sets the pixels to a design unit, such as 2 for art that was exported at double size.
    pub fn pixels_per_unit(mut self, density: f32) -> Self {
        self.density = density;
        self
    }

    /// Puts every pivot at a share of the untrimmed frame: `[0.5, 1.0]` is the middle of the bottom edge.
    /// By default it is the file's own, or else the centre, rounded down to a whole pixel.
    pub fn anchor(mut self, share: impl Into<Vec2>) -> Self {
        self.anchor = Some(share.into());
        self
    }

    /// Makes the clip `run` of the frames `run_0.png`, `run_1.png` and so on, in numeric order.
    pub fn numbered_clips(mut self) -> Self {
        self.has_numbered_clips = true;
        self
    }

    /// Sets the frames a second where the file gives no durations. It is 12 by default.
    pub fn frame_rate(mut self, frames_per_second: f32) -> Self {
        self.frame_rate = frames_per_second;
        self
    }

    /// Gives [`parse`](Self::parse) the images, masks and other packs that the bytes name.
    pub fn files(mut self, files: Files) -> Self {
        self.files = files;
        self
    }

    /// Sets what the file is called in messages and in the names that are made from it.
    /// By default that is its path, or `sheet` for bytes.
    pub fn file_name(mut self, name: impl Into<String>) -> Self {
        self.file_name = Some(name.into());
        self
    }

    /// Reads an image or a description from bytes. It touches no disk; see [`files`](Self::files).
    ///
    /// # Errors
    /// It cannot be understood, an image is missing, a frame lies outside its image, or it is past one of the [limits](spritekiln_files::limits).
    pub fn parse(&self, bytes: impl AsRef<[u8]>) -> Result<Art> {
        let file = self.file_name.as_deref().unwrap_or("sheet");
        self.read(Source::of(file, bytes.as_ref(), Links::in_memory(&self.files))?)
    }

    /// Reads a file, and the others that it names from its folder.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), or the file cannot be read.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Art> {
        load_art(&Links::anywhere(), path.as_ref(), self.file_name.as_deref(), |source| self.read(source))
    }

    /// Reads a file in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), or the file is not in the folder.
    pub fn load_confined(&self, folder: &Folder, path: impl AsRef<Path>) -> Result<Art> {
        load_art(&Links::confined(folder), path.as_ref(), self.file_name.as_deref(), |source| {
            self.read(source)
        })
    }

    fn read(&self, source: Source<'_>) -> Result<Art> {
        let description = Description { file: &source.file, links: &source.links };
        formats::read(&source.bytes, &description, self)
    }

    pub(super) fn has_mask_rows(&self) -> bool {
        self.mask == Some(Mask::RowBelow)
    }

    /// Whether the options say how to cut an image up, which only a plain image leaves open.
    pub(super) fn cuts_image(&self) -> bool {
        self.grid.is_some() || self.has_mask_rows()
    }
}
