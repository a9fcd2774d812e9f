//! Turns Tiled's JSON into the elements of its XML, which say the same.

use serde_json::Value;
use spritekiln_files::limits;

use super::element::{Element, FileKind};
use crate::json::{self, list};

/// The keys whose object becomes a child element of the same name. A tileset must come before what uses it.
const CHILD_KEYS: [&str; 6] = ["tileset", "object", "tileoffset", "grid", "objectgroup", "text"];

pub(super) fn parse(text: &str, kind: FileKind) -> Result<Element, String> {
    let value: Value = json::parse(text, limits::MAP_JSON_VALUES)?.unwrap_or_default();
    let required_key = match kind {
        FileKind::Map => "layers",
        FileKind::Tileset => "tilewidth",
        FileKind::Template | FileKind::Image => "object",
    };
    if value[required_key].is_null() {
        return Err(format!("it has no `{required_key}`, so it is not a Tiled {}", kind.name()));
    }
    Translator { elements_left: limits::ELEMENTS }.element(kind.name(), &value)
}

/// Makes elements, within the limit that an XML file has.
struct Translator {
    elements_left: u32,
}

impl Translator {
    fn element(&mut self, name: &str, value: &Value) -> Result<Element, String> {
        if self.elements_left == 0 {
            return Err(format!("it has more than the limit of {} elements", limits::ELEMENTS));
        }
        self.elements_left -= 1;

        let mut element = Element::new(name);
        for (key, member) in value.as_object().into_iter().flatten() {
            if is_attribute_name(key)
                && let Some(text) = scalar(member)
            {
                element.attributes.insert(key.clone(), text);
            }
        }
        element.children = self.children(value)?;
        move_image_to_child(&mut element);
        match name {
            "layer" => element.children.push(self.layer_data(value)?),
            "object" => element.children.extend(shape(value)),
            "text" => element.text = element.attributes.remove("text").unwrap_or_default(),
            _ => {}
        }
        // `type` is the class of an object or a tile. Elsewhere it says what the element's name says in XML.
        if !matches!(name, "object" | "tile") {
            element.attributes.remove("type");
        }
        Ok(element)
    }

    fn children(&mut self, value: &Value) -> Result<Vec<Element>, String> {
        let mut children = Vec::new();
        for key in CHILD_KEYS {
            if value[key].is_object() {
                children.push(self.element(key, &value[key])?);
            }
        }
        for (key, name) in [("tilesets", "tileset"), ("tiles", "tile"), ("objects", "object")] {
            for item in list(&value[key]) {
                children.push(self.element(name, item)?);
            }
        }
        for layer in list(&value["layers"]) {
            children.push(self.element(layer_tag(layer), layer)?);
        }
        // Before Tiled 1.2, `tiles` was an object whose keys were the ids.
        for (id, tile) in value["tiles"].as_object().into_iter().flatten() {
            let mut tile = self.element("tile", tile)?;
            tile.set("id", id);
            children.push(tile);
        }
        children.push(properties(&value["properties"]));
        if let Some(frames) = value["animation"].as_array() {
            let mut animation = Element::new("animation");
            for frame in frames {
                animation.children.push(self.element("frame", frame)?);
            }
            children.push(animation);
        }
        Ok(children)
    }

    fn layer_data(&mut self, layer: &Value) -> Result<Element, String> {
        let mut data = Element::new("data");
        data.set("encoding", layer["encoding"].as_str().unwrap_or("csv"));
        data.set("compression", layer["compression"].as_str().unwrap_or_default());
        if !layer["data"].is_null() {
            data.text = cell_text(&layer["data"]);
        }
        for chunk in list(&layer["chunks"]) {
            let mut element = self.element("chunk", chunk)?;
            element.text = cell_text(&chunk["data"]);
            data.children.push(element);
        }
        Ok(data)
    }
}

/// The name of a layer's element. A layer of any type but these three is a tile layer.
fn layer_tag(layer: &Value) -> &str {
    let kind = layer["type"].as_str().unwrap_or_default();
    if matches!(kind, "objectgroup" | "imagelayer" | "group") { kind } else { "layer" }
}

/// Keys are written into the XML unescaped, so only those that are all letters are kept.
fn is_attribute_name(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|letter| letter.is_ascii_alphabetic())
}

/// The text of a value that can be an attribute.
fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(true) => Some("1".to_owned()),
        Value::Bool(false) => Some("0".to_owned()),
        _ => None,
    }
}

/// Cells are a string of base64, or an array of numbers, which is CSV once its brackets are gone.
fn cell_text(data: &Value) -> String {
    scalar(data).unwrap_or_else(|| data.to_string().trim_matches(['[', ']']).to_owned())
}

/// JSON describes an image in keys of its owner, where XML has an `<image>` child.
fn move_image_to_child(owner: &mut Element) {
    let source = owner.attributes.remove("image").unwrap_or_default();
    if source.is_empty() {
        return;
    }
    let mut image = Element::new("image");
    image.set("source", source);
    for (json_key, xml_key) in
        [("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")]
    {
        let value = owner.attributes.remove(json_key);
        if let Some(value) = value {
            image.set(xml_key, value);
        }
    }
    owner.children.push(image);
}

/// The child that gives an object its shape. A rectangle has none.
fn shape(object: &Value) -> Option<Element> {
    for kind in ["polygon", "polyline"] {
        if let Some(points) = object[kind].as_array() {
            let points: Vec<String> =
                points.iter().map(|point| format!("{},{}", point["x"], point["y"])).collect();
            let mut line = Element::new(kind);
            line.set("points", points.join(" "));
            return Some(line);
        }
    }
    ["ellipse", "capsule", "point"].into_iter().find(|kind| object[kind] == true).map(Element::new)
}

fn properties(value: &Value) -> Element {
    let mut properties = Element::new("properties");
    for entry in list(value) {
        let mut child = property("property", &entry["value"], entry);
        child.set("name", entry["name"].as_str().unwrap_or_default());
        properties.children.push(child);
    }
    // The members of a class, and all properties before Tiled 1.2, are an object whose keys are the names.
    for (name, member) in value.as_object().into_iter().flatten() {
        let mut child = property("property", member, &Value::Null);
        child.set("name", name);
        properties.children.push(child);
    }
    properties
}

/// `entry` is the object that states the value's type. Where it does not, the type is inferred from the value.
fn property(tag: &str, value: &Value, entry: &Value) -> Element {
    let mut element = Element::new(tag);
    if value.is_object() {
        element.children.push(properties(value));
    }
    for item in list(value) {
        element.children.push(property("item", item.get("value").unwrap_or(item), item));
    }
    element.set("type", entry["type"].as_str().unwrap_or(inferred_type(value)));
    element.set("propertytype", entry["propertytype"].as_str().unwrap_or_default());
    // A boolean property is `true` or `false`, unlike a boolean attribute.
    match value {
        Value::Bool(is_on) => element.set("value", is_on),
        _ => element.set("value", scalar(value).unwrap_or_default()),
    }
    element
}

fn inferred_type(value: &Value) -> &'static str {
    match value {
        Value::Object(_) => "class",
        Value::Array(_) => "list",
        Value::Bool(_) => "bool",
        Value::Number(number) if number.as_i64().is_some_and(|number| i32::try_from(number).is_ok()) => "int",
        Value::Number(_) => "float",
        _ => "string",
    }
}
