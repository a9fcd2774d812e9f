//! Compares pictures, and leaves an expected / difference / actual strip when they differ.

use std::path::Path;

use resvg::usvg;
use spritekiln::image::{self, Rgba, RgbaImage, imageops};

/// No more than `outliers` of the pixels may differ by more than `channel`.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub channel: u8,
    pub outliers: f32,
}

pub const EXACT: Tolerance = Tolerance { channel: 0, outliers: 0.0 };
pub const ROUNDING: Tolerance = Tolerance { channel: 2, outliers: 0.0 };

/// Colour counts only as far as it shows.
fn difference(a: &Rgba<u8>, b: &Rgba<u8>) -> u8 {
    let shown = |pixel: &Rgba<u8>, channel: usize| {
        (f32::from(pixel[channel]) * f32::from(pixel[3]) / 255.0).round() as u8
    };
    (0..3).map(|channel| shown(a, channel).abs_diff(shown(b, channel))).fold(a[3].abs_diff(b[3]), u8::max)
}

#[track_caller]
pub fn assert_alike(name: &str, expected: &RgbaImage, actual: &RgbaImage, tolerance: Tolerance) {
    assert_eq!(expected.dimensions(), actual.dimensions(), "{name}");
    let (width, height) = expected.dimensions();
    let differences = || expected.pixels().zip(actual.pixels()).map(|(a, b)| difference(a, b));
    let outliers = differences().filter(|difference| *difference > tolerance.channel).count();
    if outliers as f32 <= tolerance.outliers * (width * height) as f32 {
        return;
    }
    let mut strip = RgbaImage::from_fn(width * 3, height, |x, y| match x / width {
        1 => Rgba([
            difference(&expected[(x - width, y)], &actual[(x - width, y)]).saturating_mul(8),
            0,
            0,
            255,
        ]),
        _ => Rgba([0; 4]),
    });
    imageops::replace(&mut strip, expected, 0, 0);
    imageops::replace(&mut strip, actual, i64::from(width) * 2, 0);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    strip.save(&path).unwrap();
    panic!(
        "{name}: {outliers} pixels differ, by up to {}; see {}",
        differences().max().unwrap(),
        path.display()
    );
}

/// With `SPRITEKILN_BLESS` set it writes the reference and fails, so that no run passes by accident.
#[track_caller]
pub fn assert_matches_reference(name: &str, backend: &str, actual: &RgbaImage) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.png"));
    if std::env::var_os("SPRITEKILN_BLESS").is_some() {
        actual.save(&path).unwrap();
        panic!("wrote {}; look at it, then run again without SPRITEKILN_BLESS", path.display());
    }
    // Drivers place their four samples differently, and GL's are mirrored, which shows at edges.
    let tolerance = Tolerance { channel: 12, outliers: 0.01 };
    assert_alike(&format!("{name}-{backend}"), &image::open(path).unwrap().into_rgba8(), actual, tolerance);
}

/// What resvg draws at `factor` times the size, averaged down.
pub fn oracle(source: &str, scale: f32, factor: u32) -> RgbaImage {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(dejavu::sans::regular().to_vec());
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
