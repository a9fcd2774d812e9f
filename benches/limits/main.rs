//! What it costs to refuse a file that is past each limit: `cargo bench --bench limits`.
//!
//! Each file is read by a process of its own, so that the peak of its memory is known. After `--`, a word picks the
//! files that have it in their names.

mod aseprite;
mod css;
#[path = "../shared/memory.rs"]
mod memory;
mod packs;
mod sheets;

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use spritekiln::limits::*;
use spritekiln::{Art, Font, Library, image, ldtk, lottie, sheet, svg, tiled};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Makes this program the process that reads one file.
const REFUSE_FLAG: &str = "--refuse";

fn times<T: AsRef<str>>(count: u64, part: impl Fn(u64) -> T) -> String {
    (0..count).fold(String::new(), |all, number| all + part(number).as_ref())
}

fn drawing(body: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9000" height="9000">{body}</svg>"#).into()
}

fn copies(levels: u64, leaf: &str) -> Vec<u8> {
    let level = |level| {
        format!(r#"<g id="l{}">{}</g>"#, level + 1, format!(r##"<use href="#l{level}"/>"##).repeat(10))
    };
    drawing(&format!(r#"<g><g id="l0">{leaf}</g>{}</g>"#, times(levels, level)))
}

fn atlas(image: &str, count: u64, side: u64) -> Vec<u8> {
    let frame = |number| {
        format!(r#"<SubTexture name="{number}" x="{}" y="0" width="{side}" height="{side}"/>"#, number % 64)
    };
    format!(r#"<TextureAtlas imagePath="{image}">{}</TextureAtlas>"#, times(count, frame)).into()
}

fn map(side: u32, body: &str) -> Vec<u8> {
    format!(r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="1" tileheight="1">{body}</map>"#).into()
}

fn project(tileset: &str, levels: &str) -> Vec<u8> {
    let tileset = format!(
        r#"{{"uid":1,"identifier":"a","relPath":"small.linked","pxHei":64,"tileGridSize":1,{tileset}}}"#
    );
    format!(r#"{{"defs":{{"tilesets":[{tileset}]}},"levels":[{levels}]}}"#).into()
}

/// A level with this many tiles in one cell.
fn level(name: &str, tiles: usize) -> String {
    let tiles = vec![r#"{"px":[0,0],"src":[0,0]}"#; tiles].join(",");
    let layer = format!(
        r#"{{"__identifier":"a","__type":"Tiles","__cWid":1,"__cHei":1,"__gridSize":1,"__tilesetDefUid":1,"gridTiles":[{tiles}]}}"#
    );
    format!(r#"{{"identifier":"{name}","pxWid":1,"pxHei":1,"layerInstances":[{layer}]}}"#)
}

fn animation(frames: u64, shapes: &str) -> Vec<u8> {
    let layer = format!(
        r#"{{"ty":4,"ip":0,"op":{frames},"ks":{{}},"shapes":[{{"ty":"rc","s":{{"k":[1,1]}}}},{{"ty":"fl"}}{shapes}]}}"#
    );
    format!(r#"{{"fr":30,"ip":0,"op":{frames},"w":9,"h":9,"layers":[{layer}]}}"#).into()
}

fn caption(text: &str) -> Vec<u8> {
    let layer = format!(r#"{{"ty":5,"t":{{"d":{{"k":[{{"s":{{"t":"{text}"}}}}]}}}}}}"#);
    format!(r#"{{"fr":30,"ip":0,"op":1,"w":9,"h":9,"layers":[{layer}]}}"#).into()
}

fn repeater(copies: u32) -> String {
    format!(r#",{{"ty":"rp","c":{{"k":{copies}}}}}"#)
}

fn movie(tags: &[u8]) -> Vec<u8> {
    [b"FWS\x0a", &(tags.len() as u32 + 15).to_le_bytes()[..], &[0, 0, 30, 1, 0], tags, &[0, 0]].concat()
}

fn png(side: u32) -> Outcome<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    image::GrayImage::from_pixel(side, side, [9].into()).write_to(&mut bytes, image::ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

/// Named after the limits. Those that end in `.linked` are only named by the others.
fn files() -> Outcome<Vec<(&'static str, Vec<u8>)>> {
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&vec![b' '; INFLATED_BYTES as usize + 1])?;
    let frame = r#"{"filename":"a","frame":{"x":0,"y":0,"w":1,"h":1},"duration":1}"#;
    let (frames, tags) =
        (vec![frame; 2000].join(","), vec![r#"{"name":"b","from":0,"to":1999}"#; 600].join(","));
    let shape =
        [&[0xbf, 0x00], &(SWF_SHAPE_BYTES as u32 + 1).to_le_bytes()[..], &vec![0; SWF_SHAPE_BYTES + 1]]
            .concat();
    let endless_tiles = r#"<tileset firstgid="1" name="a" tilewidth="1" tileheight="1"><image source="big.linked" width="4096" height="4096"/></tileset>"#;
    let costly_formula =
        format!(r#",{{"ty":"rd","r":{{"k":1,"x":"{}"}}}}"#, "Math.sin(time * 99);".repeat(400));
    let crossing_star = r#",{"ty":"sr","pt":{"k":9000},"or":{"k":9},"ir":{"k":-9}}"#;
    let plain_tileset = r#""pxWid":64"#;
    let wordy_tileset =
        format!(r#""pxWid":64,"customData":[{{"tileId":0,"data":"{}"}}]"#, "a".repeat(1 << 20));
    let separate_level = r#"{"identifier":"a","pxWid":1,"pxHei":1,"externalRelPath":"level.linked"}"#;
    Ok(vec![
        ("level.linked", level("a", 550_000).into()),
        ("small.linked", png(64)?),
        ("big.linked", png(4096)?),
        ("padded.linked", [png(1)?, vec![0; 60 << 20]].concat()),
        ("FILE_BYTES.svg", vec![b' '; FILE_BYTES as usize + 1]),
        ("INFLATED_BYTES.svg", zipped.finish()?),
        (
            "LINKED_BYTES.svg",
            drawing(&times(9, |number| {
                format!(r#"<image href="{}padded.linked"/>"#, "./".repeat(number as usize))
            })),
        ),
        ("NESTING.svg", drawing(&("<g>".repeat(100_000) + &"</g>".repeat(100_000)))),
        ("ELEMENTS.svg", drawing(&"<g/>".repeat(15 << 20))),
        ("ELEMENTS-copied.svg", copies(9, r#"<rect width="1" height="1"/>"#)),
        ("BITMAP_PIXELS.png", png(8193)?),
        ("PATH_SEGMENTS.svg", drawing(&format!(r#"<path d="M0 0{}"/>"#, "l1 2l2-1".repeat(4 << 20)))),
        (
            "PATH_SEGMENTS-dashed.svg",
            drawing(r#"<path d="M0 0H900000" stroke="red" stroke-dasharray=".01"/>"#),
        ),
        ("SPRITE_SEGMENTS.svg", copies(5, &format!(r#"<path d="M0 0{}"/>"#, "l1 2l2-1".repeat(2000)))),
        ("GRID_CELLS.svg", drawing(r#"<rect width="9000" height="9000"/>"#)),
        ("SHEET_FRAMES.xml", atlas("small.linked", SHEET_FRAMES as u64 + 1, 1)),
        (
            "CLIP_FRAMES.sheet",
            format!(r#"{{"frames":[{frames}],"meta":{{"image":"small.linked","frameTags":[{tags}]}}}}"#)
                .into(),
        ),
        ("FRAME_PIXELS.xml", atlas("big.linked", 64, 4000)),
        (
            "FRAME_PIXELS-rotated.xml",
            String::from_utf8(atlas("big.linked", 64, 4000))?.replace(" y=", r#" rotated="true" y="#).into(),
        ),
        ("SHEET_NUMBER.xml", atlas("small.linked", 1, u64::from(SHEET_NUMBER) * 2)),
        (
            "MAP_CELLS.tmx",
            map(9000, r#"<layer width="9000" height="9000"><data encoding="csv">1</data></layer>"#),
        ),
        ("MAP_TILES.tmx", map(1, endless_tiles)),
        ("MAP_LINKS.tmx", map(1, r#"<objectgroup><object template="0.linked"/></objectgroup>"#)),
        ("MAP_JSON_VALUES.tmx", format!(r#"{{"layers":[{}0]}}"#, "{},".repeat(20 << 20)).into()),
        ("MAP_CELLS.ldtk", project(plain_tileset, &vec![level("a", 1000); 70].join(","))),
        ("MAP_TILES.ldtk", project(r#""pxWid":4000000"#, "")),
        ("ELEMENTS.ldtk", project(plain_tileset, &vec![level("a", 0); 250_001].join(","))),
        ("PROJECT_JSON_VALUES.ldtk", project(plain_tileset, &[separate_level; 9].join(","))),
        ("PROJECT_TILE_BYTES.ldtk", project(&wordy_tileset, &vec![level("a", 1); 1000].join(","))),
        ("PROJECT_NAME_BYTES.ldtk", project(plain_tileset, &level(&"a".repeat(60 << 20), 0))),
        ("JSON_VALUES.json", format!("[{}0]", r#"{"a":0},"#.repeat(7 << 20)).into()),
        ("ANIMATION_FRAMES.json", animation(ANIMATION_FRAMES + 1, "")),
        ("FRAME_STEPS.json", animation(1, &repeater(1000).repeat(9))),
        ("ANIMATION_STEPS.json", animation(60_000, &repeater(5000))),
        ("REPEATER_COPIES.json", animation(1, &repeater(REPEATER_COPIES + 1))),
        ("EXPRESSION_STEPS.json", animation(600, &costly_formula.repeat(200))),
        ("FRAME_STEPS-merged.json", animation(1, &(crossing_star.repeat(2) + r#",{"ty":"mm","mm":5}"#))),
        ("FRAME_STEPS-zig-zag.json", animation(1, r#",{"ty":"zz","s":{"k":1},"r":{"k":1e9}}"#)),
        ("LOTTIE_TEXT_BYTES.json", caption(&"a".repeat(60 << 20))),
        ("ANIMATION_FRAMES.swf", movie(&[0x40, 0].repeat(70_000))),
        ("ELEMENTS.swf", movie(&[0x02, 0x07, 1, 0].repeat(15 << 20))),
        ("SWF_SHAPE_BYTES.swf", movie(&shape)),
    ])
}

fn refuse(path: &Path) -> Outcome {
    let (name, started) = (path.file_name().unwrap_or_default().to_string_lossy(), Instant::now());
    let outcome = match name.rsplit('.').next() {
        Some("svg") if name.starts_with("GRID") => svg::Options::new().grid([1.0; 2]).load(path),
        Some("svg") => svg::load(path),
        Some("json") => lottie::load(path),
        Some("swf") => spritekiln::swf::load(path),
        Some("ldtk") => ldtk::load(path, &mut Library::new()).map(|_| Art::new("")),
        Some("tmx") => tiled::load(path, &mut Library::new()).map(|_| Art::new("")),
        Some("kiln") => spritekiln::pack::load(path).map(|pack| pack.art()),
        Some("fnt") => Font::load(path).map(|_| Art::new("")),
        _ => sheet::load(path),
    };
    let seconds = started.elapsed().as_secs_f32();
    let said = outcome.map_or_else(
        |error| error.to_string(),
        |art| art.warnings().iter().map(ToString::to_string).collect(),
    );
    let peak = memory::peak_mebibytes();
    println!("{name:30} {seconds:5.2} s {peak:5.0} MiB  {:.90}", said.replace(&*path.to_string_lossy(), ""));
    if said.contains("limit") { Ok(()) } else { Err("it was not refused for a limit".into()) }
}

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, path] = arguments.as_slice()
        && flag == REFUSE_FLAG
    {
        return refuse(Path::new(path));
    }
    let wanted = arguments.iter().find(|argument| !argument.starts_with("--"));
    let (folder, mut failures) = (tempfile::tempdir()?, 0);
    for link in 0..=MAP_LINKS {
        let template = format!(r#"<template><object template="{}.linked"/></template>"#, link + 1);
        std::fs::write(folder.path().join(format!("{link}.linked")), template)?;
    }
    for (name, bytes) in
        [files()?, aseprite::files(), css::files(), packs::files(), sheets::files()].into_iter().flatten()
    {
        std::fs::write(folder.path().join(name), bytes)?;
        if !name.ends_with(".linked") && wanted.is_none_or(|word| name.contains(word)) {
            let mut reader = Command::new(std::env::current_exe()?);
            let status = reader.arg(REFUSE_FLAG).arg(folder.path().join(name)).status()?;
            failures += u32::from(!status.success());
        }
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} files were not refused").into()) }
}
