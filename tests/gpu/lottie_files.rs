//! Writes small Lottie animations, and reads them.

use serde_json::{Value, json};
use spritekiln::Library;
use spritekiln::lottie::Options;

pub fn still(value: impl Into<Value>) -> Value {
    json!({"a": 0, "k": value.into()})
}

/// From frame 0 to frame 10, with more for the first key.
pub fn moving(from: Value, to: Value, key: Value) -> Value {
    json!({"a": 1, "k": [with(json!({"t": 0, "s": from}), key), {"t": 10, "s": to}]})
}

pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub fn rect([x, y, width, height]: [f64; 4]) -> Value {
    json!({"ty": "rc", "p": still([x + width / 2.0, y + height / 2.0]), "s": still([width, height])})
}

pub fn path(corners: &[[i32; 2]], is_closed: bool) -> Value {
    still(json!({"c": is_closed, "v": corners}))
}

pub fn fill(color: [u8; 3]) -> Value {
    json!({"ty": "fl", "c": still(color)})
}

pub fn stroke(width: u8) -> Value {
    json!({"ty": "st", "c": still([0, 0, 0]), "w": still(width), "lc": 1, "lj": 1})
}

pub fn layer(shapes: Value) -> Value {
    json!({"ty": 4, "nm": "art", "shapes": shapes})
}

pub fn block(area: [f64; 4]) -> Value {
    layer(json!([rect(area), fill([1, 0, 0])]))
}

pub fn animation(layers: Value) -> Value {
    json!({"w": 64, "h": 64, "fr": 10, "ip": 0, "op": 20, "layers": layers})
}

pub fn read(options: Options, bytes: impl AsRef<[u8]>) -> spritekiln::Result<Library> {
    let mut library = Library::new();
    library.add(options.file_name("art/wave.json").parse(bytes)?)?;
    Ok(library)
}

/// An effect with a match name, and a still value for each of its parameters.
pub fn effect(match_name: &str, values: Value) -> Value {
    let parameters =
        Vec::from_iter(values.as_array().unwrap().iter().map(|value| json!({"v": still(value.clone())})));
    json!({"ty": 5, "mn": match_name, "ef": parameters})
}

/// A text layer in DejaVu Sans, unless the document says otherwise.
pub fn caption(document: Value) -> Value {
    let document = with(json!({"f": "DejaVuSans", "s": 10, "fc": [0, 0, 0]}), document);
    json!({"ty": 5, "nm": "art", "t": {"d": {"k": [{"t": 0, "s": document}]}}})
}

/// At size 10, the letter `A` of the font `Blocks` is a square of 6 on its baseline, and it advances by 8.
pub fn with_fonts(layers: Value) -> Value {
    let glyph = |text: &str, width: u8, shapes: Value| json!({"ch": text, "fFamily": "Blocks", "style": "Plain", "w": width, "data": {"shapes": shapes}});
    let block = json!([{"ty": "gr", "it": [{"ty": "sh", "ks": path(&[[0, -60], [60, -60], [60, 0], [0, 0]], true)}]}]);
    let fonts = json!([
        {"fName": "Blocks", "fFamily": "Blocks", "fStyle": "Plain", "ascent": 70},
        {"fName": "DejaVuSans", "fFamily": "Whatever", "fStyle": "Regular"},
        {"fName": "Other", "fFamily": "DejaVu Sans", "fStyle": "Bold"},
        {"fName": "Lost", "fFamily": "Lost", "fStyle": "Regular"},
    ]);
    with(
        animation(layers),
        json!({"fonts": {"list": fonts}, "chars": [glyph("A", 80, block), glyph(" ", 40, json!([]))]}),
    )
}

/// The text with up to three of its digits each replaced by one of these values.
pub fn with_digits_replaced(text: &str, values: &[&str], random: &mut fastrand::Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.u8(1..4) {
        let digits =
            Vec::from_iter(text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at));
        let at = random.choice(digits).unwrap();
        text.replace_range(at..=at, random.choice(values).unwrap());
    }
    text
}
