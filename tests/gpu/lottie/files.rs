//! The files that hold an animation, and the images and themes that come with it.

use std::io::Write;

use base64::Engine;

use super::*;

pub fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn showing(image: Value) -> Value {
    with(animation(json!([{"ty": 2, "refId": "i"}])), json!({"assets": [with(json!({"id": "i"}), image)]}))
}

fn first_bounds(library: &Library) -> Rect {
    library[library.sprite("wave").unwrap()].drawing().bounds()
}

#[test]
fn an_archive_gives_each_animation_with_its_images() {
    let movie = with(
        animation(json!([{"ty": 2, "refId": 1}])),
        json!({"assets": [{"id": 1, "u": "/images/", "p": "dot.png"}]}),
    )
    .to_string();
    for (animations, images) in [("animations", "images"), ("a", "i")] {
        let bytes = zipped(&[
            ("manifest.json", br#"{"animations": [{"id": "one"}, {"id": "two"}]}"#),
            (&format!("{animations}/one.json"), movie.as_bytes()),
            (&format!("{animations}/two.json"), FOX.as_bytes()),
            (&format!("{images}/dot.png"), &png(&RgbaImage::new(5, 3))),
        ]);
        let library = read(Options::new().frames(0.0..1.0), &bytes).unwrap();
        assert_eq!(library[library.sprite("one").unwrap()].drawing().bounds().size(), vec2(5.0, 3.0));
        assert!(library.clip("two").is_ok() && library.warnings().is_empty());
        assert_eq!(read(Options::new().only(["one"]), &bytes).unwrap().sprites().count(), 1);
        assert!((0..bytes.len()).step_by(7).all(|length| read(Options::new(), &bytes[..length]).is_err()));
    }
}

#[test]
fn a_sticker_is_its_json_gzipped() {
    let sticker = gzipped(FOX.as_bytes());
    let [plain, unpacked] = [FOX.as_bytes(), &sticker].map(|bytes| read(Options::new(), bytes).unwrap());
    assert_eq!(unpacked.sprites().count(), plain.sprites().count());
    assert_eq!(first_bounds(&unpacked), first_bounds(&plain));
    let error = read(Options::new(), &sticker[..sticker.len() / 2]).unwrap_err().to_string();
    assert!(error.starts_with("art/wave.json: it cannot be unpacked"), "{error}");
}

#[test]
fn a_plain_zip_is_read_however_its_folder_was_zipped() {
    let movie = showing(json!({"u": "images/", "p": "dot.png"})).to_string();
    let [dot, other] = [5, 9].map(|width| png(&RgbaImage::new(width, 3)));
    let layouts: [&[(&str, &[u8])]; 4] = [
        &[("data.json", movie.as_bytes()), ("images/dot.png", &dot)],
        &[
            ("old/images/dot.png", &other),
            ("Wave/data.JSON", movie.as_bytes()),
            ("Wave/Images/Dot.PNG", &dot),
        ],
        &[("wave\\data.json", movie.as_bytes()), ("wave\\images\\dot.png", &dot), ("notes.json", b"{}")],
        &[("__MACOSX/._data.json", b"\0\x05"), ("data.json", movie.as_bytes()), ("dot.png", &dot)],
    ];
    for entries in layouts {
        let library = read(Options::new(), zipped(entries)).unwrap();
        assert_eq!(library.warnings(), []);
        assert_eq!(first_bounds(&library).size(), vec2(5.0, 3.0));
    }
    let two =
        read(Options::new(), zipped(&[("run.json", FOX.as_bytes()), ("sit.json", FOX.as_bytes())])).unwrap();
    assert!(two.clip("run").is_ok() && two.clip("sit").is_ok());
    for (entry, cause) in [("dot.png", "no JSON file of a Lottie"), ("document.json", "a Sketch document")] {
        let error = read(Options::new(), zipped(&[(entry, b"{}")])).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_image_covers_its_stated_size_in_proportion() {
    let stripes = RgbaImage::from_fn(96, 32, |x, _| {
        [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]][x as usize / 32].into()
    });
    let flag = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><path d="M0 0H4L2 2Z" fill="teal"/></svg>"#;
    let in_base64 = base64::engine::general_purpose::STANDARD.encode(flag);
    let cropped_flag = || r#"<path d="M0 0H40V20L20 40L0 20Z" fill="teal"/>"#.to_owned();
    check(
        "images",
        [
            (
                showing(json!({"w": 20, "h": 32, "p": data_url(&stripes)})),
                r#"<rect width="20" height="32" fill="lime"/>"#.to_owned(),
            ),
            (
                showing(json!({"w": 40, "h": 40, "p": format!("data:image/svg+xml;base64,{in_base64}")})),
                cropped_flag(),
            ),
            (
                showing(
                    json!({"w": 40, "h": 40, "p": format!("data:image/svg+xml;utf8,{}", flag.replace('<', "%3C"))}),
                ),
                cropped_flag(),
            ),
        ],
    );
    let broken = frame(&showing(json!({"p": "data:image/svg+xml,<svg"})), 0.0).0;
    assert!(
        matches!(broken.warnings(), [warning] if warning.element == "image i"),
        "{:?}",
        broken.warnings()
    );
}

#[test]
fn a_theme_fills_the_slots_of_its_animations() {
    let slot = |value: Value, id: &str| with(still(value), json!({"sid": id}));
    let gradient = json!({"ty": "gf", "s": still([0, 0]), "e": still([64, 0]), "g": {"p": 1, "k": slot(json!([0, 0, 0, 0]), "sky")}});
    let mut caption = caption(json!({"t": "I", "s": 16}));
    caption["ks"] = json!({"p": still([2, 60])});
    caption["t"]["d"]["sid"] = "words".into();
    let layers = json!([
        with(layer(json!([rect([0.0, 0.0, 16.0, 16.0]), {"ty": "fl", "c": slot(json!([1, 0, 0]), "ink")}])), json!({"ks": {"p": slot(json!([0, 0]), "place")}})),
        layer(json!([rect([0.0, 20.0, 64.0, 8.0]), gradient])),
        {"ty": 2, "refId": "i", "ks": {"p": still([0, 32])}},
        caption,
    ]);
    let image = json!({"id": "i", "w": 8, "h": 8, "p": data_url(&RgbaImage::new(8, 8)), "sid": "badge"});
    let movie = with(with_fonts(layers), json!({"assets": [image]})).to_string();
    let night = json!({"rules": [
        {"id": "ink", "type": "Color", "value": [0, 0, 1]},
        {"id": "ink", "type": "Color", "value": [0, 1, 0], "animations": ["another"]},
        {"id": "place", "type": "Position", "keyframes": [{"frame": 0, "value": [8, 0]}, {"frame": 10, "value": [48, 0]}]},
        {"id": "sky", "type": "Gradient", "value": [{"offset": 0, "color": [1, 0, 0]}, {"offset": 1, "color": [1, 0, 0, 0]}]},
        {"id": "badge", "type": "Image", "value": {"id": "moon.png"}},
        {"id": "words", "type": "Text", "value": {"text": "Hi", "fillColor": [0, 0, 1]}},
    ]});
    let manifest = json!({"animations": [{"id": "a", "initialTheme": "night"}], "themes": [{"id": "night"}, {"id": "odd"}]});
    let bytes = zipped(&[
        ("manifest.json", manifest.to_string().as_bytes()),
        ("a/a.json", movie.as_bytes()),
        ("t/night.json", night.to_string().as_bytes()),
        ("t/odd.json", br#"{"rules": [{"id": "ink", "type": "Smell", "value": 1}]}"#),
        ("i/moon.png", &png(&RgbaImage::from_pixel(8, 8, [255, 255, 0, 255].into()))),
    ]);

    let library = read(options().frames(5.0..6.0), &bytes).unwrap();
    assert_eq!(library.warnings(), []);
    let expected = r#"<linearGradient id="sky"><stop stop-color="red"/><stop offset="1" stop-color="red" stop-opacity="0"/></linearGradient>
        <rect x="28" width="16" height="16" fill="blue"/><rect y="20" width="64" height="8" fill="url(#sky)"/>
        <rect y="32" width="8" height="8" fill="yellow"/><text x="2" y="60" font-family="DejaVu Sans" font-size="16" fill="blue">Hi</text>"#;
    let sprite = Sprite::new(library.sprite("wave").unwrap()).at([32.0; 2]);
    let image = gpus().next().unwrap().picture(
        &library,
        [sprite],
        Camera::with_scale(1.0, [64, 64]),
        Color::TRANSPARENT,
    );
    assert_alike("lottie-theme", &oracle(&document(64, expected), 1.0, 8), &image, Tolerance::within(40));

    let odd = read(options().theme("odd"), &bytes).unwrap();
    assert_eq!(first_bounds(&odd).min, Vec2::ZERO);
    assert!(
        matches!(odd.warnings(), [warning] if warning.element == "theme odd" && warning.cause.contains("ink"))
    );
    let error = read(options().theme("nite"), &bytes).unwrap_err().to_string();
    assert!(error.contains("nite") && error.contains("night"), "{error}");
}
