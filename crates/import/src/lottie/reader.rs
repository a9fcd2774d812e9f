//! The state that reading an animation's layers needs: its slots, its warnings and a count of its numbers.

use serde_json::Value;
use spritekiln_core::internal::LayerBlend;
use spritekiln_files::limits;

use super::keyframe::Keyframe;
use super::property::Property;
use super::values::{blend_mode, integer, numbers, slot_value};
use crate::animation::ArtBuilder;
use crate::json::list;

const NORMAL_BLEND_MODE: i64 = 0;
/// Copying between keyframes stops here, to bound memory. The file is past its limit, and will be refused.
const MAX_COPIED_NUMBERS: usize = limits::JSON_VALUES * 2;

pub(super) struct Reader<'a> {
    /// What warnings call the layer that is being read.
    pub layer_name: String,
    pub builder: &'a mut ArtBuilder,
    /// The numbers copied from slots and between keyframes, which the limit on the JSON text does not see.
    pub copied_numbers: usize,
    /// Whether layers that are named as markers are art all the same.
    pub ignores_names: bool,
    slots: &'a Value,
}

impl<'a> Reader<'a> {
    pub fn new(slots: &'a Value, ignores_names: bool, builder: &'a mut ArtBuilder) -> Self {
        Self { layer_name: String::new(), builder, copied_numbers: 0, ignores_names, slots }
    }

    /// Warns about the layer that is being read.
    pub fn warn(&mut self, cause: impl Into<String>) {
        self.builder.warn(&self.layer_name, cause);
    }

    /// Reads the blend mode of a layer, a group or a style.
    pub fn blend(&mut self, json: &Value) -> Option<LayerBlend> {
        let mode = integer(&json["bm"])?;
        let blend = blend_mode(mode);
        if blend.is_none() && mode != NORMAL_BLEND_MODE {
            self.warn(format!("blend mode {mode} is drawn as normal"));
        }
        blend
    }

    /// Reads a property, which may be animated, static, a bare value or a reference to a slot.
    pub fn property(&mut self, json: &Value) -> Property {
        let slot = slot_value(json, self.slots);
        let json = match slot {
            Some(slot) if self.copied_numbers <= limits::JSON_VALUES => slot,
            _ => json,
        };
        if json["x"].is_string() {
            self.warn("an expression is not run, so its keyframes are used");
        }
        let value = if json.is_object() { &json["k"] } else { json };
        let is_animated = list(value).first().is_some_and(|keyframe| keyframe["t"].is_number());
        let mut keyframes = if is_animated {
            list(value).iter().map(Keyframe::read).collect()
        } else {
            vec![Keyframe::constant(numbers(value))]
        };
        self.complete_keyframes(&mut keyframes);

        let keyframe_count = keyframes.len();
        let property = Property::new(keyframes);
        if slot.is_some() {
            self.copied_numbers += keyframe_count * property.max_len().max(1);
        }
        property
    }

    /// Makes sure that times never fall and that every keyframe has a value. In old files each keyframe
    /// holds its own end value, and the last has only a time.
    fn complete_keyframes(&mut self, keyframes: &mut Vec<Keyframe>) {
        for index in 1..keyframes.len() {
            keyframes[index].time = keyframes[index].time.max(keyframes[index - 1].time);
            if keyframes[index].value.is_empty() {
                keyframes[index].value = keyframes[index - 1].final_value().to_vec();
                self.copied_numbers += keyframes[index].value.len();
            }
            if self.copied_numbers > MAX_COPIED_NUMBERS {
                keyframes.truncate(index);
                break;
            }
        }
    }
}
