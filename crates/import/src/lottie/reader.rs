//! The state that reading an animation's layers needs: its slots, its warnings and a count of its numbers.

use serde_json::Value;
use spritekiln_core::internal::LayerBlend;
use spritekiln_files::limits;
use spritekiln_movie::lottie::Property;

use super::expression::{Expressions, LayerRef};
use super::keyframes::read_track;
use super::values::{blend_mode, integer, slot_value};
use crate::animation::ArtBuilder;

const NORMAL_BLEND_MODE: i64 = 0;

pub(super) struct Reader<'a> {
    /// The layer that is being read.
    pub layer: LayerRef<'a>,
    /// What warnings call it.
    pub layer_name: String,
    pub builder: &'a mut ArtBuilder,
    pub expressions: Expressions<'a>,
    /// The numbers copied from slots and between keyframes, which the limit on the JSON text does not see.
    pub copied_numbers: usize,
    /// Whether layers that are named as markers are art all the same.
    pub ignores_names: bool,
    pub slots: &'a Value,
}

impl Reader<'_> {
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

    /// Reads a property, which may be animated, static, a bare value, an expression or a reference to a slot.
    pub fn property(&mut self, json: &Value) -> Property {
        self.property_or_slot(json, slot_value(json, self.slots))
    }

    /// The same, where the caller has found the slot.
    pub fn property_or_slot(&mut self, json: &Value, slot: Option<&Value>) -> Property {
        let slot = slot.filter(|_| self.copied_numbers <= limits::JSON_VALUES);
        if slot.unwrap_or(json)["x"].as_str().is_some_and(|source| !source.trim().is_empty()) {
            match self.expressions.resolve(json, self.layer) {
                Ok(property) => return property,
                Err(cause) => {
                    self.warn(format!("an expression is not run, so its keyframes are used: {cause}"))
                }
            }
        }
        let track = read_track(slot.unwrap_or(json), &mut self.copied_numbers);
        if slot.is_some() {
            self.copied_numbers += track.number_count();
        }
        Property::Keyed(track)
    }

    /// Warns if a setting that is not drawn is ever other than 0.
    pub fn warn_unless_zero(&mut self, json: &Value, cause: &str) {
        if self.property(json).any_number(|number| number != 0.0) {
            self.warn(cause);
        }
    }
}
