//! LDtk projects, as data. The GPU tests check how they look.

mod entities;
mod errors;
mod forms;
mod layers;
mod levels;

use glam::{Vec2, vec2};
use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};
use spritekiln_core::internal::DrawListExt;
use spritekiln_core::{Camera, Color, DrawList, Library, Rect, Result};
use spritekiln_files::Files;
use spritekiln_import::ldtk::*;
use spritekiln_world::map::*;

fn png() -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(40, 32, |x, y| [x as u8, y as u8, 0, 255].into());
    image.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

fn files() -> Files {
    Files::new().with("set.png", png())
}

/// An object with the members of another on top.
fn with(mut object: Value, members: Value) -> Value {
    object.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    object
}

/// 20 tiles of 8 x 8, in 5 columns.
fn tileset() -> Value {
    json!({"uid": 1, "identifier": "Set", "relPath": "set.png", "pxWid": 40, "pxHei": 32, "tileGridSize": 8})
}

/// 3 x 2 cells.
fn layer(name: &str, kind: &str, members: Value) -> Value {
    let plain = json!({"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8, "layerDefUid": 2});
    with(plain, members)
}

fn tile_layer(tiles: Value) -> Value {
    layer("Ground", "Tiles", json!({"__tilesetDefUid": 1, "gridTiles": tiles}))
}

fn level(name: &str, layers: Value) -> Value {
    json!({"identifier": name, "iid": format!("iid-{name}"), "pxWid": 24, "pxHei": 16, "layerInstances": layers})
}

fn project_of(levels: Value) -> Value {
    json!({"jsonVersion": "1.5.3", "defs": {"tilesets": [tileset()]}, "levels": levels})
}

/// A project with one level.
fn project(layers: Value) -> Value {
    project_of(json!([level("Cave", layers)]))
}

fn read_with(files: Files, bytes: impl AsRef<[u8]>) -> Result<(Project, Library)> {
    let mut library = Library::new();
    let project = Options::new().file_name("game.ldtk").files(files).parse(bytes, &mut library)?;
    Ok((project, library))
}

fn read(source: &Value) -> Result<(Project, Library)> {
    read_with(files(), source.to_string())
}

#[track_caller]
fn first_map(source: &Value) -> (TileMap, Library) {
    let (mut project, library) = read(source).unwrap();
    (project.levels.swap_remove(0).map, library)
}

/// The name of each sprite that a camera on the level's centre sees, and where its middle is.
fn drawn(map: &mut TileMap, library: &Library) -> Vec<(String, Vec2)> {
    let mut list = DrawList::new();
    map.set_cached(false);
    map.draw(&mut list, &Camera::with_scale(1.0, [400, 400]).looking_at(map.bounds.center()));
    let placements = list.placements().iter();
    placements.map(|placed| (library.name(placed.id).unwrap().to_owned(), placed.position)).collect()
}

fn tile_in(map: &TileMap, layer: usize, cell: [i32; 2]) -> &Tile {
    map.tile(map.get(layer, cell).unwrap().tile()).unwrap()
}

fn warnings(library: &Library) -> String {
    library.warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}
