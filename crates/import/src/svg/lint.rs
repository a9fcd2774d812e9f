//! Finds what usvg leaves out with only a line in a log, so that it can be a warning.

use std::collections::HashSet;

use usvg::roxmltree::{Document, Node};

use super::document::SVG_NAMESPACE;
use super::notes::Notes;

const REFERRING: [&str; 9] =
    ["fill", "stroke", "clip-path", "mask", "filter", "marker", "marker-start", "marker-mid", "marker-end"];

pub(super) fn check(document: &Document<'_>, notes: &Notes) {
    let ids: HashSet<&str> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    let (mut line, mut counted) = (1, 0);
    for node in document.descendants().filter(Node::is_element) {
        if node.tag_name().namespace().is_some_and(|namespace| namespace != SVG_NAMESPACE) {
            continue;
        }
        let mut causes: Vec<String> = unsupported(node).map(str::to_owned).into_iter().collect();
        causes.extend(properties(node).filter_map(|(name, value)| fault(node, name, value, &ids)));
        for cause in causes {
            let start = node.range().start.max(counted);
            line += document.input_text()[counted..start].matches('\n').count();
            counted = start;
            let id = node.attribute("id").map(|id| format!(" id=\"{id}\"")).unwrap_or_default();
            notes.warn(format!("<{}{id}> on line {line}", node.tag_name().name()), cause);
        }
    }
}

/// Attributes, and the declarations in `style`.
fn properties<'a>(node: Node<'a, '_>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let attributes = node.attributes().filter(|one| one.namespace().is_none() || one.name() == "href");
    let style = node.attribute("style").unwrap_or("").split(';').filter_map(|part| part.split_once(':'));
    attributes
        .map(|one| (one.name(), one.value()))
        .chain(style)
        .map(|(name, value)| (name.trim(), value.trim()))
}

fn unsupported(node: Node<'_, '_>) -> Option<&'static str> {
    let in_switch = node.parent().is_some_and(|parent| parent.has_tag_name("switch"));
    let has_text = || {
        node.descendants()
            .any(|part| part.is_text() && part.text().is_some_and(|text| !text.trim().is_empty()))
    };
    let holds = |word: &str| node.children().any(|part| part.text().is_some_and(|text| text.contains(word)));
    Some(match node.tag_name().name() {
        "animate" | "animateTransform" | "animateMotion" | "animateColor" | "set" => {
            "animation is not played; the still picture is drawn"
        }
        "script" => "scripts are not run",
        "foreignObject" if !in_switch => "foreign content is not drawn",
        "video" | "audio" | "canvas" | "iframe" => "media are not played",
        "flowRoot" if has_text() => "flowed text is not drawn; convert it to text or to paths",
        "meshgradient" | "meshGradient" => "mesh gradients are not drawn; make a bitmap copy",
        "hatch" | "solidcolor" | "solidColor" => "this kind of paint is not drawn",
        "font" => "SVG fonts are not read; convert the text to paths",
        "style" if holds("@keyframes") => "CSS animation is not played; the still picture is drawn",
        "style" if holds("@font-face") || holds("@import") => "@font-face and @import are not followed",
        _ => return None,
    })
}

fn fault(node: Node<'_, '_>, name: &str, value: &str, ids: &HashSet<&str>) -> Option<String> {
    let tag = node.tag_name().name();
    let missing = |link: &str| match link.strip_prefix('#') {
        Some(id) if ids.contains(id) => None,
        Some(id) => Some(format!("its {name} refers to `{id}`, which is not in the file")),
        None => Some(format!("its {name} refers to another file, `{link}`, which is not followed")),
    };
    let is_length = |value: &str| value.parse::<svgtypes::Length>().map(|length| length.number);
    match name {
        _ if REFERRING.contains(&name) && value.starts_with("url(") => {
            missing(value[4..].split(')').next()?.trim_matches(['"', '\'', ' ']))
        }
        "href" if tag == "use" && is_own_ancestor(node, value) => {
            Some("it refers to itself, so it is left out".into())
        }
        "href"
            if tag != "a"
                && tag != "script"
                && (value.starts_with('#') || !matches!(tag, "image" | "feImage")) =>
        {
            missing(value)
        }
        "d" if tag == "path" => svgtypes::PathParser::from(value)
            .find_map(Result::err)
            .map(|error| format!("its path data is drawn only up to a fault: {error}")),
        "transform" | "gradientTransform" | "patternTransform" if value != "none" => {
            value.parse::<svgtypes::Transform>().err().map(|error| format!("its {name} is ignored: {error}"))
        }
        "fill" | "stroke" | "stop-color" | "flood-color" => {
            svgtypes::Paint::from_str(value.trim_end_matches("!important")).err().map(|_| {
                format!("its {name} `{value}` is not a colour that is supported, so the default is used")
            })
        }
        "width" | "height" | "r" | "stroke-width" if is_length(value).is_ok_and(|length| length < 0.0) => {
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
        "clip-path" if value.contains('(') => Some("CSS shapes do not clip; use a <clipPath>".into()),
        _ => None,
    }
}

fn is_own_ancestor(node: Node<'_, '_>, link: &str) -> bool {
    link.strip_prefix('#').is_some_and(|id| node.ancestors().any(|other| other.attribute("id") == Some(id)))
}
