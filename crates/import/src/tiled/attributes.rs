//! Puts attributes in the one form that the `tiled` crate takes, whichever tool wrote them.

use super::element::Element;
use spritekiln_files::internal::{Record, numbers};

/// Attributes that must be whole numbers, which some tools write with decimals, and those that need not be.
const WHOLE: &str =
    "firstgid gid id tileid duration tilewidth tileheight spacing margin hexsidelength skewx skewy pixelsize";
const DECIMAL: &str =
    "x y width height rotation opacity offsetx offsety parallaxx parallaxy parallaxoriginx parallaxoriginy";
/// A gid's flag for a turn of 120 degrees, which the crate does not know.
const HEX_TURN: u32 = 1 << 28;

pub(super) fn tidy_attributes(element: &mut Element) -> Result<(), String> {
    let name = element.name.clone();
    let has_whole_sizes = matches!(&*name, "map" | "layer" | "image" | "tile" | "tileoffset");
    let is_int = matches!(&*name, "property" | "item")
        && element.text("type").is_some_and(|kind| kind == "int" || kind == "object");
    element
        .attributes
        .retain(|key, value| !value.is_empty() || matches!(&**key, "name" | "value" | "points"));
    for (key, value) in &mut element.attributes {
        let is_in = |keys: &str| keys.split(' ').any(|other| other == key);
        if is_in(WHOLE) || has_whole_sizes && is_in("x y width height") || is_int && key == "value" {
            let number =
                value.trim().parse::<f64>().ok().filter(|number| number.abs() <= f64::from(u32::MAX));
            let number = number
                .ok_or_else(|| format!("`{key}` must be a whole number of 32 bits, not `{value}`"))?
                .round() as i64;
            *value = if key == "gid" { number & !i64::from(HEX_TURN) } else { number }.to_string();
        } else if is_in(DECIMAL) {
            *value = numbers::parse(key, value)?.to_string();
        }
    }
    // Tiled 1.9's name for it. The crate would prefer a template's `type`, even an empty one.
    if name == "object"
        && let Some(class) = element.attributes.remove("class")
    {
        element.attributes.entry("type".to_owned()).or_insert(class);
    }
    let mut default = |pairs: &[(&str, &str)]| {
        pairs.iter().for_each(|(key, value)| {
            _ = element.attributes.entry((*key).to_owned()).or_insert_with(|| (*value).to_owned())
        });
    };
    match &*name {
        "map" => default(&[("version", "1.0"), ("orientation", "orthogonal")]),
        "image" | "layer" => default(&[("width", "0"), ("height", "0"), ("source", "")]),
        "tileoffset" => default(&[("x", "0"), ("y", "0")]),
        "tileset" => default(&[("firstgid", "1")]),
        "polygon" | "polyline" => {
            let points = element.text("points").unwrap_or_default();
            points
                .split([' ', ',', '\n', '\t'])
                .filter(|part| !part.is_empty())
                .try_for_each(|number| numbers::parse("points", number).map(drop))?;
            element.set(
                "points",
                Some(Vec::from_iter(points.split_whitespace()).join(" "))
                    .filter(|points| !points.is_empty())
                    .unwrap_or("0,0".to_owned()),
            );
        }
        // A colour that is not set is empty.
        "property" | "item"
            if element.text("type").as_deref() == Some("color")
                && element.text("value").unwrap_or_default().is_empty() =>
        {
            element.set("value", "#00000000");
        }
        _ => {}
    }
    Ok(())
}
