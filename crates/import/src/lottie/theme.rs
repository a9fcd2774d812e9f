//! The themes of a dotLottie. Each rule of a theme gives one slot its value.

use serde_json::{Map, Value, json};

use crate::json::list;

/// A text rule's fields, each with its key in a text document.
const TEXT_FIELDS: [(&str, &str); 12] = [
    ("text", "t"),
    ("fontName", "f"),
    ("fontSize", "s"),
    ("fillColor", "fc"),
    ("strokeColor", "sc"),
    ("strokeWidth", "sw"),
    ("strokeOverFill", "of"),
    ("lineHeight", "lh"),
    ("tracking", "tr"),
    ("baselineShift", "ls"),
    ("wrapSize", "sz"),
    ("wrapPosition", "ps"),
];
/// A text document has the place in these lists where a rule has the name.
const JUSTIFICATIONS: [&str; 7] = [
    "Left",
    "Right",
    "Center",
    "JustifyLastLeft",
    "JustifyLastRight",
    "JustifyLastCenter",
    "JustifyLastFull",
];
const CAPITALS: [&str; 3] = ["Regular", "AllCaps", "SmallCaps"];

/// Writes the rules that are for an animation into its slots. `warn` is told of each rule that cannot be.
pub(super) fn apply_theme(
    theme: &Value,
    animation_id: &str,
    animation: &mut Value,
    mut warn: impl FnMut(String),
) {
    let Some(animation) = animation.as_object_mut() else { return };
    let mut slots = match animation.remove("slots") {
        Some(Value::Object(slots)) => slots,
        _ => Map::new(),
    };
    for rule in list(&theme["rules"]) {
        if rule["animations"].as_array().is_some_and(|ids| !ids.iter().any(|id| id == animation_id)) {
            continue;
        }
        match rule["id"].as_str().zip(slot_value_of(rule)) {
            Some((id, value)) => _ = slots.insert(id.to_owned(), json!({"p": value})),
            None => {
                warn(format!("the rule {} is left out, since its type or its value is not known", rule["id"]))
            }
        }
    }
    animation.insert("slots".to_owned(), slots.into());
}

fn slot_value_of(rule: &Value) -> Option<Value> {
    let keyframes = list(&rule["keyframes"]);
    let first_value = keyframes.first().map_or(rule.get("value"), |keyframe| keyframe.get("value"))?;
    let convert: fn(&Value) -> Value = match rule["type"].as_str()? {
        "Color" | "Scalar" | "Position" | "Vector" => Value::clone,
        "Gradient" => gradient_numbers,
        "Text" => text_document,
        "Image" => return Some(image_asset(first_value)),
        _ => return None,
    };
    let keyed = |keyframe: &Value| {
        json!({
            "t": keyframe["frame"].as_f64().unwrap_or(0.0),
            "s": convert(&keyframe["value"]),
            "h": keyframe["hold"],
            "i": keyframe["inTangent"],
            "o": keyframe["outTangent"],
            "ti": keyframe["valueInTangent"],
            "to": keyframe["valueOutTangent"],
        })
    };
    let keyframes =
        if keyframes.is_empty() { vec![keyed(rule)] } else { keyframes.iter().map(keyed).collect() };
    // Only a gradient reads `p`, which is its number of colour stops.
    Some(json!({"k": keyframes, "x": rule["expression"], "p": list(first_value).len()}))
}

/// Lottie lists all the colour stops, and then all the opacity stops.
fn gradient_numbers(stops: &Value) -> Value {
    let channel = |stop: &Value, index: usize| stop["color"][index].as_f64().unwrap_or(1.0);
    let offset = |stop: &Value| stop["offset"].as_f64().unwrap_or(0.0);
    let colors = list(stops)
        .iter()
        .flat_map(|stop| [offset(stop), channel(stop, 0), channel(stop, 1), channel(stop, 2)]);
    colors.chain(list(stops).iter().flat_map(|stop| [offset(stop), channel(stop, 3)])).collect()
}

fn text_document(value: &Value) -> Value {
    let mut document = Map::new();
    for (field, key) in TEXT_FIELDS {
        document.extend(value.get(field).map(|given| (key.to_owned(), given.clone())));
    }
    for (field, key, names) in [("justify", "j", &JUSTIFICATIONS[..]), ("textCaps", "ca", &CAPITALS[..])] {
        let place = names.iter().position(|name| value[field] == *name);
        document.extend(place.map(|place| (key.to_owned(), place.into())));
    }
    document.into()
}

/// The picture is named by its file in the archive, or else by a URL.
fn image_asset(value: &Value) -> Value {
    let path = ["path", "src", "id", "url"].into_iter().find_map(|field| value[field].as_str());
    json!({"p": path, "w": value["width"], "h": value["height"]})
}
