//! Reads the contents of a shape layer.

use serde_json::Value;
use spritekiln_core::internal::LayerBlend;
use spritekiln_core::internal::filters::BlendMode as Mix;

use super::figures::Figure;
use super::modifiers::Modifier;
use super::property::{Property, Reader, choice, is_set};
use super::style::Style;
use super::transform::Transform;
use crate::json::list;

/// Listed from the top down. A style, a modifier and a repeater each work on all that is above them.
pub(super) enum Item {
    Figure(Box<Figure>),
    Style(Box<Style>),
    Modifier(Box<Modifier>),
    Group(Box<Group>),
    Repeater(Box<Repeater>),
}

pub(super) struct Group {
    pub items: Vec<Item>,
    pub transform: Transform,
    pub blend: Option<LayerBlend>,
}

pub(super) struct Repeater {
    pub copies: Property,
    pub offset: Property,
    pub transform: Transform,
    /// Of the first copy and the last.
    pub opacities: [Property; 2],
    pub later_copies_cover: bool,
}

pub(super) fn blend(source: &Value, reader: &mut Reader<'_>) -> Option<LayerBlend> {
    const MODES: [Mix; 15] = [
        Mix::Multiply,
        Mix::Screen,
        Mix::Overlay,
        Mix::Darken,
        Mix::Lighten,
        Mix::ColorDodge,
        Mix::ColorBurn,
        Mix::HardLight,
        Mix::SoftLight,
        Mix::Difference,
        Mix::Exclusion,
        Mix::Hue,
        Mix::Saturation,
        Mix::Color,
        Mix::Luminosity,
    ];
    match choice(&source["bm"])? {
        0 => None,
        mode @ 1..=15 => Some(LayerBlend::Mix(MODES[mode as usize - 1])),
        16 => Some(LayerBlend::Plus),
        mode => {
            reader.warn(format!("blend mode {mode} is drawn as normal"));
            None
        }
    }
}

pub(super) fn read(items: &Value, reader: &mut Reader<'_>) -> Vec<Item> {
    list(items).iter().filter(|item| !is_set(&item["hd"])).filter_map(|item| read_one(item, reader)).collect()
}

fn read_one(item: &Value, reader: &mut Reader<'_>) -> Option<Item> {
    let name = match item["ty"].as_str().unwrap_or_default() {
        "sh" | "rc" | "el" | "sr" => return Some(Item::Figure(Figure::read(item, reader).into())),
        "fl" | "st" | "gf" | "gs" => return Some(Item::Style(Style::read(item, reader).into())),
        "tm" | "rd" | "op" => return Some(Item::Modifier(Modifier::read(item, reader).into())),
        "gr" => {
            let transform = list(&item["it"]).iter().rfind(|item| item["ty"] == "tr");
            let transform = transform.map(|transform| Transform::read(transform, reader)).unwrap_or_default();
            return Some(Item::Group(
                Group { items: read(&item["it"], reader), transform, blend: blend(item, reader) }.into(),
            ));
        }
        "rp" => {
            return Some(Item::Repeater(Box::new(Repeater {
                copies: reader.property(&item["c"]),
                offset: reader.property(&item["o"]),
                transform: Transform::read(&item["tr"], reader),
                opacities: ["so", "eo"].map(|key| reader.property(&item["tr"][key])),
                later_copies_cover: choice(&item["m"]) == Some(2),
            })));
        }
        "tr" | "no" => return None,
        // A style paints all its paths as one anyway.
        "mm" if choice(&item["mm"]).unwrap_or(1) == 1 => return None,
        "mm" => "a merge that adds, subtracts or intersects paths",
        "pb" => "pucker and bloat",
        "tw" => "a twist",
        "zz" => "a zig zag",
        other => &format!("a shape of the unknown type `{other}`"),
    };
    reader.warn(format!("{name} is left out"));
    None
}
