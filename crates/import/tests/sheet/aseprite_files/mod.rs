//! Aseprite's own files.

mod writer;

use spritekiln_core::Borders;
use spritekiln_import::sheet::Grid;

use self::writer::*;
use super::*;

/// Three frames of 4 x 2, with a chunk of each kind.
fn sampler() -> Vec<u8> {
    File { flags: 3, ..File::rgba([4, 2]) }.write(&[
        vec![
            tileset(&["..", "..", "wx", "yz"]),
            GROUP.chunk(),
            Layer { level: 1, ..LAYER }.chunk(),
            Layer { kind: 2, ..LAYER }.chunk(),
            tag("walk", [1, 2], 0, 0),
            slice("pivot", 2, &[&[0, 0, 1, 2, 1, 1, 1]]),
            slice("hitbox", 0, &[&[1, 0, 0, 1, 2], &[2, 0, 0, 0, 0]]),
            slice("panel", 1, &[&[2, 2, 0, 2, 2, 1, 0, 1, 1]]),
            Cel::on(1).letters(&["ab", "c."]),
        ],
        vec![Cel { at: [-1, 1], ..Cel::on(1) }.raw([2, 1], &image_from_letters(&["de"]))],
        vec![Cel::on(1).link(0), Cel::on(2).tilemap(&[0, 1])],
    ])
}

/// The premultiplied colour of a file of one pixel.
fn only_pixel(file: File, chunks: Vec<Vec<u8>>) -> [u8; 4] {
    fn find(node: &Node) -> [u8; 4] {
        match node.kind() {
            NodeKind::Layer(layer) => find(&layer.children[0]),
            NodeKind::Shape(shape) => {
                let Brush::Bitmap(bitmap, _) = &shape.brush else { panic!("it is not a bitmap") };
                bitmap.row(0)[0]
            }
        }
    }
    let art = read(file.write(&[chunks])).unwrap();
    find(&art.sprites().next().unwrap().1.drawing().root())
}

#[track_caller]
fn assert_near(actual: [u8; 4], expected: [u8; 4], what: &str) {
    let is_near = actual.iter().zip(expected).all(|(actual, expected)| actual.abs_diff(expected) <= 1);
    assert!(is_near, "{what}: {actual:?} is not {expected:?}");
}

#[test]
fn f9_a_file_gives_its_frames_clips_and_slices() {
    let art = read(sampler()).unwrap();
    let expected = [
        "hero_0: ab../c... at [1, 2]",
        "hero_1: ..../e... at [1, 2]",
        "hero_2: abwx/c.yz at [1, 2]",
        "panel: wx/yz at [1, 1]",
    ];
    assert_eq!(frames(&art), expected);
    assert_eq!(clips(&art), ["walk x0: hero_1 150, hero_2 200"]);
    assert_eq!(warnings(&art), "");
    let assets = Vec::from_iter(art.sprites().map(|(_, asset)| asset));
    assert_eq!(Vec::from_iter(assets.iter().map(|asset| asset.hit_shapes().len())), [0, 1, 0, 0]);
    assert_eq!(assets[3].borders(), Borders { left: 1.0, top: 0.0, right: 0.0, bottom: 1.0 });
}

#[test]
fn f9_a_file_of_one_frame_is_a_sprite_that_a_grid_can_cut() {
    let file = File::rgba([2, 1]).write(&[vec![LAYER.chunk(), Cel::on(0).letters(&["ab"])]]);
    assert_eq!(frames(&read(&file).unwrap()), ["hero: ab at [1, 0]"]);
    let cels = with_page().grid(Grid::new([1, 1])).parse(file).unwrap();
    assert_eq!(frames(&cels), ["hero_0: a at [0, 0]", "hero_1: b at [0, 0]"]);
}

#[test]
fn tags_have_their_directions_and_repeats() {
    let load = |tags: Vec<Vec<u8>>| read(File::rgba([1, 1]).write(&[tags, vec![], vec![]])).unwrap();
    let art = load(vec![
        tag("a", [0, 1], 1, 2),
        tag("b", [0, 2], 3, 0),
        tag("c", [1, 2], 2, 2),
        tag("d", [2, 7], 0, 0),
    ]);
    let expected = [
        "a x2: hero_1 150, hero_0 100",
        "b x0: hero_2 200, hero_1 150, hero_0 100, hero_1 150",
        "c x1: hero_1 150, hero_2 200, hero_1 150",
        "d x0: hero_2 200",
    ];
    assert_eq!(clips(&art), expected);
    assert_says(warnings(&art), &["tag d", "3 frames"]);
    assert_eq!(clips(&load(vec![])), ["hero x0: hero_0 100, hero_1 150, hero_2 200"]);
}

#[test]
fn hidden_and_reference_layers_are_left_out_and_a_z_index_moves_a_cel() {
    let chunks = vec![
        LAYER.chunk(),
        // The other flags, such as those that lock a layer, do not hide it.
        Layer { flags: VISIBLE | 2 | 4 | 16 | 32, ..LAYER }.chunk(),
        Layer { flags: 0, ..GROUP }.chunk(),
        Layer { level: 1, ..GROUP }.chunk(),
        Layer { level: 2, ..LAYER }.chunk(),
        Layer { flags: VISIBLE | REFERENCE, ..LAYER }.chunk(),
        Cel { z_index: 1, ..Cel::on(0) }.letters(&["a.."]),
        Cel::on(1).letters(&["bb."]),
        Cel::on(4).letters(&["ccc"]),
        Cel::on(5).letters(&["ddd"]),
    ];
    assert_eq!(frames(&read(File::rgba([3, 1]).write(&[chunks])).unwrap()), ["hero: ab. at [1, 0]"]);
}

#[test]
fn each_blend_mode_follows_its_formula_and_is_normal_over_nothing() {
    // W3C's formulas, worked out in floats.
    let modes = [
        ("normal", [60, 180, 220]),
        ("multiply", [47, 71, 43]),
        ("screen", [213, 209, 227]),
        ("overlay", [171, 141, 86]),
        ("darken", [60, 100, 50]),
        ("lighten", [200, 180, 220]),
        ("colour dodge", [255, 255, 255]),
        ("colour burn", [21, 35, 17]),
        ("hard light", [94, 164, 199]),
        ("soft light", [177, 125, 96]),
        ("difference", [140, 80, 170]),
        ("exclusion", [166, 139, 184]),
        ("hue", [42, 154, 192]),
        ("saturation", [205, 98, 45]),
        ("colour", [36, 156, 196]),
        ("luminosity", [224, 124, 74]),
        ("addition", [255, 255, 255]),
        ("subtract", [140, 0, 0]),
        ("divide", [255, 142, 58]),
    ];
    for ((name, [red, green, blue]), mode) in modes.into_iter().zip(0..) {
        let over = |under: [u8; 4]| {
            let layers = [LAYER.chunk(), Layer { mode, ..LAYER }.chunk()];
            let cels = [Cel::on(0).image([1, 1], &under), Cel::on(1).image([1, 1], &[60, 180, 220, 255])];
            only_pixel(File::rgba([1, 1]), [layers, cels].concat())
        };
        assert_near(over([200, 100, 50, 255]), [red, green, blue, 255], name);
        assert_eq!(over([200, 100, 50, 0]), [60, 180, 220, 255], "{name}");
    }
}

#[test]
fn the_opacities_of_cels_layers_and_groups_count_as_the_header_says() {
    let chunks = vec![
        LAYER.chunk(),
        Layer { opacity: 128, ..GROUP }.chunk(),
        Layer { level: 1, opacity: 128, ..LAYER }.chunk(),
        Cel::on(0).letters(&["#"]),
        Cel { opacity: 128, ..Cel::on(2) }.letters(&[" "]),
    ];
    for (flags, grey) in [(0, 128), (1, 64), (3, 32)] {
        assert_eq!(only_pixel(File { flags, ..File::rgba([1, 1]) }, chunks.clone()), [grey, grey, grey, 255]);
    }
}

#[test]
fn grey_and_indexed_files_have_their_colours() {
    let grey = File { depth: 16, ..File::rgba([2, 1]) };
    let art = read(grey.write(&[vec![LAYER.chunk(), Cel::on(0).image([2, 1], b"a\xffb\0")]])).unwrap();
    assert_eq!(frames(&art), ["hero: a. at [1, 0]"]);

    let indexed = File { depth: 8, ..grey };
    let color = |letter: u8| [letter, letter, letter, 255];
    let old_palette = |kind: u16, level: u8| chunk(kind, &[vec![1, 0, 1, 1, level, level, level]]);
    let cel = Cel::on(0).image([2, 1], &[0, 1]);
    for (flags, first) in [(VISIBLE, '.'), (VISIBLE | BACKGROUND, 'a')] {
        let colors = Vec::from_iter((0..300).map(|index| color(b'a' + (index % 26) as u8)));
        let start =
            vec![palette(0, &colors), old_palette(4, b'x'), Layer { flags, ..LAYER }.chunk(), cel.clone()];
        let art =
            read(indexed.write(&[start, vec![palette(1, &[color(b'q')]), Cel::on(0).link(0)]])).unwrap();
        assert_eq!(
            frames(&art),
            [format!("hero_0: {first}b at [1, 0]"), format!("hero_1: {first}q at [1, 0]")]
        );
    }
    assert_says(read(indexed.write(&[vec![LAYER.chunk(), cel.clone()]])).unwrap_err(), &["no palette"]);
    for palette in [old_palette(4, b'y'), old_palette(0x11, 30)] {
        let art = read(indexed.write(&[vec![palette, LAYER.chunk(), cel.clone()]])).unwrap();
        assert_eq!(frames(&art), ["hero: .y at [1, 0]"]);
    }
}

#[test]
fn tiles_are_flipped_as_their_cells_say() {
    let cells = [1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 1 | 1 << 29 | 1 << 31, 9];
    let chunks = vec![
        tileset(&["..", "..", "ab", "cd"]),
        Layer { kind: 2, ..LAYER }.chunk(),
        Cel::on(0).tilemap(&cells),
    ];
    let art = read(File::rgba([12, 2]).write(&[chunks])).unwrap();
    assert_eq!(frames(&art), ["hero: abbacdacca../cddcabbddb.. at [6, 1]"]);
}

#[test]
fn what_cannot_be_drawn_is_a_warning() {
    let chunks = vec![
        Layer { mode: 99, ..LAYER }.chunk(),
        Layer { kind: 2, ..LAYER }.chunk(),
        LAYER.chunk(),
        Cel::on(0).letters(&["a"]),
        Cel::on(1).tilemap(&[1]),
        Cel::on(2).link(0),
        // User data is not used, so its size, which is too small, does no harm.
        chunk(0x2020, &[dwords(&[4, 0, 0])]),
    ];
    let art = read(File::rgba([1, 1]).write(&[chunks])).unwrap();
    assert_eq!(frames(&art), ["hero: a at [0, 0]"]);
    assert_says(warnings(&art), &["layer ink", "blend mode", "tileset", "linked"]);
}

#[test]
fn a_damaged_file_is_an_error_and_never_a_panic() {
    let whole = sampler();
    for length in 6..whole.len() {
        assert_says(read(&whole[..length]).unwrap_err(), &["hero.txt: ", "cut short"]);
    }
    let error = |cel: Vec<u8>| read(File::rgba([1, 1]).write(&[vec![LAYER.chunk(), cel]])).unwrap_err();
    assert_says(error(Cel::on(1).letters(&["a"])), &["frame 0", "no such layer"]);
    assert_says(error(Cel::on(0).image([2, 2], &[0; 5])), &["layer ink", "5 of 16 bytes"]);

    let mut loaded = 0;
    // The bytes before these hold the canvas's size, and a large one only makes the test slow.
    for position in 12..whole.len() {
        for byte in [0, 1, 0x7f, 0x80, 0xff] {
            let mut bytes = whole.clone();
            bytes[position] = byte;
            match read(bytes) {
                Ok(_) => loaded += 1,
                Err(error) => assert_says(error, &["hero.txt: "]),
            }
        }
    }
    assert!(loaded > 1000, "only {loaded} got past the first checks");
}

#[test]
fn what_passes_a_limit_is_refused_before_it_is_drawn() {
    let error = |file: File, frames: &[Vec<Vec<u8>>]| read(file.write(frames)).unwrap_err();
    let small = File::rgba([1, 1]);
    assert_says(error(File::rgba([8192, 8192]), &[vec![], vec![]]), &["limit", "bitmap pixels"]);

    let mut linked = vec![vec![LAYER.chunk(), Cel::on(0).image([4096, 4096], &[])]];
    linked.resize(20, vec![Cel::on(0).link(0)]);
    assert_says(error(small, &linked), &["limit", "cels and groups"]);
    assert_says(
        error(small, &[vec![LAYER.chunk(), Cel::on(0).image([9000, 9000], &[])]]),
        &["limit of 128 MiB"],
    );

    let slices = vec![slice("all", 0, &[&[0, 0, 0, 4096, 4096]]); 8];
    assert_says(error(File::rgba([4096, 4096]), &[slices]), &["limit", "frames and slices"]);

    let groups = |depth: u16| Vec::from_iter((0..depth).map(|level| Layer { level, ..GROUP }.chunk()));
    assert_says(error(small, &[groups(200)]), &["nested", "128"]);
    let deep = [groups(6), vec![Cel::on(5).letters(&["a"])]].concat();
    assert_says(
        error(File { flags: 3, ..File::rgba([4096, 4096]) }, &[deep]),
        &["limit", "groups in groups"],
    );

    assert_says(error(small, &[vec![chunk(0, &[]); 500_001]]), &["limit of 500000 chunks"]);
    assert_says(
        error(small, &[vec![slice("far", 0, &[&[0, 1 << 30, 0, 1 << 30, 1]])]]),
        &["slice far", "limit"],
    );
}

#[cfg(feature = "tiled")]
#[test]
fn the_first_frame_serves_as_a_tilesets_image() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" name="set" tilewidth="2" tileheight="2"><image source="set.ase" width="4" height="2"/></tileset>
        <layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let load = |image: &[u8]| {
        let mut library = Library::new();
        let options = spritekiln_import::tiled::Options::new().files(Files::new().with("set.ase", image));
        options.parse(map, &mut library).unwrap();
        library
    };
    assert_eq!(letters(load(&sampler()).sprites().next().unwrap().2), ["ab", "c."]);
    assert_says(&load(&sampler()[..200]).warnings()[0], &["image set.ase", "cut short"]);
}

#[cfg(feature = "ldtk")]
#[test]
fn the_first_frame_serves_as_the_image_of_an_ldtk_tileset() {
    let project = r#"{"defs": {"tilesets": [
        {"uid": 1, "identifier": "Set", "relPath": "set.aseprite", "pxWid": 4, "pxHei": 2, "tileGridSize": 2}]}}"#;
    let mut library = Library::new();
    let options = spritekiln_import::ldtk::Options::new().files(Files::new().with("set.aseprite", sampler()));
    let project = options.parse(project, &mut library).unwrap();
    assert_eq!(letters(&library[project.tile_named("Set/0").unwrap().sprite()]), ["ab", "c."]);
}
