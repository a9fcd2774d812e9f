//! Reads the top-level animation object: its size, its times, its assets and its compositions.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use serde_json::Value;
use spritekiln_core::internal::Bitmap;
use spritekiln_core::{Rect, Result};
use spritekiln_files::internal::BitmapError;
use spritekiln_files::limits;

use super::layer::{Content, Layer, read_layers};
use super::package::Package;
use super::reader::Reader;
use super::values::{size, slot_value};
use crate::animation::{ArtBuilder, find_cycles};
use crate::json::list;

/// The index of the composition that is the whole animation.
pub(super) const ROOT_COMPOSITION: usize = 0;
/// Frame rates and lengths must lie in these ranges, so that times stay finite and can be divided by.
const VALID_FRAME_RATES: Range<f64> = 1e-3..1e6;
const VALID_LENGTHS: Range<f64> = 1e-3..1e15;

pub(super) struct Animation {
    pub bounds: Rect,
    pub frame_rate: f64,
    pub in_point: f64,
    pub out_point: f64,
    /// The layers of each composition, from the top down.
    pub compositions: Vec<Vec<Layer>>,
}

pub(super) enum Asset {
    /// The index of a composition.
    Precomposition(usize),
    Image {
        bitmap: Arc<Bitmap>,
        /// The size that the file gives for the image, which may not be the bitmap's.
        stated_size: Option<Vec2>,
    },
    /// An image that could not be read. Its warning is already given.
    BrokenImage,
}

/// Assets by the JSON text of their ids, since an id is a string or, in old files, a number.
pub(super) type Assets = HashMap<String, Asset>;

impl Animation {
    /// `element` is what errors call the animation, if it is in an archive.
    pub fn read(
        root: &Value,
        element: Option<&str>,
        ignores_names: bool,
        package: &mut Package<'_>,
        builder: &mut ArtBuilder,
    ) -> Result<Self> {
        let mut animation = Self::read_header(root).map_err(|cause| builder.error(element, cause))?;

        let mut layer_lists = vec![list(&root["layers"])];
        let mut assets = Assets::new();
        for json in list(&root["assets"]) {
            let asset = if json["layers"].is_array() {
                layer_lists.push(list(&json["layers"]));
                Asset::Precomposition(layer_lists.len() - 1)
            } else {
                read_image(json, &root["slots"], package, builder)?
            };
            assets.insert(json["id"].to_string(), asset);
        }

        let mut reader = Reader::new(&root["slots"], ignores_names, builder);
        for layers in layer_lists {
            animation.compositions.push(read_layers(layers, &assets, &mut reader));
        }
        if reader.copied_numbers > limits::JSON_VALUES {
            let cause =
                format!("its slots and held keys are past the limit of {} values", limits::JSON_VALUES);
            return Err(builder.error(element, cause));
        }
        animation.break_precomposition_cycles(builder);
        Ok(animation)
    }

    /// The number of frames.
    pub fn length(&self) -> f64 {
        self.out_point - self.in_point
    }

    /// Reads all but the compositions.
    fn read_header(root: &Value) -> Result<Self, &'static str> {
        if !root["layers"].is_array() {
            return Err("it has no `layers`, so it is not a Lottie animation");
        }
        let size = size(&root["w"], &root["h"]).ok_or("`w` and `h` must be numbers above 0")?;
        let frame_rate = root["fr"]
            .as_f64()
            .filter(|rate| VALID_FRAME_RATES.contains(rate))
            .ok_or("`fr` must be a number above 0")?;
        let in_point = root["ip"].as_f64().unwrap_or(0.0);
        let out_point = root["op"]
            .as_f64()
            .filter(|out_point| VALID_LENGTHS.contains(&(out_point - in_point)))
            .ok_or("`op` must be a number above `ip`")?;
        let bounds = Rect::new(Vec2::ZERO, size);
        Ok(Self { bounds, frame_rate, in_point, out_point, compositions: Vec::new() })
    }

    fn break_precomposition_cycles(&mut self, builder: &mut ArtBuilder) {
        let cycles = find_cycles([ROOT_COMPOSITION], |index| {
            self.compositions[index].iter().filter_map(Layer::precomposition).collect()
        });
        for (outer, layers) in self.compositions.iter_mut().enumerate() {
            for layer in layers {
                let Some(inner) = layer.precomposition() else { continue };
                if cycles.back_edges.contains(&(outer, inner)) {
                    builder.warn(&layer.name, "its composition contains itself, so this copy is left out");
                    layer.content = Content::Null;
                }
            }
        }
    }
}

fn read_image(
    json: &Value,
    slots: &Value,
    package: &mut Package<'_>,
    builder: &mut ArtBuilder,
) -> Result<Asset> {
    let name = format!("image {}", json["id"].as_str().unwrap_or_default());
    match package.image(slot_value(json, slots).unwrap_or(json), |damage| builder.warn(&name, damage)) {
        Ok(bitmap) => Ok(Asset::Image { bitmap, stated_size: size(&json["w"], &json["h"]) }),
        Err(BitmapError::OverLimit(cause)) => Err(builder.error(Some(&name), cause)),
        Err(error) => {
            builder.warn(&name, format!("{error}; nothing is drawn for it"));
            Ok(Asset::BrokenImage)
        }
    }
}
