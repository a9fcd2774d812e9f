//! Finds what an expression names: compositions, layers, shapes, masks, effects and their properties.

use serde_json::Value as Json;

use super::evaluator::Evaluator;
use super::value::{Failure, Outcome, Value};
use crate::json::list;
use crate::lottie::values::integer;

/// The steps that looking at one member of a group counts as.
const STEPS_PER_MEMBER: u64 = 3;
/// The steps that finding an attribute by its name counts as.
const STEPS_PER_ATTRIBUTE: u64 = 12;
/// No attribute has a longer name than this.
const MAX_NAME_BYTES: usize = 64;
/// The `ty` of an effect's parameter whose value is the number of a layer.
const LAYER_PARAMETER: i64 = 10;

#[derive(Clone, Copy)]
pub(in crate::lottie) struct LayerRef<'j> {
    /// The index of its composition.
    pub composition: usize,
    pub json: &'j Json,
}

#[derive(Clone, Copy)]
pub(super) struct PropertyRef<'j> {
    pub layer: LayerRef<'j>,
    pub json: &'j Json,
}

#[derive(Clone, Copy)]
pub(super) enum Group<'j> {
    Composition(usize),
    Layer(LayerRef<'j>),
    /// A part of a layer, with its JSON.
    Part(PartKind, LayerRef<'j>, &'j Json),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PartKind {
    Transform,
    /// The list of a layer's or a group's graphic elements.
    Contents,
    Element,
    Masks,
    Mask,
    Effects,
    Effect,
}

impl<'j> Evaluator<'_, '_, 'j> {
    pub fn composition(&mut self, name: &Value<'j>) -> Outcome<Value<'j>> {
        let name = name.text()?;
        self.spend(self.file.compositions.len() as u64 * STEPS_PER_MEMBER)?;
        let index = self.file.compositions.find(&name).ok_or_else(|| Failure::lacks("composition", &name))?;
        Ok(Value::Group(Group::Composition(index)))
    }

    /// The member of a group that has a name or a number, as in `effect("Speed")(1)`.
    pub fn child(&mut self, group: Group<'j>, key: &Value<'j>) -> Outcome<Value<'j>> {
        let part = |kind: PartKind, layer: LayerRef<'j>, json: &'j Json| {
            Value::Group(Group::Part(kind, layer, json))
        };
        match group {
            Group::Composition(composition) => self.layer(composition, key),
            Group::Part(PartKind::Contents, layer, json) => {
                Ok(part(PartKind::Element, layer, self.find("shape", list(json), key)?))
            }
            Group::Part(PartKind::Masks, layer, json) => {
                Ok(part(PartKind::Mask, layer, self.find("mask", list(json), key)?))
            }
            Group::Part(PartKind::Effects, layer, json) => {
                Ok(part(PartKind::Effect, layer, self.find("effect", list(json), key)?))
            }
            Group::Part(PartKind::Effect, layer, json) => {
                let parameter = self.find("control", list(&json["ef"]), key)?;
                self.parameter(layer, parameter)
            }
            Group::Layer(_) | Group::Part(..) => self.attribute(group, &key.text()?),
        }
    }

    /// What a group has under one of After Effects' own names, as in `layer.transform`.
    pub fn attribute(&mut self, group: Group<'j>, name: &str) -> Outcome<Value<'j>> {
        self.spend(STEPS_PER_ATTRIBUTE)?;
        let word = &plain_name(name);
        let found = match group {
            Group::Composition(index) => self.file.compositions.attribute(index, word).map(Value::Number),
            Group::Layer(layer) if word == "parent" => {
                let number =
                    layer.json["parent"].as_f64().ok_or_else(|| Failure::lacks("layer", "parent"))?;
                return self.layer(layer.composition, &Value::Number(number));
            }
            Group::Layer(layer) => self.layer_attribute(layer, word),
            Group::Part(PartKind::Transform, layer, json) => property(layer, transform_property(json, word)),
            Group::Part(PartKind::Element, layer, json) => {
                self.spend(list(&json["it"]).len() as u64 * STEPS_PER_MEMBER)?;
                element_attribute(layer, json, word)
            }
            Group::Part(PartKind::Mask, layer, json) => property(layer, mask_key(word).map(|key| &json[key])),
            Group::Part(..) => None,
        };
        found.ok_or_else(|| Failure::uses(name))
    }

    fn layer(&mut self, composition: usize, key: &Value<'j>) -> Outcome<Value<'j>> {
        let json = self.find("layer", self.file.compositions.layers(composition), key)?;
        Ok(Value::Group(Group::Layer(LayerRef { composition, json })))
    }

    /// Finds a member by its name, its match name or its number from 1. `kind` is what a warning calls it.
    fn find(&mut self, kind: &str, members: &'j [Json], key: &Value<'j>) -> Outcome<&'j Json> {
        self.spend(members.len() as u64 * STEPS_PER_MEMBER)?;
        let found = match key {
            Value::Text(name) => {
                self.spend((members.len() * (name.len() / MAX_NAME_BYTES)) as u64)?;
                let with = |field: &str| members.iter().find(|member| member[field] == **name);
                with("nm").or_else(|| with("mn"))
            }
            _ => {
                // The exporter leaves some members out, and so it writes down the numbers of the others.
                let number = key.number()?;
                let field = if kind == "layer" { "ind" } else { "ix" };
                let number_of = |index: usize| members[index][field].as_f64().unwrap_or(index as f64 + 1.0);
                (0..members.len()).find(|index| number_of(*index) == number).map(|index| &members[index])
            }
        };
        match found {
            Some(member) => Ok(member),
            None => Err(Failure::lacks(kind, &key.text()?)),
        }
    }

    fn parameter(&mut self, layer: LayerRef<'j>, parameter: &'j Json) -> Outcome<Value<'j>> {
        let value = &parameter["v"];
        if integer(&parameter["ty"]) == Some(LAYER_PARAMETER) {
            return self.layer(layer.composition, &Value::Number(value["k"].as_f64().unwrap_or(0.0)));
        }
        Ok(Value::Property(PropertyRef { layer, json: value }))
    }

    fn layer_attribute(&self, layer: LayerRef<'j>, word: &str) -> Option<Value<'j>> {
        let json = layer.json;
        let part = |kind: PartKind, key: &str| Some(Value::Group(Group::Part(kind, layer, &json[key])));
        let seconds = |key: &str| Some(Value::Number(json[key].as_f64()? / self.frame_rate()));
        let side = |keys: [&str; 2]| {
            let own = keys.into_iter().find_map(|key| json[key].as_f64());
            own.or_else(|| self.file.compositions.attribute(layer.composition, word)).map(Value::Number)
        };
        match word {
            "transform" | "transformgroup" => part(PartKind::Transform, "ks"),
            "content" | "contents" | "rootvectorsgroup" => part(PartKind::Contents, "shapes"),
            "mask" | "masks" | "maskparade" => part(PartKind::Masks, "masksProperties"),
            "effect" | "effects" | "effectparade" => part(PartKind::Effects, "ef"),
            "timeremap" | "timeremapping" => property(layer, Some(&json["tm"])),
            "index" => json["ind"].as_f64().map(Value::Number),
            "name" => json["nm"]
                .as_str()
                .filter(|name| name.len() <= MAX_NAME_BYTES)
                .map(|name| Value::Text(name.into())),
            "hasparent" => Some(Value::of_truth(json["parent"].is_number())),
            "inpoint" => seconds("ip"),
            "outpoint" => seconds("op"),
            "starttime" => seconds("st"),
            "width" => side(["w", "sw"]),
            "height" => side(["h", "sh"]),
            _ => property(layer, transform_property(&json["ks"], word)),
        }
    }
}

/// One spelling for a name in a script (`strokeWidth`), on the screen (`Stroke Width`) and as a match name
/// (`ADBE Vector Stroke Width`).
fn plain_name(name: &str) -> String {
    let name = name.strip_prefix("ADBE ").unwrap_or(name);
    let name = name.strip_prefix("Vector ").unwrap_or(name);
    let letters = name.chars().take(MAX_NAME_BYTES).filter(|letter| *letter != ' ');
    letters.map(|letter| letter.to_ascii_lowercase()).collect()
}

fn property<'j>(layer: LayerRef<'j>, json: Option<&'j Json>) -> Option<Value<'j>> {
    json.filter(|json| !json.is_null()).map(|json| Value::Property(PropertyRef { layer, json }))
}

fn transform_property<'j>(transform: &'j Json, word: &str) -> Option<&'j Json> {
    Some(match word {
        "anchorpoint" | "anchor" => &transform["a"],
        "position" => &transform["p"],
        "xposition" | "position_0" => transform["p"].get("x").filter(|x| x.is_object())?,
        "yposition" | "position_1" => &transform["p"]["y"],
        "scale" => &transform["s"],
        "rotation" | "zrotation" | "rotatez" => transform.get("r").unwrap_or(&transform["rz"]),
        "skew" => &transform["sk"],
        "skewaxis" => &transform["sa"],
        "opacity" | "groupopacity" => &transform["o"],
        _ => return None,
    })
}

fn mask_key(word: &str) -> Option<&'static str> {
    Some(match word {
        "maskpath" | "maskshape" => "pt",
        "maskopacity" => "o",
        "maskfeather" => "f",
        "maskexpansion" | "maskoffset" => "x",
        _ => return None,
    })
}

fn element_attribute<'j>(layer: LayerRef<'j>, element: &'j Json, word: &str) -> Option<Value<'j>> {
    let part = |kind: PartKind, json: &'j Json| Some(Value::Group(Group::Part(kind, layer, json)));
    let key = match (element["ty"].as_str()?, word) {
        ("gr", "content" | "contents" | "vectorsgroup") => return part(PartKind::Contents, &element["it"]),
        ("gr", "transform" | "transformgroup") => {
            return part(
                PartKind::Transform,
                list(&element["it"]).iter().rfind(|inner| inner["ty"] == "tr")?,
            );
        }
        ("rp", "transform" | "repeatertransform") => return part(PartKind::Transform, &element["tr"]),
        ("sh", "path" | "shape") => "ks",
        ("rc" | "el", "size" | "rectsize" | "ellipsesize") => "s",
        ("rc" | "el" | "sr", "position" | "rectposition" | "ellipseposition" | "starposition") => "p",
        ("rc", "roundness" | "rectroundness") | ("sr", "rotation") | ("rd", "radius") => "r",
        ("sr", "points") => "pt",
        ("sr", "innerradius") => "ir",
        ("sr", "outerradius") => "or",
        ("fl" | "st", "color" | "fillcolor" | "strokecolor") | ("rp", "copies") => "c",
        ("fl" | "st" | "gf" | "gs", "opacity" | "fillopacity" | "strokeopacity") => "o",
        ("st" | "gs", "strokewidth") => "w",
        ("gf" | "gs", "startpoint") | ("tm", "start" | "trimstart") => "s",
        ("gf" | "gs", "endpoint") | ("tm", "end" | "trimend") => "e",
        ("tm" | "rp", "offset" | "trimoffset") => "o",
        ("op" | "pb", "amount") => "a",
        _ => return None,
    };
    property(layer, Some(&element[key]))
}
