//! Compares pictures, and leaves an expected / difference / actual strip when they differ.

use std::path::{Path, PathBuf};

use resvg::usvg;
use spritekiln::image::{self, Rgba, RgbaImage, imageops};

/// The samples in a pixel at the standard quality.
const SAMPLES: u32 = 16;
/// A pixel is on an edge if it and its neighbours span at least this many levels.
const EDGE_CONTRAST: u8 = 16;

/// A driver with a coarse grid may have this many times the outliers against a stored reference.
const COARSE_OUTLIERS: f32 = 2.5;

/// Whether the driver rounds vertices to a sixteenth of a pixel, as SwiftShader does, and not to a 256th. wgpu does
/// not say, so whoever runs the tests must.
pub fn has_coarse_grid() -> bool {
    std::env::var_os("SPRITEKILN_COARSE_GRID").is_some()
}

/// How far two pictures may differ.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// The levels by which any pixel may differ.
    pub channel: u8,
    pub outliers: Outliers,
}

/// The pixels that may pass the channel tolerance, because a sample fell on the other side of an edge.
///
/// Each must lie on an edge in both pictures, so a shape that only one of them has is never excused.
#[derive(Clone, Copy)]
pub struct Outliers {
    pub count: usize,
    /// Each sample that changes sides moves a pixel by a sixteenth of the edge's contrast.
    pub moved_samples: u32,
}

pub const EXACT: Tolerance = Tolerance::within(0);
pub const ROUNDING: Tolerance = Tolerance::within(2);

impl Tolerance {
    /// With no outliers.
    pub const fn within(channel: u8) -> Self {
        Self { channel, outliers: Outliers::at_most(0) }
    }

    /// For a stored reference, which another driver may have drawn.
    pub fn of_reference(outliers: Outliers) -> Self {
        let count = (outliers.count as f32 * COARSE_OUTLIERS) as usize;
        Self { channel: 12, outliers }.with_outliers_if_coarse(count)
    }

    /// The same, but with this many outliers on a driver with a coarse grid.
    pub fn with_outliers_if_coarse(self, count: usize) -> Self {
        if has_coarse_grid() { Self { outliers: Outliers { count, ..self.outliers }, ..self } } else { self }
    }
}

impl Outliers {
    pub const fn at_most(count: usize) -> Self {
        Self { count, moved_samples: 4 }
    }

    /// The levels that they may add to the channel tolerance, where the pictures have this contrast.
    fn extra_levels(self, contrast: u8) -> u32 {
        if contrast < EDGE_CONTRAST {
            return 0;
        }
        u32::from(contrast) * self.moved_samples / SAMPLES
    }
}

/// Why two pictures are not alike.
#[derive(Debug)]
pub enum Mismatch {
    /// The first pixel that differs by more than an edge can explain.
    Pixel { x: u32, y: u32, levels: u8 },
    /// Only edges differ, but in too many pixels.
    Edges { outliers: usize, allowed: usize },
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Pixel { x, y, levels } => {
                write!(formatter, "the pixel at {x}, {y} is off by {levels} levels")
            }
            Self::Edges { outliers, allowed } => {
                write!(formatter, "{outliers} pixels on edges are off, and {allowed} may be")
            }
        }
    }
}

/// In levels. Colour counts only as far as it shows.
pub fn difference(a: &Rgba<u8>, b: &Rgba<u8>) -> u8 {
    let shown = |pixel: &Rgba<u8>, channel: usize| {
        (f32::from(pixel[channel]) * f32::from(pixel[3]) / 255.0).round() as u8
    };
    (0..3).map(|channel| shown(a, channel).abs_diff(shown(b, channel))).fold(a[3].abs_diff(b[3]), u8::max)
}

/// The largest difference among a pixel and its eight neighbours.
fn contrast(image: &RgbaImage, x: u32, y: u32) -> u8 {
    let mut pixels = Vec::new();
    for row in y.saturating_sub(1)..=y + 1 {
        for column in x.saturating_sub(1)..=x + 1 {
            pixels.extend(image.get_pixel_checked(column, row));
        }
    }
    let mut largest = 0;
    for a in &pixels {
        for b in &pixels {
            largest = largest.max(difference(a, b));
        }
    }
    largest
}

#[track_caller]
pub fn compare(expected: &RgbaImage, actual: &RgbaImage, tolerance: Tolerance) -> Result<(), Mismatch> {
    assert_eq!(expected.dimensions(), actual.dimensions());
    let mut outliers = 0;
    for ((x, y, wanted), drawn) in expected.enumerate_pixels().zip(actual.pixels()) {
        let levels = difference(wanted, drawn);
        if levels <= tolerance.channel {
            continue;
        }
        let shared_contrast = contrast(expected, x, y).min(contrast(actual, x, y));
        if u32::from(levels - tolerance.channel) > tolerance.outliers.extra_levels(shared_contrast) {
            return Err(Mismatch::Pixel { x, y, levels });
        }
        outliers += 1;
    }
    let allowed = tolerance.outliers.count;
    if outliers > allowed {
        return Err(Mismatch::Edges { outliers, allowed });
    }
    Ok(())
}

fn save_strip(name: &str, expected: &RgbaImage, actual: &RgbaImage) -> PathBuf {
    let (width, height) = expected.dimensions();
    let differences = RgbaImage::from_fn(width, height, |x, y| {
        let levels = difference(&expected[(x, y)], &actual[(x, y)]);
        Rgba([levels.saturating_mul(8), 0, 0, 255])
    });
    let mut strip = RgbaImage::new(width * 3, height);
    imageops::replace(&mut strip, expected, 0, 0);
    imageops::replace(&mut strip, &differences, i64::from(width), 0);
    imageops::replace(&mut strip, actual, i64::from(width) * 2, 0);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    strip.save(&path).unwrap();
    path
}

#[track_caller]
pub fn assert_alike(name: &str, expected: &RgbaImage, actual: &RgbaImage, tolerance: Tolerance) {
    assert_eq!(expected.dimensions(), actual.dimensions(), "{name}");
    if let Err(mismatch) = compare(expected, actual, tolerance) {
        let strip = save_strip(name, expected, actual);
        panic!("{name}: {mismatch}; see {}", strip.display());
    }
}

fn reference_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.png"))
}

pub fn reference(name: &str) -> RgbaImage {
    image::open(reference_path(name)).unwrap().into_rgba8()
}

/// With `SPRITEKILN_BLESS` set it writes the reference and fails, so that no run passes by accident.
#[track_caller]
pub fn assert_matches_reference(name: &str, backend: &str, actual: &RgbaImage, outliers: Outliers) {
    if std::env::var_os("SPRITEKILN_BLESS").is_some() {
        let path = reference_path(name);
        actual.save(&path).unwrap();
        panic!("wrote {}; look at it, then run again without SPRITEKILN_BLESS", path.display());
    }
    assert_alike(&format!("{name}-{backend}"), &reference(name), actual, Tolerance::of_reference(outliers));
}

/// What resvg draws at `factor` times the size, averaged down.
pub fn oracle(source: &str, scale: f32, factor: u32) -> RgbaImage {
    oracle_with_font(source, dejavu::sans::regular(), scale, factor)
}

/// The same, with this as its only font.
pub fn oracle_with_font(source: &str, font: &[u8], scale: f32, factor: u32) -> RgbaImage {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(font.to_vec());
    let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    let tree = usvg::Tree::from_str(source, &Default::default(), &resolvers).unwrap();
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
    let mut pixmap = resvg::tiny_skia::Pixmap::new(width * factor, height * factor).unwrap();
    let fine = scale * factor as f32;
    resvg::render(&tree, resvg::tiny_skia::Transform::from_scale(fine, fine), &mut pixmap.as_mut());
    let (pixels, _) = pixmap.data().as_chunks::<4>();
    RgbaImage::from_fn(width, height, |x, y| {
        let mut sum = [0.0; 4];
        for row in y * factor..(y + 1) * factor {
            let start = ((row * width + x) * factor) as usize;
            // Spelled out, since tests are not optimised and this runs for each of the fine pixels.
            for &[red, green, blue, alpha] in &pixels[start..start + factor as usize] {
                sum =
                    [sum[0] + red as f32, sum[1] + green as f32, sum[2] + blue as f32, sum[3] + alpha as f32];
            }
        }
        let straight = |value: f32| (value * 255.0 / sum[3].max(1.0)).round() as u8;
        Rgba([
            straight(sum[0]),
            straight(sum[1]),
            straight(sum[2]),
            (sum[3] / (factor * factor) as f32).round() as u8,
        ])
    })
}

/// The painted area, in pixels.
pub fn coverage(image: &RgbaImage) -> f32 {
    image.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum::<f64>() as f32
}
