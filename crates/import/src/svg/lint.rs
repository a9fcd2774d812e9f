//! Finds what usvg leaves out with only a line in a log, so that it can be a warning.

use std::collections::HashSet;

use usvg::roxmltree::{Document, Node};

use super::css::holds_copies;
use super::diagnostics::Diagnostics;
use super::document::SVG_NAMESPACE;
use super::lines::Lines;

/// The properties whose value may be a `url(…)` that refers to another element.
const URL_PROPERTIES: [&str; 9] =
    ["fill", "stroke", "clip-path", "mask", "filter", "marker", "marker-start", "marker-mid", "marker-end"];

pub(super) fn check(document: &Document<'_>, diagnostics: &Diagnostics) {
    let ids: HashSet<&str> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    let lines = Lines::new(document.input_text());
    // The copies for clones come last, and have only the faults of their originals.
    for node in document.descendants().filter(Node::is_element).take_while(|node| !holds_copies(*node)) {
        if node.tag_name().namespace().is_some_and(|namespace| namespace != SVG_NAMESPACE) {
            continue;
        }
        if let Some(cause) = element_warning(node) {
            diagnostics.warn(lines.describe(node), cause);
        }
        for (name, value) in properties(node) {
            if let Some(cause) = property_warning(node, name, value, &ids) {
                diagnostics.warn(lines.describe(node), cause);
            }
        }
    }
}

/// The names and values of an element's attributes, and of the declarations in its `style`.
fn properties<'a>(node: Node<'a, '_>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let attributes = node
        .attributes()
        .filter(|attribute| attribute.namespace().is_none() || attribute.name() == "href")
        .map(|attribute| (attribute.name(), attribute.value()));
    let style = node.attribute("style").unwrap_or("");
    let declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
    attributes.chain(declarations).map(|(name, value)| (name.trim(), value.trim()))
}

/// The warning for a kind of element that is not supported.
fn element_warning(node: Node<'_, '_>) -> Option<&'static str> {
    let in_switch = node.parent().is_some_and(|parent| parent.has_tag_name("switch"));
    Some(match node.tag_name().name() {
        "animate" | "animateTransform" | "animateMotion" | "animateColor" | "set" => {
            "animation is not played; the still picture is drawn"
        }
        "script" => "scripts are not run",
        "foreignObject" if !in_switch => "foreign content is not drawn",
        "video" | "audio" | "canvas" | "iframe" => "media are not played",
        "flowRoot" if has_text(node) => "flowed text is not drawn; convert it to text or to paths",
        "meshgradient" | "meshGradient" => "mesh gradients are not drawn; make a bitmap copy",
        "hatch" | "solidcolor" | "solidColor" => "this kind of paint is not drawn",
        "font" => "SVG fonts are not read; convert the text to paths",
        _ => return None,
    })
}

fn has_text(node: Node<'_, '_>) -> bool {
    node.descendants().any(|part| part.is_text() && part.text().is_some_and(|text| !text.trim().is_empty()))
}

/// The warning for a property whose value is broken or not supported. `ids` are all the ids in the file.
fn property_warning(node: Node<'_, '_>, name: &str, value: &str, ids: &HashSet<&str>) -> Option<String> {
    let tag = node.tag_name().name();
    if URL_PROPERTIES.contains(&name)
        && let Some(rest) = value.strip_prefix("url(")
    {
        let link = rest.split(')').next()?.trim_matches(['"', '\'', ' ']);
        return link_warning(name, link, ids);
    }
    match name {
        "href" if tag == "use" && is_own_ancestor(node, value) => {
            Some("it refers to itself, so it is left out".into())
        }
        "href" if refers_to_element(tag, value) => link_warning(name, value, ids),
        "d" if tag == "path" => svgtypes::PathParser::from(value)
            .find_map(Result::err)
            .map(|error| format!("its path data is drawn only up to a fault: {error}")),
        "transform" | "gradientTransform" | "patternTransform" if value != "none" => {
            value.parse::<svgtypes::Transform>().err().map(|error| format!("its {name} is ignored: {error}"))
        }
        "width" | "height" | "r" | "stroke-width" if is_negative_length(value) => {
            Some(format!("its {name} is negative, so it is not drawn"))
        }
        "in" | "in2"
            if matches!(value, "BackgroundImage" | "BackgroundAlpha" | "FillPaint" | "StrokePaint") =>
        {
            Some(format!("the filter input {value} is not supported, so the element's own picture is used"))
        }
        "edgeMode" if tag == "feGaussianBlur" && value != "none" => {
            Some("a blur's edgeMode is ignored".into())
        }
        "vector-effect" if value != "none" => Some(format!("{value} is ignored; strokes scale with the art")),
        _ => None,
    }
}

fn link_warning(property: &str, link: &str, ids: &HashSet<&str>) -> Option<String> {
    match link.strip_prefix('#') {
        Some(id) if ids.contains(id) => None,
        Some(id) => Some(format!("its {property} refers to `{id}`, which is not in the file")),
        None => Some(format!("its {property} refers to another file, `{link}`, which is not followed")),
    }
}

/// Whether an `href` must name an element. Hyperlinks and scripts need not, and an image may name a file.
fn refers_to_element(tag: &str, href: &str) -> bool {
    match tag {
        "a" | "script" => false,
        "image" | "feImage" => href.starts_with('#'),
        _ => true,
    }
}

fn is_negative_length(value: &str) -> bool {
    value.parse::<svgtypes::Length>().is_ok_and(|length| length.number < 0.0)
}

fn is_own_ancestor(node: Node<'_, '_>, link: &str) -> bool {
    link.strip_prefix('#').is_some_and(|id| node.ancestors().any(|other| other.attribute("id") == Some(id)))
}
