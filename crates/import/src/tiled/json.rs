//! Turns Tiled's JSON into the elements of its XML, which say the same.

use serde_json::Value;
use spritekiln_files::limits;

use super::element::Element;

pub(super) fn parse(text: &str, root: &str) -> Result<Element, String> {
    let value: Value = crate::json::parse(text, limits::MAP_JSON_VALUES)?.unwrap_or_default();
    let needed = match root {
        "map" => "layers",
        "tileset" => "tilewidth",
        _ => "object",
    };
    if value[needed].is_null() {
        return Err(format!("it has no `{needed}`, so it is not a Tiled {root}"));
    }
    let mut room = limits::ELEMENTS;
    element(root, &value, &mut room)
        .ok_or_else(|| format!("it has more than the limit of {} elements", limits::ELEMENTS))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(is_on) => Some(u8::from(*is_on).to_string()),
        _ => None,
    }
}

/// `None` once there is no `room` for more elements.
fn element(name: &str, value: &Value, room: &mut u32) -> Option<Element> {
    *room = room.checked_sub(1)?;
    let mut this = Element::new(name);
    let is_name = |key: &&String| !key.is_empty() && key.bytes().all(|letter| letter.is_ascii_alphabetic());
    for (key, value) in value.as_object().into_iter().flatten().filter(|(key, _)| is_name(key)) {
        this.attributes.extend(scalar(value).map(|text| (key.clone(), text)));
    }
    // Tilesets must come before what uses them.
    for key in ["tileset", "object", "tileoffset", "grid", "objectgroup", "text"]
        .into_iter()
        .filter(|key| value[key].is_object())
    {
        this.children.push(element(key, &value[key], room)?);
    }
    for (key, child) in [("tilesets", "tileset"), ("tiles", "tile"), ("objects", "object"), ("layers", "")] {
        for item in list(&value[key]) {
            let layer =
                item["type"].as_str().filter(|kind| ["objectgroup", "imagelayer", "group"].contains(kind));
            this.children.push(element(
                if child.is_empty() { layer.unwrap_or("layer") } else { child },
                item,
                room,
            )?);
        }
    }
    // Before version 1.2, tiles and properties were keyed by their ids and names.
    for (id, tile) in value["tiles"].as_object().into_iter().flatten() {
        this.children.push(element("tile", tile, room)?);
        this.children.last_mut()?.set("id", id);
    }
    this.children.push(properties(&value["properties"]));
    if let Some(frames) = value["animation"].as_array() {
        let frames = frames.iter().map(|frame| element("frame", frame, room)).collect::<Option<_>>()?;
        this.children.push(Element { children: frames, ..Element::new("animation") });
    }
    if let Some(source) = this.attributes.remove("image").filter(|source| !source.is_empty()) {
        let mut image = Element::new("image");
        image.set("source", source);
        for (from, to) in [("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")]
        {
            image.attributes.extend(this.attributes.remove(from).map(|value| (to.to_owned(), value)));
        }
        this.children.push(image);
    }
    match name {
        "layer" => this.children.push(data(value, room)?),
        "object" => this.children.extend(shape(value)),
        "text" => this.text = this.attributes.remove("text").unwrap_or_default(),
        _ => {}
    }
    if !matches!(name, "object" | "tile") {
        this.attributes.remove("type");
    }
    Some(this)
}

fn data(layer: &Value, room: &mut u32) -> Option<Element> {
    let text =
        |data: &Value| scalar(data).unwrap_or_else(|| data.to_string().trim_matches(['[', ']']).to_owned());
    let mut data = Element::new("data");
    data.set("encoding", layer["encoding"].as_str().unwrap_or("csv"));
    data.set("compression", layer["compression"].as_str().unwrap_or_default());
    data.text = if layer["data"].is_null() { String::new() } else { text(&layer["data"]) };
    for chunk in list(&layer["chunks"]) {
        data.children.push(Element { text: text(&chunk["data"]), ..element("chunk", chunk, room)? });
    }
    Some(data)
}

fn shape(object: &Value) -> Option<Element> {
    let line = ["polygon", "polyline"].into_iter().find(|kind| object[kind].is_array()).map(|kind| {
        let points = list(&object[kind]).iter().map(|point| format!("{},{}", point["x"], point["y"]));
        let mut line = Element::new(kind);
        line.set("points", Vec::from_iter(points).join(" "));
        line
    });
    line.or(["ellipse", "capsule", "point"].into_iter().find(|kind| object[kind] == true).map(Element::new))
}

fn properties(value: &Value) -> Element {
    let listed =
        list(value).iter().map(|entry| (entry["name"].as_str().unwrap_or_default(), &entry["value"], entry));
    let keyed =
        value.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value, &Value::Null));
    let children = listed.chain(keyed).map(|(name, value, entry)| {
        let mut named = property("property", value, entry);
        named.set("name", name);
        named
    });
    Element { children: children.collect(), ..Element::new("properties") }
}

/// The members of a class have no `entry`, so their types are those of their values.
fn property(tag: &str, value: &Value, entry: &Value) -> Element {
    let mut property = Element::new(tag);
    let kind = match value {
        Value::Object(_) => {
            property.children.push(properties(value));
            "class"
        }
        Value::Array(items) => {
            property.children.extend(
                items.iter().map(|item| self::property("item", item.get("value").unwrap_or(item), item)),
            );
            "list"
        }
        Value::Bool(_) => "bool",
        Value::Number(number) if number.as_i64().is_some_and(|number| i32::try_from(number).is_ok()) => "int",
        Value::Number(_) => "float",
        _ => "string",
    };
    property.set("type", entry["type"].as_str().unwrap_or(kind));
    property.set("propertytype", entry["propertytype"].as_str().unwrap_or_default());
    property
        .set("value", value.as_bool().map(|is_on| is_on.to_string()).or(scalar(value)).unwrap_or_default());
    property
}
