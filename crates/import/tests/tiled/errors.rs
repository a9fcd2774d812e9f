//! Broken maps get an error or a warning that says what is wrong.

use serde_json::json;

use super::*;

#[test]
fn a_missing_image_and_an_unknown_tile_are_named_and_the_rest_loads() {
    let (map, library) =
        read(tmx(&(TILESET.replace("set.png", "lost.png") + &layer("1,2,3,4,5,99")))).unwrap();
    assert_eq!(map.layers()[0].cells().count(), 5);
    assert_says(&library.warnings()[0], &["level.tmx", "image lost.png"]);
    assert_says(&library.warnings()[1], &["layer ground", "99"]);
}

#[test]
fn an_error_names_its_place_and_leaves_the_library_alone() {
    let looped = files().with("loop.tx", r#"<template><object template="loop.tx"/></template>"#);
    for (body, parts) in [
        (layer("1,2,3"), &["layer ground", "6 cells", "has 3"][..]),
        (layer("1,2,x,4,5,6"), &["layer ground", "`x`"]),
        (layer("").replace("width=\"3\"", "width=\"wide\""), &["layer ground", "`width`", "`wide`"]),
        (r#"<tileset firstgid="50" source="gone.tsx"/>"#.to_owned(), &["tileset gone.tsx"]),
        (
            r#"<objectgroup><object template="loop.tx"/></objectgroup>"#.to_owned(),
            &["loop.tx", "back to itself"],
        ),
    ] {
        let mut library = Library::new();
        let result =
            Options::new().files(looped.clone()).parse(tmx(&format!("{TILESET}{body}")), &mut library);
        assert_says(result.unwrap_err(), parts);
        assert_eq!(library.sprites().count(), 0);
    }
    assert_says(read(TILESET).unwrap_err(), &["level.tmx", "<tileset>, not a Tiled map"]);
}

#[test]
fn what_passes_a_limit_is_refused_before_it_is_made() {
    let sized = |side: u32, data: &str| {
        tmj_error(
            json!({"width": side, "height": side, "encoding": "base64", "compression": "zlib", "data": data}),
        )
    };
    assert_says(sized(1_000_000, "AAAA"), &["1000000000000 cells", "limit of 67108864"]);
    assert_says(sized(2, &forms::base64(&vec![0; 1 << 24], "zlib")), &["4 cells", "has more"]);
    let endless = TILESET.replace("set.png", "lost.png").replace("\"40\"", "\"4000000\"");
    assert_says(read(tmx(&endless)).unwrap_err(), &["tileset set", "limit of 131072 tiles"]);
}

fn tmj_error(layer: serde_json::Value) -> spritekiln_core::Error {
    read(forms::tmj(layer)).unwrap_err()
}

#[test]
fn mutated_and_truncated_maps_never_panic() {
    let tileset = TILESET.replace("name=", r#"spacing="0" margin="0" name="#).replace(
        "</tileset>",
        r#"<tileoffset x="1" y="2"/><tile id="1"><animation><frame tileid="2" duration="5"/></animation></tile></tileset>"#,
    );
    let rest = r#"<group offsetx="1" parallaxy="2" opacity="1"><imagelayer repeatx="1"><image source="set.png"/></imagelayer>
        <layer width="2" height="1"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">2,3</chunk></data></layer>
        <objectgroup><object id="1" gid="2" x="1" y="2" width="3" height="4" rotation="5"/></objectgroup></group>"#;
    let whole = tmx(&(tileset + &layer("1,2,3,4,5,6") + rest))
        .replace("<map", r#"<map infinite="1" hexsidelength="4" skewx="2""#);
    let mut random = fastrand::Rng::with_seed(8);
    let mut loaded = 0;
    for _ in 0..2500 {
        let mut text = whole.replace(
            "orthogonal",
            random.choice(["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]).unwrap(),
        );
        for _ in 0..random.usize(1..4) {
            let digit = random
                .choice(Vec::from_iter(
                    text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at),
                ))
                .unwrap();
            text.replace_range(
                digit..=digit,
                random
                    .choice(["0", "-1", "7", "0.5", "4194304", "2147483647", "4294967295", "1e30", ""])
                    .unwrap(),
            );
        }
        match read(&text) {
            Ok(mut map) => {
                map.0.update(1.0);
                drawn(&mut map, Camera::with_scale(1.0, [99, 99]));
                let _cell = map.0.layout().cell_at([3.0, 4.0]);
                loaded += 1;
            }
            Err(error) => assert_says(error, &["level.tmx: "]),
        }
    }
    assert!(loaded > 500, "only {loaded} got past the first checks");
    for whole in [whole, forms::tmj(json!({"width": 1, "height": 1, "data": [1]}))] {
        for length in 0..whole.len() {
            assert_says(read(&whole[..length]).unwrap_err(), &["level.tmx: "]);
        }
    }
}

#[test]
fn a_tint_that_tiled_ignores_is_ignored_with_a_warning() {
    let (map, library) = read(tmx(r#"<imagelayer name="sky" tintcolor="123456"/>"#)).unwrap();
    assert_eq!(map.layers()[0].tint, spritekiln_core::Color::WHITE);
    assert!(library.warnings()[0].to_string().contains("imagelayer sky: the tint `123456`"));
}
