//! Computes the style of one element from its declarations and from what it inherits.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;
use usvg::roxmltree::Node;

use super::budget::Budget;
use super::properties::{self, Axis, Context, Syntax};
use super::sheet::Declaration;
use super::transform::TransformStyle;
use super::value::{self, Value, lone_keyword};
use super::variables::{Variables, has_var};
use super::warnings::quote;
use super::{cascade, colors, shorthands};

/// What an element hands down to its children.
#[derive(Clone, Default)]
pub(super) struct Inherited {
    pub variables: Rc<Variables>,
    pub context: Context,
    mixed_paints: MixedPaints,
}

/// The fill and the stroke, if they are computed from `currentColor`. They follow the `color` of each heir.
type MixedPaints = BTreeMap<Rc<str>, Rc<[Value]>>;

#[derive(Default)]
pub(super) struct Style {
    /// The lowered values. They replace attributes of the same names, and `None` only removes the attribute.
    pub properties: BTreeMap<Rc<str>, Option<String>>,
    /// The transform properties, if CSS sets any.
    pub transform: Option<Box<TransformStyle>>,
    pub context: Context,
}

pub(super) struct Computed {
    pub style: Style,
    pub for_children: Inherited,
    /// For a `<use>`, the viewport that it gives to a `<symbol>` or an `<svg>`.
    pub size_of_use: Option<Vec2>,
    /// The causes of the declarations that are not applied.
    pub warnings: Vec<String>,
}

/// Whether the result of a declaration is worked out here from what the element inherits, and not by usvg.
pub(super) fn depends_on_parent(declaration: &Declaration) -> bool {
    let values = &declaration.values;
    let uses_context = match properties::syntax(&declaration.name) {
        // A shadow with no colour takes the current one.
        Some(Syntax::Filter) => values.iter().any(|value| matches!(value, Value::Function(..))),
        Some(Syntax::Transform(_)) => value::any(values, &is_relative),
        Some(Syntax::Length(..) | Syntax::Dashes) => any_argument(values, &is_relative),
        _ => false,
    };
    uses_context || has_var(values) || mixes_current_color(values)
}

/// Whether it is measured by the font size or the viewport, as a keyword of an origin is.
fn is_relative(value: &Value) -> bool {
    match value {
        Value::Dimension(_, unit) => matches!(&**unit, "em" | "ex"),
        Value::Percentage(_) => true,
        _ => ["center", "right", "bottom"].iter().any(|keyword| value.is_keyword(keyword)),
    }
}

fn mixes_current_color(values: &[Value]) -> bool {
    any_argument(values, &|value| value.is_keyword("currentcolor"))
}

/// Whether anything inside a function passes the test.
fn any_argument(values: &[Value], test: &impl Fn(&Value) -> bool) -> bool {
    values.iter().any(|value| matches!(value, Value::Function(_, inside) if value::any(inside, test)))
}

/// `ordered` runs from the weakest declaration to the strongest.
pub(super) fn compute(
    element: Node<'_, '_>,
    ordered: &[&Declaration],
    inherited: &Inherited,
    budget: &Budget,
) -> Computed {
    let variables = Variables::extend(&inherited.variables, &cascade::custom_properties(ordered), budget);
    let style = Style { context: inherited.context, ..Style::default() };
    let mixed_paints = inherited.mixed_paints.clone();
    let mut computer = Computer { element, variables, mixed_paints, budget, style, warnings: Vec::new() };

    // The colour and the font size come first, since other values are relative to them.
    let is_basic = |name: &str| matches!(name, "color" | "font-size");
    computer.apply_all(ordered, is_basic);
    computer.update_color_and_font_size();
    computer.apply_all(ordered, |name| !is_basic(name));
    computer.update_mixed_paints();

    let context = Context { viewport: computer.inner_viewport(), ..computer.style.context };
    let size_of_use = (element.tag_name().name() == "use").then(|| computer.size());
    let Computer { style, variables, mixed_paints, warnings, .. } = computer;
    Computed { style, for_children: Inherited { variables, context, mixed_paints }, size_of_use, warnings }
}

struct Computer<'a> {
    element: Node<'a, 'a>,
    variables: Rc<Variables>,
    mixed_paints: MixedPaints,
    budget: &'a Budget,
    style: Style,
    warnings: Vec<String>,
}

impl Computer<'_> {
    /// Applies the strongest valid declaration of each property that `is_wanted`.
    fn apply_all(&mut self, ordered: &[&Declaration], is_wanted: impl Fn(&str) -> bool) {
        for declaration in ordered.iter().rev().filter(|declaration| !declaration.name.starts_with("--")) {
            let own_name = [&*declaration.name];
            let longhands = shorthands::longhands(&declaration.name);
            let names = if longhands.is_empty() { &own_name } else { longhands };
            for name in names {
                if is_wanted(name) && !self.style.properties.contains_key(*name) {
                    self.apply(name, declaration);
                }
            }
        }
    }

    fn apply(&mut self, name: &str, declaration: &Declaration) {
        let Some(syntax) = properties::syntax(name) else {
            if !properties::is_harmless(name, &declaration.values) {
                self.warn(declaration, "the property is not supported");
            }
            return;
        };
        if properties::is_geometry(name) && !properties::is_geometry_of(name, self.element.tag_name().name())
        {
            return;
        }
        if properties::is_geometry(name) && self.takes_geometry_only_from_attributes(name) {
            return self.warn(declaration, "geometry is not CSS in SVG 1.1; remove the root's `version`");
        }
        if self.is_shape_attribute_in_rems(name, &declaration.values) {
            return self.warn(declaration, "a shape's attributes do not take `rem`; put it in a style");
        }
        let has_var = has_var(&declaration.values);
        let substituted = has_var.then(|| self.variables.substitute(&declaration.values, self.budget));
        let values = match &substituted {
            None => &declaration.values,
            Some(Ok(values)) => values,
            Some(Err(fault)) => {
                self.warn(declaration, &fault.cause());
                return self.reset(name, syntax);
            }
        };
        let part = shorthands::part(&declaration.name, name, values);
        let outcome = part.and_then(|values| self.set(name, syntax, &values));
        if outcome.is_none() {
            self.warn(declaration, fault_of(name, syntax));
            // A value with `var()` has won the cascade before it turns out to be invalid.
            if has_var {
                self.reset(name, syntax);
            }
        }
    }

    /// Sets a property, or gives `None` if the value is not one that it takes.
    fn set(&mut self, name: &str, syntax: Syntax, values: &[Value]) -> Option<()> {
        let text = match lone_keyword(values).as_deref() {
            Some("inherit") if matches!(syntax, Syntax::Transform(_)) || properties::is_geometry(name) => {
                return None;
            }
            Some("inherit") if properties::initial_value_if_inherited(name).is_none() => {
                Some("inherit".into())
            }
            Some("inherit" | "unset" | "revert" | "revert-layer") => None,
            Some("currentcolor") if name == "color" => None,
            Some("initial") => properties::initial_value_if_inherited(name).map(str::to_owned),
            _ => Some(properties::lower(syntax, values, &self.style.context)?),
        };
        match text {
            None => self.reset(name, syntax),
            Some(_) if matches!(syntax, Syntax::Transform(_)) => self.set_transform(name, values),
            Some(text) if self.is_page_size(name) => self.set_page_size(name, text),
            Some(text) => {
                self.mixed_paints.remove(name);
                if syntax == Syntax::Paint && mixes_current_color(values) {
                    self.mixed_paints.insert(name.into(), values.into());
                }
                self.style.properties.insert(name.into(), Some(text));
            }
        }
        Some(())
    }

    /// Leaves a property to be inherited, or to take its initial value.
    fn reset(&mut self, name: &str, syntax: Syntax) {
        if let Syntax::Transform(_) = syntax {
            self.set_transform(name, &[]);
        }
        self.style.properties.insert(name.into(), None);
    }

    fn set_transform(&mut self, name: &str, values: &[Value]) {
        let element = self.element;
        let transform =
            self.style.transform.get_or_insert_with(|| Box::new(transform_of_attributes(element)));
        transform.set(name, values);
        self.style.properties.insert(name.into(), None);
    }

    /// Geometry became CSS in SVG 2, and the editors that declare an earlier version ignore it there.
    fn takes_geometry_only_from_attributes(&self, name: &str) -> bool {
        let version = self.element.document().root_element().attribute("version");
        matches!(version, Some("1.0" | "1.1"))
            && !self.is_page_size(name)
            && !self.has_attribute_to_lower(name)
    }

    /// resvg does not read such an attribute, and art that uses only attributes is drawn as resvg draws it.
    fn is_shape_attribute_in_rems(&self, name: &str, values: &[Value]) -> bool {
        let is_in_rems = matches!(values, [Value::Dimension(_, unit)] if &**unit == "rem");
        is_in_rems
            && properties::is_geometry(name)
            && !self.is_page_size(name)
            && self.has_attribute_to_lower(name)
    }

    fn has_attribute_to_lower(&self, name: &str) -> bool {
        let attribute = self.element.attribute_node(name);
        attribute.is_some_and(|attribute| cascade::needs_lowering(self.element, &attribute))
    }

    fn is_page_size(&self, name: &str) -> bool {
        matches!(name, "width" | "height") && self.element.parent_element().is_none()
    }

    /// The root's size in CSS is its layout on some web page, so the size of the art comes from the attributes.
    fn set_page_size(&mut self, name: &str, text: String) {
        if self.has_attribute_to_lower(name) {
            self.style.properties.insert(name.into(), Some(text));
            return;
        }
        let written = self.element.attribute(name).unwrap_or("");
        let is_same = written.trim_end_matches("px") == text.trim_end_matches("px");
        if !is_same && !matches!(text.as_str(), "auto" | "100%") {
            self.warnings
                .push(format!("its CSS `{name}: {text}` is not applied: attributes give the page's size"));
        }
    }

    fn warn(&mut self, declaration: &Declaration, cause: &str) {
        let css = format!("{}: {}", declaration.name, value::to_text(&declaration.values));
        self.warnings.push(format!("its {} is not applied: {cause}", quote(&css)));
    }

    /// The one value of a property, from CSS or else from an attribute.
    fn value_of(&self, name: &str) -> Option<Value> {
        let text = match self.style.properties.get(name) {
            Some(text) => text.as_deref(),
            None => self.element.attribute(name),
        };
        value::parse_text(text?)?.pop()
    }

    fn length_of(&self, name: &str, axis: Axis) -> Option<f32> {
        self.style.context.length(&self.value_of(name)?, axis)
    }

    fn update_color_and_font_size(&mut self) {
        let current = self.style.context.color;
        if let Some(color) = self.value_of("color").and_then(|value| colors::compute(&value, current)) {
            self.style.context.color = color;
        }
        if let Some(size) = self.length_of("font-size", Axis::FontSize) {
            self.style.context.calculator.font_size = size;
            if self.element.parent_element().is_none() {
                self.style.context.calculator.root_font_size = size;
            }
        }
    }

    fn update_mixed_paints(&mut self) {
        let has_own_color = self.value_of("color").is_some();
        for (name, values) in self.mixed_paints.clone() {
            let has_own_attribute = !self.style.properties.contains_key(&name)
                && self.element.attribute(&*name).is_some_and(|paint| paint != "inherit");
            if has_own_attribute {
                self.mixed_paints.remove(&name);
            } else if has_own_color {
                self.budget.spend(value::weight(&values));
                self.style
                    .properties
                    .insert(name, properties::lower(Syntax::Paint, &values, &self.style.context));
            }
        }
    }

    /// The size of the viewport that the element's children are in.
    fn inner_viewport(&self) -> Vec2 {
        if !matches!(self.element.tag_name().name(), "svg" | "symbol") {
            return self.style.context.viewport;
        }
        if let Some(Ok(svgtypes::ViewBox { w, h, .. })) = self.element.attribute("viewBox").map(str::parse) {
            return Vec2::new(w as f32, h as f32);
        }
        self.size()
    }

    /// The element's width and height, each of which fills the viewport by default.
    fn size(&self) -> Vec2 {
        let outer = self.style.context.viewport;
        let width = self.length_of("width", Axis::Horizontal).unwrap_or(outer.x);
        let height = self.length_of("height", Axis::Vertical).unwrap_or(outer.y);
        Vec2::new(width, height)
    }
}

/// The attribute that holds an element's transform.
pub(super) fn transform_attribute(element: Node<'_, '_>) -> &'static str {
    match element.tag_name().name() {
        "linearGradient" | "radialGradient" => "gradientTransform",
        "pattern" => "patternTransform",
        _ => "transform",
    }
}

fn transform_of_attributes(element: Node<'_, '_>) -> TransformStyle {
    let mut style = TransformStyle::default();
    if let Some(text) = element.attribute(transform_attribute(element)) {
        style.set_attribute(text);
    }
    let default_origin = if element.parent_element().is_none() { "center" } else { "" };
    let origin = element.attribute("transform-origin").unwrap_or(default_origin);
    let is_valid = |origin: &Vec<Value>| {
        properties::lower(Syntax::Transform("transform-origin"), origin, &Context::default()).is_some()
    };
    if let Some(origin) = value::parse_text(origin).filter(is_valid) {
        style.set("transform-origin", &origin);
    }
    style
}

fn fault_of(name: &str, syntax: Syntax) -> &'static str {
    match syntax {
        Syntax::Paint | Syntax::Color => "it is not a colour that is supported",
        _ if name == "clip-path" => "CSS shapes do not clip; use a <clipPath>",
        _ => "the value is not supported",
    }
}
