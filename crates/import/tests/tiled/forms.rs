//! Every way to save a map gives the same map.

use std::io::Write;

use base64::Engine;
use serde_json::json;

use super::*;

const GIDS: [u32; 6] = [1, 0, 20, 0x8000_0002, 0x6000_0003, 7];

pub fn base64(bytes: &[u8], compression: &str) -> String {
    let packed = match compression {
        "zlib" => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => bytes.to_vec(),
    };
    base64::engine::general_purpose::STANDARD.encode(packed)
}

pub fn tmj(layer: serde_json::Value) -> String {
    let tileset = json!({"firstgid": 1, "name": "set", "tilewidth": 8, "tileheight": 8, "image": "set.png"});
    json!({"layers": [layer], "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [tileset]}).to_string()
}

#[track_caller]
fn assert_is_the_map((map, library): (TileMap, Library), first: [i32; 2]) {
    let tile = |number: u32| Cell::new(map.tile_named(&format!("set/{number}")).unwrap());
    let expected = [
        ([0, 0], tile(0)),
        ([2, 0], tile(19)),
        ([0, 1], tile(1).flipped_x(true)),
        ([1, 1], tile(2).flipped_y(true).flipped_diagonally(true)),
        ([2, 1], tile(6)),
    ];
    let cells = map.layers()[0]
        .cells()
        .map(|(cell, content)| ((cell - glam::IVec2::from(first)).to_array(), content));
    assert_eq!((Vec::from_iter(cells), library.warnings()), (expected.to_vec(), &[][..]));
}

#[test]
fn every_encoding_in_xml_and_json() {
    let in_xml =
        |data: String| read(tmx(&format!(r#"{TILESET}<layer width="3" height="2">{data}</layer>"#))).unwrap();
    let csv = GIDS.map(|gid| gid.to_string()).join(",\r\n");
    assert_is_the_map(in_xml(format!(r#"<data encoding="csv">{csv}</data>"#)), [0, 0]);
    assert_is_the_map(
        in_xml(format!("<data>{}</data>", GIDS.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat())),
        [0, 0],
    );
    assert_is_the_map(read(tmj(json!({"width": 3, "height": 2, "data": GIDS}))).unwrap(), [0, 0]);
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = base64(GIDS.map(u32::to_le_bytes).as_flattened(), compression);
        assert_is_the_map(
            in_xml(format!("<data encoding='base64' compression='{compression}'>\n {data}\n</data>")),
            [0, 0],
        );
        let layer =
            json!({"width": 3, "height": 2, "data": data, "encoding": "base64", "compression": compression});
        assert_is_the_map(read(tmj(layer)).unwrap(), [0, 0]);
    }
}

#[test]
fn an_infinite_map_keeps_its_negative_coordinates() {
    let chunk = json!({"x": -48, "y": -16, "width": 3, "height": 2, "data": GIDS});
    let loaded = read(tmj(json!({"chunks": [chunk]})).replacen('{', r#"{"infinite": true,"#, 1)).unwrap();
    assert_eq!(loaded.0.bounds, Rect::new([-384.0, -128.0], [128.0, 128.0]));
    assert_is_the_map(loaded, [-48, -16]);
}

#[test]
fn a_map_as_other_tools_save_it() {
    let xml = tmx(&(TILESET.to_owned() + &layer(&GIDS.map(|gid| gid.to_string()).join(","))));
    let json = tmj(json!({"width": 3.0, "height": 2.0, "data": GIDS.map(f64::from)}));
    let utf16 = Vec::from_iter(format!("\u{feff}{xml}").encode_utf16().flat_map(u16::to_le_bytes));
    let doctype = format!(
        "<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>\r\n{}",
        xml.replace("=\"8\"", "=\"8.0\"")
    );
    for form in [
        format!("\u{feff}{xml}").into_bytes(),
        utf16,
        doctype.into_bytes(),
        format!("\u{feff}{json}").into_bytes(),
        xml.replace("set.png", ".\\SET.PNG").into_bytes(),
    ] {
        let (map, _) = read(form).unwrap();
        assert_is_the_map((map, Library::new()), [0, 0]);
    }
}

#[test]
fn tilesets_and_templates_in_other_files_of_either_form() {
    let tileset = json!({"name": "set", "tilewidth": 8, "tileheight": 8, "image": "../set.png", "tiles": [{"id": 6, "type": "chest"}]});
    let template = r#"<template><tileset firstgid="1" source="set.tsj"/><object name="loot" gid="7" width="16" height="16">
        <properties><property name="gold" type="int" value="5"/><property name="key" value="red"/></properties></object></template>"#;
    let files = files().with("parts/set.tsj", tileset.to_string()).with("parts/loot.tx", template);
    let object = r#"<object id="4" template="parts/loot.tx" x="8" y="16"><properties><property name="gold" type="int" value="9"/></properties></object>"#;
    let body = format!(
        r#"<tileset firstgid="1" source="parts\set.tsj"/>{}<objectgroup>{object}</objectgroup>"#,
        layer(&GIDS.map(|gid| gid.to_string()).join(","))
    );
    let loaded = read_with(files, tmx(&body)).unwrap();
    let chest = loaded.0.objects().next().unwrap();
    assert_eq!(
        (&*chest.name, &*chest.class, chest.area().unwrap().bounds()),
        ("loot", "chest", Rect::new([8.0, 0.0], [16.0, 16.0]))
    );
    assert_eq!(
        (&chest.properties["gold"], chest.properties["key"].as_str()),
        (&Property::Int(9), Some("red"))
    );
    assert_is_the_map(loaded, [0, 0]);
}
