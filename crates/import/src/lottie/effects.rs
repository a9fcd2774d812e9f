//! Reads the effects of a layer.

use serde_json::Value;
use spritekiln_movie::lottie::{Blur, DropShadow, Effect, Effects, LayerStyle, Ramp};

use super::layer_styles::read_layer_style;
use super::reader::Reader;
use super::values::integer;
use crate::json::list;

/// The most effects that are drawn on one layer, and the most styles. It bounds the depth of their filters.
const MAX_EFFECTS: usize = 16;
/// The `ty` of an effect that the exporter does not know, or of a control.
const CUSTOM_EFFECT: i64 = 5;

pub(super) fn read_effects(layer: &Value, reader: &mut Reader<'_>) -> Effects {
    let is_enabled = |json: &&Value| json["en"] != 0 && json["en"] != false;
    let effects = list(&layer["ef"]).iter().filter(is_enabled);
    let mut effects: Vec<Effect> = effects.filter_map(|json| read_effect(json, reader)).collect();
    let styles = list(&layer["sy"]).iter().filter(is_enabled);
    let mut styles: Vec<LayerStyle> = styles.filter_map(|json| read_layer_style(json, reader)).collect();
    if effects.len().max(styles.len()) > MAX_EFFECTS {
        reader.warn(format!("effects and layer styles past the limit of {MAX_EFFECTS} are left out"));
    }
    effects.truncate(MAX_EFFECTS);
    styles.truncate(MAX_EFFECTS);
    styles.sort_by_key(LayerStyle::rank);
    Effects { effects, styles }
}

/// Returns `None` for a control, which draws nothing, and for an effect that is left out.
pub(super) fn read_effect(json: &Value, reader: &mut Reader<'_>) -> Option<Effect> {
    let name = json["nm"].as_str().unwrap_or("with no name");
    let parameter = |index: usize| &json["ef"][index]["v"];
    let mut read = |index: usize| reader.property(parameter(index));
    // Some exporters give only the type, and the gradient ramp has only a match name.
    let effect = match (integer(&json["ty"]), json["mn"].as_str()) {
        (Some(20), _) | (_, Some("ADBE Tint")) => {
            Effect::Tint { black: read(0), white: read(1), amount: read(2) }
        }
        (Some(21), _) | (_, Some("ADBE Fill")) => Effect::Fill { color: read(2), opacity: read(6) },
        (Some(23), _) | (_, Some("ADBE Tritone")) => {
            Effect::Tritone { shadows: read(2), midtones: read(1), highlights: read(0), original: read(3) }
        }
        (Some(25), _) | (_, Some("ADBE Drop Shadow")) => Effect::DropShadow(DropShadow {
            color: read(0),
            opacity: read(1),
            direction: read(2),
            distance: read(3),
            softness: read(4),
            is_alone: read(5),
        }),
        (Some(29), _) | (_, Some("ADBE Gaussian Blur 2" | "ADBE Gaussian Blur" | "ADBE Fast Blur")) => {
            Effect::Blur(Blur { blurriness: read(0), dimensions: read(1), repeats_edges: read(2) })
        }
        (_, Some("ADBE Ramp")) => Effect::Ramp(Ramp {
            start: read(0),
            start_color: read(1),
            end: read(2),
            end_color: read(3),
            shape: read(4),
            original: read(6),
        }),
        (Some(CUSTOM_EFFECT), None) => return None,
        (_, Some(match_name)) if match_name.ends_with(" Control") || match_name.starts_with("Pseudo/") => {
            return None;
        }
        _ => {
            reader.warn(format!("the effect {name} is left out"));
            return None;
        }
    };
    match effect {
        Effect::Fill { .. } => {
            for index in [0, 1] {
                reader.warn_unless_zero(parameter(index), "a fill effect fills the layer, and not its masks");
            }
        }
        Effect::Ramp(_) => reader.warn_unless_zero(parameter(5), "a gradient ramp's scatter is left out"),
        _ => {}
    }
    Some(effect)
}
