//! Reads the top-level animation object: its size, its times, its assets and its compositions.

use std::collections::HashMap;
use std::ops::Range;

use glam::Vec2;
use serde_json::Value;
use spritekiln_core::{Rect, Result};
use spritekiln_files::limits;
use spritekiln_movie::lottie::{Animation, Content, Image, Layer, ROOT_COMPOSITION};

use super::expression::{Compositions, Expressions, LayerRef};
use super::images::{ImageError, ImageReader};
use super::layer::read_layers;
use super::package::Package;
use super::reader::Reader;
use super::text::Typefaces;
use super::values::{size, slot_value};
use crate::animation::{ArtBuilder, find_cycles};
use crate::fonts::Fonts;
use crate::json::list;
use crate::puppet::hash_of;

/// Frame rates and lengths must lie in these ranges, so that times stay finite and can be divided by.
const VALID_FRAME_RATES: Range<f64> = 1e-3..1e6;
const VALID_LENGTHS: Range<f64> = 1e-3..1e15;

pub(super) enum Asset {
    /// The index of a composition.
    Precomposition(usize),
    Image(Image),
    /// An image that could not be read. Its warning is already given.
    BrokenImage,
}

/// Assets by the JSON text of their ids, since an id is a string or, in old files, a number.
pub(super) type Assets = HashMap<String, Asset>;

/// What the layers of an animation draw from.
pub(super) struct Resources<'a> {
    pub assets: Assets,
    pub typefaces: Typefaces<'a>,
}

/// Reads the animations of one file, which share its limits.
pub(super) struct AnimationReader<'a> {
    pub package: Package<'a>,
    fonts: &'a Fonts,
    ignores_names: bool,
    images: ImageReader,
    expression_steps_left: u64,
    text_bytes_left: usize,
    font_digest: u64,
}

impl<'a> AnimationReader<'a> {
    pub fn new(package: Package<'a>, fonts: &'a Fonts, ignores_names: bool) -> Self {
        Self {
            package,
            fonts,
            ignores_names,
            images: ImageReader::default(),
            expression_steps_left: limits::EXPRESSION_STEPS,
            text_bytes_left: limits::LOTTIE_TEXT_BYTES,
            font_digest: 0,
        }
    }

    /// A hash of the linked files and the fonts that have been read.
    pub fn digest(&self) -> u64 {
        hash_of((self.package.digest_of_links(), self.font_digest))
    }

    /// `element` is what errors call the animation, if it is in an archive.
    pub fn read(
        &mut self,
        root: &Value,
        element: Option<&str>,
        builder: &mut ArtBuilder,
    ) -> Result<Animation> {
        let mut animation = read_header(root).map_err(|cause| builder.error(element, cause))?;
        let slots = &root["slots"];

        let mut compositions = vec![root];
        let mut assets = Assets::new();
        for json in list(&root["assets"]) {
            let asset = if json["layers"].is_array() {
                compositions.push(json);
                Asset::Precomposition(compositions.len() - 1)
            } else {
                self.read_image(json, slots, builder)?
            };
            assets.insert(json["id"].to_string(), asset);
        }

        let known = Compositions::new(&animation, &compositions, &assets);
        let mut reader = Reader {
            layer: LayerRef { composition: ROOT_COMPOSITION, json: root },
            layer_name: String::new(),
            builder,
            expressions: Expressions::new(known, slots, self.expression_steps_left),
            copied_numbers: 0,
            ignores_names: self.ignores_names,
            slots,
        };
        let typefaces = Typefaces::new(root, self.fonts, self.text_bytes_left, &mut self.package);
        let mut resources = Resources { assets, typefaces };
        for (index, json) in compositions.into_iter().enumerate() {
            reader.layer.composition = index;
            animation.compositions.push(read_layers(list(&json["layers"]), &mut resources, &mut reader));
        }
        self.expression_steps_left = reader.expressions.steps_left();
        self.text_bytes_left = resources.typefaces.text_bytes_left;
        self.font_digest = hash_of((self.font_digest, resources.typefaces.digest()));
        if reader.copied_numbers.max(reader.expressions.copied_numbers) > limits::JSON_VALUES {
            let cause =
                format!("its slots and held keys are past the limit of {} values", limits::JSON_VALUES);
            return Err(builder.error(element, cause));
        }
        break_precomposition_cycles(&mut animation, builder);
        Ok(animation)
    }

    fn read_image(&mut self, json: &Value, slots: &Value, builder: &mut ArtBuilder) -> Result<Asset> {
        let name = format!("image {}", json["id"].as_str().unwrap_or_default());
        // An image that fills a slot takes the room of the one that it replaces.
        let source = slot_value(json, slots).unwrap_or(json);
        let size = size(&json["w"], &json["h"]).or(size(&source["w"], &source["h"]));
        match self.images.read(source, size, &name, &mut self.package, builder) {
            Ok(image) => Ok(Asset::Image(image)),
            Err(ImageError::OverLimit(cause)) => Err(builder.error(Some(&name), cause)),
            Err(ImageError::Unreadable(cause)) => {
                builder.warn(&name, format!("{cause}; nothing is drawn for it"));
                Ok(Asset::BrokenImage)
            }
        }
    }
}

/// Reads all but the compositions.
fn read_header(root: &Value) -> Result<Animation, &'static str> {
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
    Ok(Animation { bounds, frame_rate, in_point, out_point, compositions: Vec::new() })
}

fn break_precomposition_cycles(animation: &mut Animation, builder: &mut ArtBuilder) {
    let cycles = find_cycles([ROOT_COMPOSITION], |index| {
        animation.compositions[index].iter().filter_map(Layer::precomposition).collect()
    });
    for (outer, layers) in animation.compositions.iter_mut().enumerate() {
        for layer in layers {
            let Some(inner) = layer.precomposition() else { continue };
            if cycles.back_edges.contains(&(outer, inner)) {
                builder.warn(&layer.name, "its composition contains itself, so this copy is left out");
                layer.content = Content::Null;
            }
        }
    }
}
