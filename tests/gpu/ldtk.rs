//! LDtk levels, against a plain composite of their tiles.

use serde_json::{Value, json};
use spritekiln::image::{Rgba, RgbaImage};
use spritekiln::prelude::*;

use crate::art::png;
use crate::compare::{Tolerance, assert_alike};
use crate::gpu::gpus;

const LEVEL_SIZE: [u32; 2] = [96, 64];
const TILE_SIDE: i64 = 8;
const PADDING: i64 = 2;
const SPACING: i64 = 1;
const SHEET_SIDE: u32 = 39;

/// A tileset of noise, whose pixels are clear, translucent or opaque.
fn random_sheet(random: &mut fastrand::Rng) -> RgbaImage {
    RgbaImage::from_fn(SHEET_SIDE, SHEET_SIDE, |_, _| {
        Rgba([random.u8(..), random.u8(..), random.u8(..), random.choice([0, 128, 255, 255]).unwrap()])
    })
}

/// A layer whose tiles come in any order, and are stacked, flipped, faded and off the grid.
fn random_layer(random: &mut fastrand::Rng, tile_count: usize) -> Value {
    let grid = random.choice([8, 8, 4, 12]).unwrap();
    let mut tiles = Vec::new();
    for _ in 0..tile_count {
        let position = LEVEL_SIZE.map(|side| {
            random.i64(0..i64::from(side) / grid) * grid + random.choice([0, 0, 0, -3, 5]).unwrap()
        });
        let source = [(); 2].map(|()| PADDING + random.i64(0..4) * (TILE_SIDE + SPACING));
        tiles.push(
            json!({"px": position, "src": source, "f": random.u8(0..4), "a": random.choice([1.0, 1.0, 0.6])}),
        );
    }
    json!({"__identifier": "Layer", "__type": "AutoLayer", "__cWid": 1, "__cHei": 1, "__gridSize": grid,
        "__opacity": random.choice([1.0, 0.8]), "__pxTotalOffsetX": random.i64(-5..6), "__pxTotalOffsetY": random.i64(-5..6),
        "__tilesetDefUid": 1, "visible": random.u8(0..8) > 0, "autoLayerTiles": tiles})
}

/// Paints the tiles on black one by one, in the order of the file.
fn composite(layers: &[Value], sheet: &RgbaImage) -> RgbaImage {
    let [width, height] = LEVEL_SIZE;
    let mut canvas = vec![[0.0_f64; 3]; (width * height) as usize];
    let int = |value: &Value| value.as_i64().unwrap();
    for layer in layers.iter().rev().filter(|layer| layer["visible"] == true) {
        let offset = [int(&layer["__pxTotalOffsetX"]), int(&layer["__pxTotalOffsetY"])];
        for tile in layer["autoLayerTiles"].as_array().unwrap() {
            let opacity = layer["__opacity"].as_f64().unwrap() * tile["a"].as_f64().unwrap();
            for index in 0..TILE_SIDE * TILE_SIDE {
                let inside = [index % TILE_SIDE, index / TILE_SIDE];
                let [x, y] = [0, 1].map(|axis| {
                    let is_flipped = int(&tile["f"]) & (1 << axis) != 0;
                    let in_cell =
                        if is_flipped { int(&layer["__gridSize"]) - 1 - inside[axis] } else { inside[axis] };
                    offset[axis] + int(&tile["px"][axis]) + in_cell
                });
                if !(0..width.into()).contains(&x) || !(0..height.into()).contains(&y) {
                    continue;
                }
                let texel = sheet[[0, 1].map(|axis| (int(&tile["src"][axis]) + inside[axis]) as u32).into()];
                let alpha = opacity * f64::from(texel[3]) / 255.0;
                for (under, over) in canvas[(y * i64::from(width) + x) as usize].iter_mut().zip(texel.0) {
                    *under += (f64::from(over) - *under) * alpha;
                }
            }
        }
    }
    RgbaImage::from_fn(width, height, |x, y| {
        let [red, green, blue] = canvas[(y * width + x) as usize].map(|channel| channel.round() as u8);
        Rgba([red, green, blue, 255])
    })
}

#[test]
fn a_level_is_a_plain_composite_of_its_tiles_whether_cached_listed_or_retained() {
    let [width, height] = LEVEL_SIZE;
    for mut gpu in gpus() {
        for seed in 0..6 {
            let mut random = fastrand::Rng::with_seed(seed);
            let sheet = random_sheet(&mut random);
            let mut layers = vec![random_layer(&mut random, 30), random_layer(&mut random, 80)];
            // Only a layer with many tiles in view is retained.
            let mut dense = random_layer(&mut random, 24 * 16);
            dense["__gridSize"] = json!(4);
            for (tile, index) in dense["autoLayerTiles"].as_array_mut().unwrap().iter_mut().zip(0..) {
                tile["px"] = json!([index % 24 * 4, index / 24 * 4]);
            }
            layers.push(dense);

            let tileset = json!({"uid": 1, "identifier": "Set", "relPath": "set.png", "pxWid": SHEET_SIDE,
                "pxHei": SHEET_SIDE, "tileGridSize": TILE_SIDE, "padding": PADDING, "spacing": SPACING});
            let level =
                json!({"identifier": "Level", "pxWid": width, "pxHei": height, "layerInstances": layers});
            let source = json!({"defs": {"tilesets": [tileset]}, "levels": [level]});
            let mut library = Library::new();
            let options = ldtk::Options::new().files(Files::new().with("set.png", png(&sheet)));
            let mut project = options.parse(source.to_string(), &mut library).unwrap();
            assert_eq!(library.warnings(), []);

            gpu.headless.bake(&library, 1.0).unwrap();
            let expected = composite(&layers, &sheet);
            let map = &mut project.levels[0].map;
            map.move_by([-40.0, 300.0]);
            let camera = Camera::with_scale(1.0, LEVEL_SIZE).looking_at(map.bounds.center());
            for is_cached in [true, false, false, false] {
                let mut list = DrawList::new();
                map.set_cached(is_cached);
                map.draw(&mut list, &camera);
                let image = gpu.headless.render(&list, &camera, Color::BLACK).unwrap();
                assert_alike(&format!("ldtk-{seed}-{is_cached}"), &expected, &image, Tolerance::within(3));
            }
        }
    }
}
