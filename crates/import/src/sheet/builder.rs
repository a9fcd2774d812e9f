//! Makes sprites and clips of the frames that any format of sheet describes.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;

use glam::{UVec2, Vec2};
use image::DynamicImage;
use spritekiln_core::internal::{ArtExt, AssetExt};
use spritekiln_core::{Art, Asset, Borders, Clip, Error, HitShape, Rect, Result};
use spritekiln_files::internal::{Cutter, Description};
use spritekiln_files::limits;

use super::Options;
use super::frame::{Frame, SheetClip};
use super::options::Mask;
use super::transparency::{Transparency, unpremultiply};
use crate::naming;

/// The pixels per unit and the frame rates that are accepted. Both are divided by, so neither may be near 0.
const RATE_RANGE: RangeInclusive<f32> = 1e-4..=1e4;
/// How far from its frame an anchor may be, in frames.
const MAX_ANCHOR: f32 = 1e4;
/// Files round a pivot's share of the frame, so a pivot this near to a pixel's corner is meant to be on it.
const PIVOT_SNAP_PIXELS: f32 = 1e-3;

/// What a description says about an image that holds its frames.
pub(super) struct ImageReference<'a> {
    pub path: Option<&'a str>,
    pub size: Option<UVec2>,
    /// Whether the description has no other image. If so, an image named like the description can stand in.
    pub is_only_image: bool,
    /// Whether its colours are stored multiplied by their alpha.
    pub is_premultiplied: bool,
}

pub(super) struct Builder<'a> {
    file: &'a str,
    pub options: &'a Options,
    pub transparency: Transparency<'a>,
    /// The sprites and the warnings so far. The clips join them in [`finish`](Self::finish).
    pub art: Art,
    pub clips: Vec<SheetClip>,
    /// The pixels decoded so far, which are limited.
    pub pixels_used: u64,
    /// The pixels copied into sprites so far, which are limited too, since frames can overlap.
    pixels_cut: u64,
    /// The bytes of the images that have been opened, which are limited as well.
    image_bytes: u64,
    /// The duration of each frame that has been added.
    frame_seconds: Vec<f32>,
    sprite_names: UniqueNames,
}

impl<'a> Builder<'a> {
    pub fn new(file: &'a str, options: &'a Options) -> Result<Self> {
        let are_rates_valid =
            RATE_RANGE.contains(&options.density) && RATE_RANGE.contains(&options.frame_rate);
        let is_anchor_valid =
            options.anchor.is_none_or(|anchor| anchor.abs().cmple(Vec2::splat(MAX_ANCHOR)).all());
        if !(are_rates_valid && is_anchor_valid) {
            let cause = "the pixels per unit and the frame rate must be from 0.0001 to 10000, and the anchor within 10000";
            return Err(Error::file(file, None, cause));
        }
        Ok(Self {
            file,
            options,
            transparency: Transparency::new(options),
            art: Art::new(file),
            clips: Vec::new(),
            pixels_used: 0,
            pixels_cut: 0,
            image_bytes: 0,
            frame_seconds: Vec::new(),
            sprite_names: UniqueNames::default(),
        })
    }

    /// The file's name without its folder and extension, which unnamed sprites and clips are named after.
    pub fn stem(&self) -> String {
        Path::new(self.file).file_stem().map_or(self.file.into(), |stem| stem.to_string_lossy()).into_owned()
    }

    pub fn frame_count(&self) -> usize {
        self.frame_seconds.len()
    }

    pub fn error(&self, element: Option<&str>, cause: impl Display) -> Error {
        Error::file(self.file, element, cause)
    }

    /// Finds, decodes and [prepares](Self::prepare_image) an image that a description names.
    pub fn open_image(
        &mut self,
        reference: ImageReference<'_>,
        description: &Description<'_>,
    ) -> Result<Cutter> {
        let mut image = self.decode_image(&reference, description)?.into_rgba8();
        let actual = UVec2::new(image.width(), image.height());
        if let Some(stated) = reference.size
            && stated != actual
        {
            let cause = format!(
                "it is {} x {}, but the description is of one of {} x {}",
                actual.x, actual.y, stated.x, stated.y
            );
            self.art.warn(format!("image {}", reference.path.unwrap_or_default()), cause);
        }
        if reference.is_premultiplied {
            unpremultiply(&mut image);
        }
        self.prepare_image(image.into(), description)
    }

    fn decode_image(
        &mut self,
        reference: &ImageReference<'_>,
        description: &Description<'_>,
    ) -> Result<DynamicImage> {
        let image_error = |cause: String| description.image_error(reference.path, cause);
        let result =
            description.image_bytes(reference.path, reference.is_only_image, self.art.warnings_mut());
        let bytes = result.map_err(image_error)?;
        self.image_bytes += bytes.len() as u64;
        if self.image_bytes > limits::LINKED_BYTES {
            return Err(image_error(format!(
                "the images are past the limit of {} MiB",
                limits::LINKED_BYTES >> 20
            )));
        }
        description.decode(&bytes, reference.path, self.art.warnings_mut(), &mut self.pixels_used)
    }

    pub fn warn_of_polygon(&mut self, frame_name: &str) {
        let cause = "it was packed as a polygon, so parts of its neighbours may show; pack rectangles";
        self.art.warn(frame_name, cause);
    }

    /// Applies the colour key and the mask image, so that frames can be cut from the result.
    pub fn prepare_image(&mut self, image: DynamicImage, description: &Description<'_>) -> Result<Cutter> {
        let mut image = image.into_rgba8();
        self.transparency.apply_color_key(&mut image);
        if let Some(Mask::Image(path)) = &self.options.mask {
            let result =
                self.transparency.apply_mask_image(&mut image, path, description.links, &mut self.art);
            result.map_err(|cause| self.error(Some(&format!("mask {path}")), cause))?;
        }
        Ok(Cutter::new(image))
    }

    /// Cuts a frame out of its image, and adds it as a sprite.
    pub fn add(&mut self, frame: Frame, cutter: &mut Cutter) -> Result<()> {
        if self.frame_count() == limits::SHEET_FRAMES {
            let cause = format!("it has more than the limit of {} frames", limits::SHEET_FRAMES);
            return Err(self.error(None, cause));
        }
        let frame_error = |cause: String| Error::file(self.file, Some(&frame.name), cause);
        if let Some(warning) = cutter.check(frame.area).map_err(frame_error)? {
            self.art.warn(&frame.name, warning);
        }
        let cut = if frame.is_upside_down { Cutter::cut_upside_down } else { Cutter::cut };
        let (bitmap, corner) =
            cut(cutter, frame.area, frame.is_rotated, &mut self.pixels_cut).map_err(frame_error)?;
        let asset = Asset::from_bitmap(bitmap, corner + frame.trim_offset, self.options.density);
        let asset = self.with_geometry(asset, &frame).with_sampling(self.options.sampling);
        let asset = self.with_markers(asset, &frame);

        let seconds = self.duration(&frame);
        self.frame_seconds.push(seconds);
        let name = self.sprite_names.claim(frame.name, &mut self.art);
        self.art.push(name, asset);
        Ok(())
    }

    /// Gives a sprite the frame's size, pivot and nine-slice borders, in design units.
    fn with_geometry(&self, asset: Asset, frame: &Frame) -> Asset {
        let density = self.options.density;
        let size = frame.size.as_vec2();
        let center = frame.center.unwrap_or(Rect::new(Vec2::ZERO, size));
        let top_left = center.min / density;
        let bottom_right = (size - center.max) / density;
        asset
            .with_frame(Rect::new(Vec2::ZERO, size / density))
            .with_origin(self.pivot(frame) / density)
            .with_borders(Borders {
                left: top_left.x,
                top: top_left.y,
                right: bottom_right.x,
                bottom: bottom_right.y,
            })
    }

    /// Gives a sprite the frame's hit boxes and points, in design units.
    fn with_markers(&self, mut asset: Asset, frame: &Frame) -> Asset {
        let density = self.options.density;
        for (name, area) in &frame.hit_boxes {
            let area = Rect { min: area.min / density, max: area.max / density };
            asset = asset.with_hit_shape(name, HitShape::Rect(area));
        }
        for (name, point) in &frame.points {
            asset = asset.with_point(name, *point / density);
        }
        asset
    }

    /// The pivot in pixels: the anchor of the options, or else the file's pivot, or else the centre.
    fn pivot(&self, frame: &Frame) -> Vec2 {
        let size = frame.size.as_vec2();
        let pivot = match self.options.anchor {
            Some(share) => share * size,
            None => frame.pivot.unwrap_or((size / 2.0).floor()),
        };
        let is_near_corner = (pivot - pivot.round()).abs().cmplt(Vec2::splat(PIVOT_SNAP_PIXELS));
        Vec2::select(is_near_corner, pivot.round(), pivot)
    }

    fn duration(&mut self, frame: &Frame) -> f32 {
        let default = self.options.frame_rate.recip();
        if frame.seconds.is_some_and(|seconds| seconds <= 0.0) {
            self.art
                .warn(&frame.name, format!("its duration is not above 0, so it shows for {default:.3} s"));
        }
        frame.seconds.filter(|seconds| *seconds > 0.0).unwrap_or(default)
    }

    pub fn finish(mut self) -> Result<Art> {
        if self.frame_count() == 0 {
            return Err(self.error(None, "it has no frames"));
        }
        if self.options.has_numbered_clips {
            self.add_numbered_clips();
        }
        let mut clip_names = UniqueNames::default();
        for SheetClip { name, frames, is_ping_pong, plays } in self.clips {
            let name = clip_names.claim(name, &mut self.art);
            let timed_frames = frames.into_iter().map(|frame| (frame, self.frame_seconds[frame])).collect();
            self.art.add_clip(name, timed_frames, |mut clip: Clip| {
                if is_ping_pong {
                    clip = clip.ping_pong();
                }
                clip.repeated(plays)
            })?;
        }
        Ok(self.art)
    }

    /// A clip that the file itself defines takes the place of a numbered clip of the same name.
    fn add_numbered_clips(&mut self) {
        let defined: HashSet<String> = self.clips.iter().map(|clip| clip.name.clone()).collect();
        let names = self.art.sprites().map(|(name, _)| naming::without_extension(name));
        for clip in naming::numbered_clips(names) {
            if !defined.contains(&clip.name) {
                self.clips.push(SheetClip::new(clip.name, clip.frames));
            }
        }
    }
}

/// Hands out names that differ from each other.
#[derive(Default)]
struct UniqueNames {
    taken: HashSet<String>,
    /// The last number that was put after each name.
    copies: HashMap<String, u32>,
}

impl UniqueNames {
    /// Gives `wanted` if it is free. Otherwise it gives `wanted~2` or the like, and adds a warning to `art`.
    fn claim(&mut self, wanted: String, art: &mut Art) -> String {
        let mut name = wanted.clone();
        while self.taken.contains(&name) {
            let copies = self.copies.entry(wanted.clone()).or_insert(1);
            *copies += 1;
            name = format!("{wanted}~{copies}");
        }
        self.taken.insert(name.clone());
        if name != wanted {
            art.warn(wanted, format!("an earlier one has this name, so this one is `{name}`"));
        }
        name
    }
}
