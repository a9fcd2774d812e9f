//! Orders the declarations that reach an element, from the weakest to the strongest.

use std::cmp::Reverse;
use std::rc::Rc;

use usvg::roxmltree::{Attribute, Node};

use super::properties::{self, Syntax};
use super::sheet::{Declaration, Match};
use super::value::{self, Value};

/// `attributes` and `inline` are the element's own, and `matches` are from the style sheets.
pub(super) fn order<'a>(
    attributes: &'a [Declaration],
    mut matches: Vec<Match<'a>>,
    inline: &'a [Declaration],
) -> Vec<&'a Declaration> {
    let mut ordered: Vec<&Declaration> = attributes.iter().collect();
    matches.sort_by_key(|rule| (rule.layer, rule.specificity, rule.order));
    let all = matches.iter().flat_map(|rule| rule.declarations).chain(inline);
    ordered.extend(all.filter(|declaration| !declaration.is_important));

    // Among important declarations, the earlier layer wins.
    matches.sort_by_key(|rule| (Reverse(rule.layer), rule.specificity, rule.order));
    let all = matches.iter().flat_map(|rule| rule.declarations).chain(inline);
    ordered.extend(all.filter(|declaration| declaration.is_important));
    ordered
}

/// Whether an attribute is a presentation attribute whose value usvg cannot read.
pub(super) fn needs_lowering(element: Node<'_, '_>, attribute: &Attribute<'_, '_>) -> bool {
    let name = attribute.name();
    let tag = element.tag_name().name();
    let Some(syntax) = properties::syntax(name) else { return false };
    let is_presentation = match syntax {
        _ if attribute.namespace().is_some() => false,
        // On an animation, `fill` says what happens at its end.
        Syntax::Paint => !tag.starts_with("animate") && tag != "set",
        Syntax::Transform(name) => matches!(name, "transform" | "transform-origin"),
        _ => !properties::is_geometry(name) || properties::is_geometry_of(name, tag),
    };
    is_presentation && !properties::is_plain(syntax, attribute.value())
}

/// The attributes that [need lowering](needs_lowering), as declarations.
pub(super) fn attribute_declarations(element: Node<'_, '_>) -> Vec<Declaration> {
    let declaration = |attribute: Attribute<'_, '_>| {
        let text = attribute.value();
        let values = value::parse_text(text).unwrap_or_else(|| vec![Value::Quoted(text.into())]);
        Declaration { name: attribute.name().into(), values, is_important: false }
    };
    element.attributes().filter(|attribute| needs_lowering(element, attribute)).map(declaration).collect()
}

/// The custom properties among some declarations, in the same order.
pub(super) fn custom_properties<'a>(ordered: &[&'a Declaration]) -> Vec<(&'a Rc<str>, &'a [Value])> {
    let custom = ordered.iter().filter(|declaration| declaration.name.starts_with("--"));
    custom.map(|declaration| (&declaration.name, declaration.values.as_slice())).collect()
}
