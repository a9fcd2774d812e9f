//! The readers of bitmaps and sheets, with no GPU.

mod aseprite;
#[cfg(feature = "aseprite")]
mod aseprite_files;
#[cfg(feature = "cocos")]
mod cocos;
mod errors;
mod images;
#[cfg(feature = "libgdx")]
mod libgdx;
mod packers;

use std::io::Cursor;

use glam::{Affine2, Vec2};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use spritekiln_core::internal::{Brush, DrawingExt, Node, NodeKind};
use spritekiln_core::{Art, Asset, Library, Result};
use spritekiln_files::Files;
use spritekiln_import::sheet::Options;

/// Each letter is a grey that is the letter's code, and `.` is clear.
fn image_from_letters(rows: &[&str]) -> RgbaImage {
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        match rows[y as usize].as_bytes()[x as usize] {
            b'.' => Rgba([0; 4]),
            b'#' => Rgba([0, 0, 0, 255]),
            b' ' => Rgba([255; 4]),
            code => Rgba([code, code, code, 255]),
        }
    })
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(rows: &[&str]) -> Vec<u8> {
    encode(image_from_letters(rows), ImageFormat::Png)
}

/// The untrimmed frame, in the letters of [`image_from_letters`].
fn letters(asset: &Asset) -> Vec<String> {
    fn paint(node: &Node, transform: Affine2, rows: &mut [Vec<u8>]) {
        match node.kind() {
            NodeKind::Layer(layer) => {
                for child in &layer.children {
                    paint(child, transform * layer.transform, rows);
                }
            }
            NodeKind::Shape(shape) => {
                let Brush::Bitmap(bitmap, _) = &shape.brush else { panic!("it is not a bitmap") };
                for y in 0..bitmap.size().y {
                    for (x, pixel) in bitmap.row(y).iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                        let at = transform.transform_point2(Vec2::new(x as f32, y as f32));
                        rows[at.y as usize][at.x as usize] = pixel[0];
                    }
                }
            }
        }
    }
    let mut rows = vec![vec![b'.'; asset.size().x as usize]; asset.size().y as usize];
    paint(&asset.drawing().root(), Affine2::IDENTITY, &mut rows);
    rows.into_iter().map(|row| String::from_utf8(row).unwrap()).collect()
}

/// A line for each frame: its name, its rows and its pivot.
fn frames(art: &Art) -> Vec<String> {
    art.sprites()
        .map(|(name, asset)| format!("{name}: {} at {}", letters(asset).join("/"), asset.pivot()))
        .collect()
}

/// A line for each clip: its name, how often it plays, and each frame with its milliseconds.
fn clips(art: &Art) -> Vec<String> {
    let mut library = Library::new();
    library.add(art.clone()).unwrap();
    let describe = |(name, clip): (&str, &spritekiln_core::Clip)| {
        let frames = clip
            .frames()
            .iter()
            .map(|frame| format!("{} {:.0}", library.name(frame.sprite).unwrap(), frame.seconds * 1e3));
        format!("{name} x{}: {}", clip.plays().unwrap_or(0), Vec::from_iter(frames).join(", "))
    };
    library.clips().map(describe).collect()
}

const PAGE: [&str; 3] = ["abc.gd.p", "def.he.q", "....if.."];

fn with_page() -> Options {
    Options::new().file_name("hero.txt").files(Files::new().with("page.png", png(&PAGE)))
}

fn read(description: impl AsRef<[u8]>) -> Result<Art> {
    with_page().parse(description)
}

fn warnings(art: &Art) -> String {
    art.warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

#[track_caller]
fn assert_says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in: {text}");
}
