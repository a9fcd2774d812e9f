//! What expressions need to know of compositions: their names, their sizes and the times at which they are played.

use std::collections::HashSet;
use std::ops::Range;

use serde_json::Value as Json;
use spritekiln_movie::lottie::{Animation, ROOT_COMPOSITION};

use super::links::LayerRef;
use crate::animation::find_cycles;
use crate::json::list;
use crate::lottie::animation::{Asset, Assets};
use crate::lottie::layer::{frames_of, time_stretch_of};
use crate::lottie::values::{integer, numbers};

const ALL_TIMES: Range<f64> = f64::MIN..f64::MAX;
const NO_TIMES: Range<f64> = f64::MAX..f64::MIN;

pub(in crate::lottie) struct Compositions<'a> {
    pub frame_rate: f64,
    all: Vec<Composition<'a>>,
}

struct Composition<'a> {
    /// The animation, or an asset.
    json: &'a Json,
    /// A layer that shows it. Old files give a composition's name and its size only there.
    holder: &'a Json,
    /// They hold all the times at which it is played.
    times: Range<f64>,
    /// The numbers of its layers that are parents.
    parents: HashSet<i64>,
}

impl<'a> Compositions<'a> {
    pub fn new(header: &Animation, compositions: &[&'a Json], assets: &Assets) -> Self {
        let mut all = Vec::new();
        for &json in compositions {
            let parents =
                list(&json["layers"]).iter().filter_map(|layer| integer(&layer["parent"])).collect();
            all.push(Composition { json, holder: json, times: NO_TIMES, parents });
        }
        all[ROOT_COMPOSITION].times = header.in_point..header.out_point;

        let inner_of = |layer: &Json| match assets.get(&layer.get("refId")?.to_string())? {
            Asset::Precomposition(inner) => Some(*inner),
            _ => None,
        };
        let layers_of = |index: usize| list(&compositions[index]["layers"]);
        let order =
            find_cycles([ROOT_COMPOSITION], |index| layers_of(index).iter().filter_map(inner_of).collect());
        for outer in order.post_order.into_iter().rev() {
            let occupied = layers_of(outer).iter().map(frames_of).fold(NO_TIMES, hull);
            all[outer].times = overlap(&all[outer].times, &occupied);
            for layer in layers_of(outer) {
                let Some(inner) = inner_of(layer) else { continue };
                let shown = overlap(&all[outer].times, &frames_of(layer));
                if shown.start <= shown.end {
                    all[inner].times =
                        hull(all[inner].times.clone(), inner_times(layer, shown, header.frame_rate));
                }
                all[inner].holder = layer;
            }
        }
        Self { frame_rate: header.frame_rate, all }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn layers(&self, index: usize) -> &'a [Json] {
        list(&self.all[index].json["layers"])
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let own = self.all.iter().position(|composition| composition.json["nm"] == name);
        own.or_else(|| self.all.iter().position(|composition| composition.holder["nm"] == name))
    }

    pub(super) fn attribute(&self, index: usize, word: &str) -> Option<f64> {
        let Composition { json, holder, .. } = self.all[index];
        let field = |key: &str| json[key].as_f64().or(holder[key].as_f64());
        match word {
            "width" => field("w"),
            "height" => field("h"),
            "duration" => Some(field("op")? / self.frame_rate),
            "frameduration" => Some(self.frame_rate.recip()),
            "numlayers" => Some(self.layers(index).len() as f64),
            _ => None,
        }
    }

    /// The times at which a layer's properties count. A parent moves its children even while it does not show.
    pub(super) fn times_of(&self, layer: LayerRef<'_>) -> Range<f64> {
        let composition = &self.all[layer.composition];
        let is_parent =
            integer(&layer.json["ind"]).is_some_and(|number| composition.parents.contains(&number));
        let times = overlap(&composition.times, &if is_parent { ALL_TIMES } else { frames_of(layer.json) });
        if times.start <= times.end { times } else { 0.0..0.0 }
    }
}

/// The times that a precomposition layer shows of its composition, during some of its own.
fn inner_times(layer: &Json, times: Range<f64>, frame_rate: f64) -> Range<f64> {
    let remap = &layer["tm"];
    if remap["x"].is_string() || remap["sid"].is_string() {
        return ALL_TIMES;
    }
    let mut inner = Vec::new();
    if remap.is_object() {
        let keyed = list(&remap["k"]).iter().flat_map(|keyframe| [&keyframe["s"], &keyframe["e"]]);
        inner.extend(keyed.chain([&remap["k"]]).flat_map(numbers).map(|seconds| seconds * frame_rate));
    } else {
        let start_time = layer["st"].as_f64().unwrap_or(0.0);
        inner.extend([times.start, times.end].map(|time| (time - start_time) / time_stretch_of(layer)));
    }
    inner.into_iter().map(|time| time..time).fold(NO_TIMES, hull)
}

fn overlap(one: &Range<f64>, other: &Range<f64>) -> Range<f64> {
    one.start.max(other.start)..one.end.min(other.end)
}

fn hull(one: Range<f64>, other: Range<f64>) -> Range<f64> {
    one.start.min(other.start)..one.end.max(other.end)
}
