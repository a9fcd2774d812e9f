//! Tiled maps, as data. The GPU tests check how they look.

mod contents;
mod errors;
mod forms;

use glam::{Vec2, vec2};
use image::{ImageFormat, RgbaImage};
use spritekiln_core::internal::DrawListExt;
use spritekiln_core::{Camera, DrawList, Library, Rect, Result};
use spritekiln_files::Files;
use spritekiln_import::tiled::Options;
use spritekiln_world::map::*;

/// 20 tiles of 8 x 8, in 5 columns.
const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="set.png" width="40" height="32"/></tileset>"#;

fn files() -> Files {
    let mut png = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(40, 32, |x, y| [x as u8, y as u8, 0, 255].into())
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    Files::new().with("set.png", png.into_inner())
}

/// 3 x 2 cells.
fn tmx(body: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">{body}</map>"#)
}

fn layer(csv: &str) -> String {
    format!(r#"<layer name="ground" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

fn read_with(files: Files, map: impl AsRef<[u8]>) -> Result<(TileMap, Library)> {
    let mut library = Library::new();
    Ok((Options::new().file_name("level.tmx").files(files).parse(map, &mut library)?, library))
}

fn read(map: impl AsRef<[u8]>) -> Result<(TileMap, Library)> {
    read_with(files(), map)
}

/// The name of each sprite that a camera sees, and where its middle is.
fn drawn((map, library): &mut (TileMap, Library), camera: Camera) -> Vec<(String, Vec2)> {
    let mut list = DrawList::new();
    map.set_cached(false);
    map.draw(&mut list, &camera);
    list.placements()
        .iter()
        .map(|placed| (library.name(placed.id).unwrap().to_owned(), placed.position))
        .collect()
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}
