//! Reads an animation's compositions and layers.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use serde_json::Value;
use spritekiln_core::internal::{Bitmap, Brush, LayerBlend, MaskKind};
use spritekiln_core::{Color, Rect, Result, Sampling};
use spritekiln_files::internal::BitmapError;
use spritekiln_files::limits;

use super::items::{self, Item};
use super::masks::Mask;
use super::package::Package;
use super::property::{Property, Reader, choice, is_set};
use super::transform::Transform;
use crate::animation::{Reel, find_cycles};
use crate::json::list;

pub(super) struct Animation {
    pub page: Rect,
    pub rate: f64,
    pub start: f64,
    pub end: f64,
    /// The first is the whole animation. Layers are listed from the top down.
    pub compositions: Vec<Vec<Layer>>,
}

pub(super) struct Layer {
    pub name: String,
    pub content: Content,
    pub frames: Range<f64>,
    pub transform: Transform,
    /// This and the matte are positions in the same composition.
    pub parent: Option<usize>,
    pub matte: Option<(usize, MaskKind)>,
    /// A hidden layer can still be a parent or a matte.
    pub is_shown: bool,
    pub masks: Vec<Mask>,
    pub blend: Option<LayerBlend>,
}

pub(super) enum Content {
    None,
    Shapes(Vec<Item>),
    /// A solid or an image: its own size, and what stretches it to the layer's.
    Plate {
        brush: Brush,
        size: Vec2,
        scale: Vec2,
    },
    Nested {
        composition: usize,
        size: Option<Vec2>,
        start: f64,
        stretch: f64,
        remap: Option<Property>,
    },
}

enum Asset {
    Composition(usize),
    /// `None` has had its warning.
    Image(Option<(Arc<Bitmap>, Option<Vec2>)>),
}

fn size(source: &Value, keys: [&str; 2]) -> Option<Vec2> {
    let [width, height] = keys.map(|key| source[key].as_f64().filter(|side| (1e-3..1e9).contains(side)));
    Some(Vec2::new(width? as f32, height? as f32))
}

impl Animation {
    /// `element` names it, in an archive.
    pub fn read(
        root: &Value,
        element: Option<&str>,
        package: &mut Package<'_>,
        reel: &mut Reel,
    ) -> Result<Self> {
        let refuse = |cause: &str| reel.error(element, cause);
        if !root["layers"].is_array() {
            return Err(refuse("it has no `layers`, so it is not a Lottie animation"));
        }
        let page = size(root, ["w", "h"]).ok_or_else(|| refuse("`w` and `h` must be numbers above 0"))?;
        let rate = root["fr"]
            .as_f64()
            .filter(|rate| (1e-3..1e6).contains(rate))
            .ok_or_else(|| refuse("`fr` must be a number above 0"))?;
        let start = root["ip"].as_f64().unwrap_or(0.0);
        let end = root["op"]
            .as_f64()
            .filter(|end| (1e-3..1e15).contains(&(end - start)))
            .ok_or_else(|| refuse("`op` must be a number above `ip`"))?;

        let (mut sources, mut assets) = (vec![&root["layers"]], HashMap::new());
        for asset in list(&root["assets"]) {
            // An id is a string, or in old files a number.
            let (id, name) =
                (asset["id"].to_string(), format!("image {}", asset["id"].as_str().unwrap_or_default()));
            let slot =
                asset["sid"].as_str().map(|id| &root["slots"][id]["p"]).filter(|slot| slot.is_object());
            if asset["layers"].is_array() {
                assets.insert(id, Asset::Composition(sources.len()));
                sources.push(&asset["layers"]);
                continue;
            }
            let image = match package.image(slot.unwrap_or(asset)) {
                Ok(bitmap) => Some((bitmap, size(asset, ["w", "h"]))),
                Err(BitmapError::OverLimit(cause)) => return Err(reel.error(Some(&name), cause)),
                Err(error) => {
                    reel.warn(&name, format!("{error}; nothing is drawn for it"));
                    None
                }
            };
            assets.insert(id, Asset::Image(image));
        }

        let mut numbers = 0;
        let mut reader =
            Reader { element: String::new(), slots: &root["slots"], reel, numbers: &mut numbers };
        let mut compositions =
            Vec::from_iter(sources.iter().map(|layers| composition(list(layers), &assets, &mut reader)));
        if numbers > limits::JSON_VALUES {
            return Err(reel.error(
                element,
                format!("its slots and held keys are past the limit of {} values", limits::JSON_VALUES),
            ));
        }
        let nested = |layer: &Layer| {
            if let Content::Nested { composition, .. } = layer.content { Some(composition) } else { None }
        };
        let (cuts, _) =
            find_cycles([0], |position: usize| compositions[position].iter().filter_map(nested).collect());
        for (position, layers) in compositions.iter_mut().enumerate() {
            for layer in layers
                .iter_mut()
                .filter(|layer| nested(layer).is_some_and(|inner| cuts.contains(&(position, inner))))
            {
                reel.warn(&layer.name, "its composition contains itself, so this copy is left out");
                layer.content = Content::None;
            }
        }
        Ok(Self { page: Rect::new(Vec2::ZERO, page), rate, start, end, compositions })
    }
}

fn composition(sources: &[Value], assets: &HashMap<String, Asset>, reader: &mut Reader<'_>) -> Vec<Layer> {
    let positions: HashMap<i64, usize> = sources
        .iter()
        .enumerate()
        .rev()
        .filter_map(|(position, layer)| Some((choice(&layer["ind"])?, position)))
        .collect();
    let mut layers = Vec::new();
    for (position, source) in sources.iter().enumerate() {
        reader.element = format!(
            "layer {}",
            source["nm"].as_str().map_or_else(|| (position + 1).to_string(), str::to_owned)
        );
        let mut link = |key: &str, what: &str| {
            let found = positions.get(&choice(&source[key])?).copied();
            if found.is_none() {
                reader.warn(format!("its {what}, layer {}, is not there", source[key]));
            }
            found
        };
        let (parent, matte) = (link("parent", "parent"), link("tp", "matte").or(position.checked_sub(1)));
        let kind = match choice(&source["tt"]) {
            Some(1) => Some(MaskKind::Alpha),
            Some(2) => Some(MaskKind::InverseAlpha),
            Some(3) => Some(MaskKind::Luminance),
            Some(4) => Some(MaskKind::InverseLuminance),
            _ => None,
        };
        let effects =
            ["ef", "sy"].into_iter().flat_map(|key| list(&source[key])).filter(|effect| effect["en"] != 0);
        let names = Vec::from_iter(effects.map(|effect| effect["nm"].as_str().unwrap_or("one with no name")));
        if !names.is_empty() {
            reader.warn(format!("effects and layer styles are left out: {}", names.join(", ")));
        }
        layers.push(Layer {
            name: reader.element.clone(),
            content: content(source, assets, reader),
            frames: source["ip"].as_f64().unwrap_or(f64::MIN)..source["op"].as_f64().unwrap_or(f64::MAX),
            transform: Transform::read(&source["ks"], reader).following_path(is_set(&source["ao"])),
            parent,
            matte: matte.zip(kind),
            is_shown: !is_set(&source["hd"]) && !is_set(&source["td"]),
            masks: list(&source["masksProperties"])
                .iter()
                .filter_map(|mask| Mask::read(mask, reader))
                .collect(),
            blend: items::blend(source, reader),
        });
    }
    for (position, _) in find_cycles(0..layers.len(), |position| Vec::from_iter(layers[position].parent)).0 {
        reader.reel.warn(&layers[position].name, "it is its own ancestor, so its parent is ignored");
        layers[position].parent = None;
    }
    for (position, _) in find_cycles(0..layers.len(), |position| {
        Vec::from_iter(layers[position].matte.map(|(matte, _)| matte))
    })
    .0
    {
        reader.reel.warn(&layers[position].name, "its mattes lead back to it, so its matte is ignored");
        layers[position].matte = None;
    }
    layers
}

fn content(source: &Value, assets: &HashMap<String, Asset>, reader: &mut Reader<'_>) -> Content {
    let cause = match (choice(&source["ty"]), assets.get(&source["refId"].to_string())) {
        (Some(0), Some(&Asset::Composition(composition))) => {
            return Content::Nested {
                composition,
                size: size(source, ["w", "h"]),
                start: source["st"].as_f64().unwrap_or(0.0),
                stretch: source["sr"].as_f64().filter(|stretch| stretch.abs() > 1e-6).unwrap_or(1.0),
                remap: source["tm"].is_object().then(|| reader.property(&source["tm"])),
            };
        }
        (Some(1), _) => {
            let code = source["sc"]
                .as_str()
                .and_then(|code| u32::from_str_radix(code.trim_start_matches('#').get(..6)?, 16).ok());
            match code.zip(size(source, ["sw", "sh"])) {
                Some((code, size)) => {
                    return Content::Plate { brush: Brush::Solid(Color::hex(code)), size, scale: Vec2::ONE };
                }
                None => "a solid with no size, or no colour of the form #rrggbb, is left out",
            }
        }
        (Some(2), Some(Asset::Image(Some((bitmap, stated))))) => {
            let size = bitmap.size().as_vec2();
            return Content::Plate {
                brush: Brush::Bitmap(bitmap.clone(), Sampling::Smooth),
                size,
                scale: stated.unwrap_or(size) / size,
            };
        }
        (Some(2), Some(Asset::Image(None))) | (Some(3), _) => return Content::None,
        (Some(0 | 2), _) => &format!("its asset, {}, is not there", source["refId"]),
        (Some(4), _) => return Content::Shapes(items::read(&source["shapes"], reader)),
        (Some(5), _) => "text is left out; convert it to shapes",
        (Some(6), _) => "sound is not played",
        _ => &format!("a layer of type {} is left out", source["ty"]),
    };
    reader.warn(cause);
    Content::None
}
