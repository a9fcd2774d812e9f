//! Makes sprites and clips of the frames that any kind of sheet describes.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::Path;

use glam::{IVec2, UVec2, Vec2};
use image::{DynamicImage, Pixel, Rgba, RgbaImage};
use spritekiln_core::internal::{ArtExt, AssetExt, PixelRect};
use spritekiln_core::{Art, Asset, Borders, Clip, Error, HitShape, Rect, Result};
use spritekiln_files::internal::{Cutter, Description, clear_color, decode_upright};
use spritekiln_files::limits;

use super::options::Mask;
use super::{KINDS, Options};
use crate::naming;

/// Lengths are in pixels, from the top left of the untrimmed, upright frame.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub name: String,
    /// In the image.
    pub area: PixelRect,
    pub is_rotated: bool,
    /// Where that area goes.
    pub trim: IVec2,
    pub size: UVec2,
    pub pivot: Option<Vec2>,
    /// The middle of a nine-slice.
    pub center: Option<Rect>,
    pub seconds: Option<f32>,
    pub hit_boxes: Vec<(String, Rect)>,
    pub points: Vec<(String, Vec2)>,
}

impl Frame {
    pub fn whole(name: String, area: PixelRect) -> Self {
        Self { name, area, size: area.size(), ..Self::default() }
    }
}

pub(super) struct Sequence {
    pub name: String,
    /// Positions among the frames, in the order to play them.
    pub frames: Vec<usize>,
    pub is_ping_pong: bool,
    /// 0 is for ever.
    pub plays: u16,
}

impl Sequence {
    pub fn new(name: String, frames: Vec<usize>) -> Self {
        Self { name, frames, is_ping_pong: false, plays: 0 }
    }
}

pub(super) struct Builder<'a> {
    file: &'a str,
    pub options: &'a Options,
    pub art: Art,
    pub sequences: Vec<Sequence>,
    pub pixels_used: u64,
    pixels_cut: u64,
    seconds: Vec<f32>,
    names: Names,
    mask: Option<RgbaImage>,
}

/// Hands out names that differ from each other.
#[derive(Default)]
struct Names {
    taken: HashSet<String>,
    copies: HashMap<String, u32>,
}

impl Names {
    fn claim(&mut self, wanted: String, art: &mut Art) -> String {
        let mut name = wanted.clone();
        while !self.taken.insert(name.clone()) {
            let copies = self.copies.entry(wanted.clone()).or_insert(1);
            *copies += 1;
            name = format!("{wanted}~{copies}");
        }
        if name != wanted {
            art.warn(wanted, format!("an earlier one has this name, so this one is `{name}`"));
        }
        name
    }
}

/// Grey is half way, and a clear pixel of the mask is as white as paper.
pub(super) fn apply_mask(pixel: &mut Rgba<u8>, mask: Rgba<u8>, is_white_opaque: bool) {
    let lightness = u32::from(mask.to_luma()[0]);
    let cover = if is_white_opaque { lightness } else { 255 - lightness } * u32::from(mask[3]) / 255;
    pixel[3] = ((u32::from(pixel[3]) * cover + 127) / 255) as u8;
}

impl<'a> Builder<'a> {
    pub fn new(file: &'a str, options: &'a Options) -> Result<Self> {
        let is_sane = |number: f32| (1e-4..=1e4).contains(&number);
        if !(is_sane(options.density)
            && is_sane(options.frame_rate)
            && options.anchor.is_none_or(|anchor| anchor.abs().cmple(Vec2::splat(1e4)).all()))
        {
            let cause = "the pixels per unit and the frame rate must be from 0.0001 to 10000, and the anchor within 10000";
            return Err(Error::file(file, None, cause));
        }
        let (art, sequences, seconds) = (Art::new(file), Vec::new(), Vec::new());
        Ok(Self {
            file,
            options,
            art,
            sequences,
            pixels_used: 0,
            pixels_cut: 0,
            seconds,
            names: Names::default(),
            mask: None,
        })
    }

    pub fn stem(&self) -> String {
        Path::new(self.file).file_stem().map_or(self.file.into(), |stem| stem.to_string_lossy()).into_owned()
    }

    pub fn error(&self, element: Option<&str>, cause: impl Display) -> Error {
        Error::file(self.file, element, cause)
    }

    pub fn unknown_kind(&self) -> Error {
        self.error(None, format!("it is not of a kind that is known; {KINDS}"))
    }

    /// The image that a description names, and the size that it says that has.
    pub fn open(
        &mut self,
        description: &Description<'_>,
        (named, size): (Option<&str>, Option<UVec2>),
        is_only_image: bool,
    ) -> Result<Cutter> {
        let image =
            description.image(named, is_only_image, self.art.warnings_mut(), &mut self.pixels_used)?;
        let real = UVec2::new(image.width(), image.height());
        if let Some(size) = size.filter(|size| *size != real) {
            let cause = format!(
                "it is {} x {}, but the description is of one of {} x {}",
                real.x, real.y, size.x, size.y
            );
            self.art.warn(format!("image {}", named.unwrap_or_default()), cause);
        }
        self.prepare(image, description)
    }

    /// Applies the colour key and the mask image.
    pub fn prepare(&mut self, image: DynamicImage, description: &Description<'_>) -> Result<Cutter> {
        let mut image = image.into_rgba8();
        if let Some([red, green, blue, _]) = self.options.color_key.map(|key| key.to_array()) {
            clear_color(&mut image, [red, green, blue]);
        }
        if let Some(Mask::Image(name)) = &self.options.mask {
            let refuse = |cause: String| Error::file(self.file, Some(&format!("mask {name}")), cause);
            let mask = match &mut self.mask {
                Some(mask) => mask,
                none => {
                    let (bytes, _) =
                        description.links.open(Path::new(name)).map_err(|error| refuse(error.to_string()))?;
                    none.insert(
                        decode_upright(&bytes, name, &mut 0)
                            .map_err(|error| refuse(error.to_string()))?
                            .into_rgba8(),
                    )
                }
            };
            if mask.dimensions() != image.dimensions() {
                let (width, height) = image.dimensions();
                return Err(refuse(format!(
                    "it is {} x {}, but the image is {width} x {height}",
                    mask.width(),
                    mask.height()
                )));
            }
            image
                .pixels_mut()
                .zip(mask.pixels())
                .for_each(|(pixel, mask)| apply_mask(pixel, *mask, self.options.is_white_opaque));
        }
        Ok(Cutter::new(image))
    }

    pub fn len(&self) -> usize {
        self.seconds.len()
    }

    pub fn add(&mut self, frame: Frame, cutter: &mut Cutter) -> Result<()> {
        let refuse = |cause: String| Error::file(self.file, Some(&frame.name), cause);
        if self.len() == limits::SHEET_FRAMES {
            return Err(
                self.error(None, format!("it has more than the limit of {} frames", limits::SHEET_FRAMES))
            );
        }
        cutter
            .check(frame.area)
            .map_err(refuse)?
            .into_iter()
            .for_each(|cause| self.art.warn(&frame.name, cause));
        let (bitmap, corner) =
            cutter.cut(frame.area, frame.is_rotated, &mut self.pixels_cut).map_err(refuse)?;

        let (density, size) = (self.options.density, frame.size.as_vec2());
        let pivot =
            self.options.anchor.map(|share| share * size).or(frame.pivot).unwrap_or((size / 2.0).floor());
        // A pivot that a file gives as a rounded share is meant to be on a pixel's corner.
        let pivot =
            Vec2::select((pivot - pivot.round()).abs().cmplt(Vec2::splat(1e-3)), pivot.round(), pivot);
        let center = frame.center.unwrap_or(Rect::new(Vec2::ZERO, size));
        let (near, far) = (center.min / density, (size - center.max) / density);
        let mut asset = Asset::from_bitmap(bitmap, corner + frame.trim, density)
            .with_frame(Rect::new(Vec2::ZERO, size / density))
            .with_origin(pivot / density)
            .with_borders(Borders { left: near.x, top: near.y, right: far.x, bottom: far.y })
            .with_sampling(self.options.sampling);
        for (name, Rect { min, max }) in frame.hit_boxes {
            asset =
                asset.with_hit_shape(name, HitShape::Rect(Rect { min: min / density, max: max / density }));
        }
        asset = frame
            .points
            .into_iter()
            .fold(asset, |asset, (name, point)| asset.with_point(name, point / density));

        let usual = self.options.frame_rate.recip();
        if frame.seconds.is_some_and(|seconds| seconds <= 0.0) {
            self.art.warn(&frame.name, format!("its duration is not above 0, so it shows for {usual:.3} s"));
        }
        self.seconds.push(frame.seconds.filter(|seconds| *seconds > 0.0).unwrap_or(usual));
        let name = self.names.claim(frame.name, &mut self.art);
        self.art.push(name, asset);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Art> {
        if self.seconds.is_empty() {
            return Err(self.error(None, "it has no frames"));
        }
        if self.options.has_numbered_clips {
            let given: HashSet<String> =
                self.sequences.iter().map(|sequence| sequence.name.clone()).collect();
            let numbered =
                naming::numbered(self.art.sprites().map(|(name, _)| naming::without_extension(name)));
            let new = numbered.into_iter().filter(|(name, _)| !given.contains(name));
            self.sequences.extend(new.map(|(name, frames)| Sequence::new(name, frames)));
        }
        let mut names = Names::default();
        for Sequence { name, frames, is_ping_pong, plays } in self.sequences {
            let (name, frames) = (
                names.claim(name, &mut self.art),
                frames.into_iter().map(|frame| (frame, self.seconds[frame])),
            );
            let finish = |clip: Clip| if is_ping_pong { clip.ping_pong() } else { clip }.repeated(plays);
            self.art.add_clip(name, frames.collect(), finish)?;
        }
        Ok(self.art)
    }
}
