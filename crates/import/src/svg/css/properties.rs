//! The properties that we apply, and how their values are lowered to text that usvg reads.

use color::DynamicColor;
use glam::Vec2;
use svgtypes::{FilterValue, FilterValueListParser};

use super::colors;
use super::math::Calculator;
use super::transform::TransformStyle;
use super::value::{Value, lone_keyword, to_text};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Paint,
    Color,
    /// A number, or a percentage of 1.
    Number,
    /// A length, or one of these keywords.
    Length(Axis, &'static str),
    Dashes,
    /// One of these words.
    Keyword(&'static str),
    /// Any of these words, in a row.
    Keywords(&'static str),
    /// `none` or a `url()`.
    Link,
    Filter,
    FontFamily,
    FontWeight,
    PathData,
    /// A part of a [`TransformStyle`], by its name.
    Transform(&'static str),
    /// usvg gets the value as it is.
    Unchecked,
}

/// What a percentage is a part of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Horizontal,
    Vertical,
    Diagonal,
    FontSize,
}

/// What an element's relative values are relative to.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub color: DynamicColor,
    pub calculator: Calculator<'static>,
    pub viewport: Vec2,
}

impl Default for Context {
    fn default() -> Self {
        Self { color: colors::black(), calculator: Calculator::default(), viewport: Vec2::splat(100.0) }
    }
}

impl Context {
    pub fn length(&self, value: &Value, axis: Axis) -> Option<f32> {
        let whole = match axis {
            Axis::Horizontal => self.viewport.x,
            Axis::Vertical => self.viewport.y,
            Axis::Diagonal => self.viewport.length() / std::f32::consts::SQRT_2,
            Axis::FontSize => self.calculator.font_size,
        };
        self.calculator.length(value, whole)
    }
}

const BLEND_MODES: &str = "normal multiply screen overlay darken lighten color-dodge color-burn hard-light \
    soft-light difference exclusion hue saturation color luminosity plus-lighter";
const DISPLAYS: &str = "none inline block inline-block flex inline-flex grid inline-grid contents list-item \
    table inline-table table-cell table-row flow-root run-in compact marker";
const BASELINES: &str = "auto baseline before-edge text-before-edge middle central after-edge text-after-edge \
    ideographic alphabetic hanging mathematical use-script no-change reset-size";
const FONT_SIZES: &str = "xx-small x-small small medium large x-large xx-large smaller larger";
const FONT_STRETCHES: &str = "normal wider narrower ultra-condensed extra-condensed condensed semi-condensed \
    semi-expanded expanded extra-expanded ultra-expanded";
const IMAGE_RENDERINGS: &str = "auto optimizeSpeed optimizeQuality smooth high-quality crisp-edges pixelated";

pub(super) fn syntax(name: &str) -> Option<Syntax> {
    use Syntax::{Keyword, Keywords, Length};
    Some(match name {
        "fill" | "stroke" => Syntax::Paint,
        "color" | "stop-color" | "flood-color" | "lighting-color" | "background-color" => Syntax::Color,
        "opacity" | "fill-opacity" | "stroke-opacity" | "stop-opacity" | "flood-opacity"
        | "stroke-miterlimit" => Syntax::Number,
        "stroke-width" | "stroke-dashoffset" | "r" => Length(Axis::Diagonal, ""),
        "x" | "cx" => Length(Axis::Horizontal, ""),
        "y" | "cy" => Length(Axis::Vertical, ""),
        "width" | "rx" => Length(Axis::Horizontal, "auto"),
        "height" | "ry" => Length(Axis::Vertical, "auto"),
        "d" => Syntax::PathData,
        "stroke-dasharray" => Syntax::Dashes,
        "stroke-linecap" => Keyword("butt round square"),
        "stroke-linejoin" => Keyword("miter miter-clip round bevel"),
        "fill-rule" | "clip-rule" => Keyword("nonzero evenodd"),
        "paint-order" => Keywords("normal fill stroke markers"),
        "clip-path" | "mask" | "marker-start" | "marker-mid" | "marker-end" => Syntax::Link,
        "mask-type" => Keyword("luminance alpha"),
        "filter" => Syntax::Filter,
        "display" => Keyword(DISPLAYS),
        "visibility" => Keyword("visible hidden collapse"),
        "overflow" => Keyword("visible hidden scroll auto"),
        "isolation" => Keyword("auto isolate"),
        "mix-blend-mode" => Keyword(BLEND_MODES),
        "color-interpolation" | "color-interpolation-filters" => Keyword("auto sRGB linearRGB"),
        "image-rendering" => Keyword(IMAGE_RENDERINGS),
        "shape-rendering" => Keyword("auto optimizeSpeed crispEdges geometricPrecision"),
        "text-rendering" => Keyword("auto optimizeSpeed optimizeLegibility geometricPrecision"),
        "transform" => Syntax::Transform("transform"),
        "transform-origin" => Syntax::Transform("transform-origin"),
        "transform-box" => Syntax::Transform("transform-box"),
        "translate" => Syntax::Transform("translate"),
        "rotate" => Syntax::Transform("rotate"),
        "scale" => Syntax::Transform("scale"),
        "font-family" => Syntax::FontFamily,
        "font-size" => Length(Axis::FontSize, FONT_SIZES),
        "font-weight" => Syntax::FontWeight,
        "font-style" => Keyword("normal italic oblique"),
        "font-variant" => Keyword("normal small-caps"),
        "font-stretch" => Keyword(FONT_STRETCHES),
        "font-kerning" => Keyword("auto normal none"),
        "font-optical-sizing" => Keyword("auto none"),
        "letter-spacing" | "word-spacing" => Length(Axis::FontSize, "normal"),
        "baseline-shift" => Length(Axis::FontSize, "baseline sub super"),
        "alignment-baseline" | "dominant-baseline" => Keyword(BASELINES),
        "text-anchor" => Keyword("start middle end"),
        "text-decoration" => Keywords("none underline overline line-through"),
        "direction" => Keyword("ltr"),
        "white-space" => Keyword("normal nowrap pre pre-wrap break-spaces"),
        "writing-mode" => Keyword("horizontal-tb vertical-rl vertical-lr lr lr-tb rl rl-tb tb tb-rl"),
        // The lint warns of the vector effects.
        "font-variation-settings" | "vector-effect" => Syntax::Unchecked,
        _ => return None,
    })
}

/// Whether a property sets the geometry of this kind of element. usvg reads geometry only from attributes.
pub(super) fn is_geometry_of(name: &str, tag: &str) -> bool {
    match name {
        "x" | "y" | "width" | "height" => matches!(tag, "rect" | "image" | "use" | "svg" | "foreignObject"),
        "cx" | "cy" => matches!(tag, "circle" | "ellipse"),
        "r" => tag == "circle",
        "rx" | "ry" => matches!(tag, "rect" | "ellipse"),
        "d" => tag == "path",
        _ => false,
    }
}

pub(super) fn is_geometry(name: &str) -> bool {
    matches!(name, "x" | "y" | "width" | "height" | "cx" | "cy" | "r" | "rx" | "ry" | "d")
}

/// The value for `initial`, of a property that is inherited. The others are reset by leaving them out.
pub(super) fn initial_value_if_inherited(name: &str) -> Option<&'static str> {
    Some(match name {
        "fill" | "color" => "black",
        "stroke" | "stroke-dasharray" | "marker-start" | "marker-mid" | "marker-end" => "none",
        "fill-opacity" | "stroke-opacity" | "stroke-width" => "1",
        "stroke-miterlimit" => "4",
        "stroke-dashoffset" => "0",
        "stroke-linecap" => "butt",
        "stroke-linejoin" => "miter",
        "fill-rule" | "clip-rule" => "nonzero",
        "visibility" => "visible",
        "color-interpolation" => "sRGB",
        "color-interpolation-filters" => "linearRGB",
        "image-rendering" | "shape-rendering" | "text-rendering" | "font-kerning" => "auto",
        "paint-order" | "font-weight" | "font-style" | "font-variant" | "font-stretch" | "letter-spacing"
        | "word-spacing" => "normal",
        "font-family" => "serif",
        "font-size" => "16",
        "text-anchor" => "start",
        "direction" => "ltr",
        "writing-mode" => "lr-tb",
        _ => return None,
    })
}

/// Whether a declaration that we do not apply would change nothing in a browser's still picture either.
pub(super) fn is_harmless(name: &str, values: &[Value]) -> bool {
    /// Properties of interaction and of page layout, and those that editors write for their own use.
    const NAMES: &str = "cursor pointer-events user-select touch-action will-change content-visibility \
        enable-background color-rendering color-scheme color-profile line-height text-align text-indent \
        text-decoration-color text-decoration-style text-orientation block-progression solid-color \
        solid-opacity inline-size position top left right bottom float z-index vertical-align box-sizing \
        max-width max-height min-width min-height aspect-ratio font-smoothing osx-font-smoothing \
        tap-highlight-color user-drag transform-style";
    const FAMILIES: [&str; 7] =
        ["transition", "margin", "padding", "flex", "shape-", "animation-", "-inkscape"];
    let is_default = match values {
        _ if name == "all" => false,
        _ if name == "font-variant-ligatures" => lone_keyword(values).as_deref() == Some("normal"),
        [Value::Number(number) | Value::Dimension(number, _)] => *number == 0.0,
        [keyword] => {
            find_word("none normal auto initial inherit unset transparent visible", keyword).is_some()
        }
        _ => false,
    };
    is_default
        || NAMES.split(' ').any(|other| other == without_vendor_prefix(name))
        || FAMILIES.iter().any(|family| without_vendor_prefix(name).starts_with(family))
}

pub(super) fn without_vendor_prefix(name: &str) -> &str {
    ["-webkit-", "-moz-", "-ms-", "-o-"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name)
}

/// Whether usvg reads an attribute's text as it is. This is the quick test that most attributes pass.
pub(super) fn is_plain(syntax: Syntax, text: &str) -> bool {
    let text = text.trim();
    let is_one_of = |words: &str| words.split(' ').any(|word| word == text);
    match syntax {
        _ if text == "inherit" => true,
        Syntax::Paint | Syntax::Color if has_color_function(text) => false,
        Syntax::Paint => svgtypes::Paint::from_str(text).is_ok(),
        Syntax::Color => text == "currentColor" || text.parse::<svgtypes::Color>().is_ok(),
        Syntax::Number => text.parse::<svgtypes::Length>().is_ok(),
        Syntax::Length(_, words) => is_one_of(words) || text.parse::<svgtypes::Length>().is_ok(),
        Syntax::Dashes => text == "none" || svgtypes::LengthListParser::from(text).all(|dash| dash.is_ok()),
        Syntax::Keyword(words) | Syntax::Keywords(words) => is_one_of(words),
        Syntax::Link => text == "none" || svgtypes::FuncIRI::from_str(text).is_ok(),
        // usvg reads the functions too, but cuts what they paint.
        Syntax::Filter => {
            FilterValueListParser::from(text).all(|filter| matches!(filter, Ok(FilterValue::Url(_))))
        }
        Syntax::Transform("transform-origin") => text.parse::<svgtypes::TransformOrigin>().is_ok(),
        // These attributes have a syntax of their own, which the lint checks.
        Syntax::PathData => true,
        Syntax::Transform(_) | Syntax::FontFamily | Syntax::FontWeight | Syntax::Unchecked => {
            !text.contains('(') || !text.to_ascii_lowercase().contains("var(")
        }
    }
}

/// Whether a paint has a function other than `url()` and the plainest `rgb()`. svgtypes accepts some that it
/// misreads, such as `hsl(120 50 50)`.
fn has_color_function(text: &str) -> bool {
    match text.split_once('(') {
        None => false,
        Some(("url", rest)) => rest.contains('('),
        Some(("rgb", rest)) => !rest.chars().all(|letter| matches!(letter, '0'..='9' | ',' | ' ' | ')')),
        Some(_) => true,
    }
}

/// Gives the text that usvg reads as this value, or `None` if the value is invalid or not supported.
pub(super) fn lower(syntax: Syntax, values: &[Value], context: &Context) -> Option<String> {
    match (syntax, values) {
        (_, []) => None,
        (Syntax::Paint, [url @ Value::Url(_)]) => Some(url.to_string()),
        (Syntax::Paint, [url @ Value::Url(_), fallback]) => {
            Some(format!("{url} {}", paint(fallback, context)?))
        }
        (Syntax::Paint, [value]) => paint(value, context),
        (Syntax::Color, [value]) => color(value, context),
        (Syntax::Number, [value]) => Some(context.calculator.number(value, 1.0)?.to_string()),
        (Syntax::Length(_, words), [value @ Value::Ident(_)]) | (Syntax::Keyword(words), [value]) => {
            find_word(words, value).map(str::to_owned)
        }
        (Syntax::Length(axis, _), [value]) => length(value, axis, context),
        (Syntax::Keywords(words), _) => {
            join(values.iter().map(|value| find_word(words, value).map(Into::into)))
        }
        (Syntax::Dashes | Syntax::Link | Syntax::Filter, [value]) if value.is_keyword("none") => {
            Some("none".into())
        }
        (Syntax::Dashes, _) => {
            let dashes = values.iter().filter(|value| **value != Value::Delimiter(','));
            join(dashes.map(|dash| length(dash, Axis::Diagonal, context)))
        }
        (Syntax::Link, [url @ Value::Url(_)]) => Some(url.to_string()),
        (Syntax::Filter, _) => {
            let text = join(values.iter().map(|value| filter(value, context)))?;
            let is_valid = FilterValueListParser::from(&*text).all(|filter| filter.is_ok());
            is_valid.then_some(text)
        }
        (Syntax::FontFamily, _) => {
            let text = to_text(values);
            svgtypes::parse_font_families(&text).is_ok().then_some(text)
        }
        (Syntax::FontWeight, [value @ Value::Ident(_)]) => {
            find_word("normal bold bolder lighter", value).map(str::to_owned)
        }
        (Syntax::FontWeight, [value]) => Some(context.calculator.number(value, 1.0)?.round().to_string()),
        (Syntax::PathData, [Value::Function(name, data)]) if &**name == "path" => match data.as_slice() {
            [Value::Quoted(data)] => Some(data.to_string()),
            _ => None,
        },
        (Syntax::PathData, _) => (lone_keyword(values)? == "none").then(String::new),
        (Syntax::Transform(name), _) => {
            let mut style = TransformStyle::default();
            style.set(name, values);
            style.matrix(context, None).map(|_| to_text(values))
        }
        (Syntax::Unchecked, _) => Some(to_text(values)),
        _ => None,
    }
}

fn join(parts: impl Iterator<Item = Option<String>>) -> Option<String> {
    Some(parts.collect::<Option<Vec<String>>>()?.join(" "))
}

/// The word that a keyword is, in the letter case that usvg expects.
fn find_word(words: &'static str, keyword: &Value) -> Option<&'static str> {
    words.split(' ').find(|word| keyword.is_keyword(word))
}

fn paint(value: &Value, context: &Context) -> Option<String> {
    find_word("none context-fill context-stroke", value).map(str::to_owned).or_else(|| color(value, context))
}

fn color(value: &Value, context: &Context) -> Option<String> {
    // The keyword itself is inherited, so it is left for usvg.
    if value.is_keyword("currentcolor") {
        return Some("currentColor".into());
    }
    colors::compute(value, context.color).map(colors::to_hex)
}

/// Units that usvg knows are left to it, since it knows the viewport and the font of each clone.
fn length(value: &Value, axis: Axis, context: &Context) -> Option<String> {
    let pixels = context.length(value, axis)?;
    let text = value.to_string();
    let is_known_to_usvg = text.parse::<svgtypes::Length>().is_ok();
    Some(if is_known_to_usvg { text } else { pixels.to_string() })
}

fn filter(value: &Value, context: &Context) -> Option<String> {
    let Value::Function(name, arguments) = value else {
        return matches!(value, Value::Url(_)).then(|| value.to_string());
    };
    let lower_argument = |argument: &Value| match &**name {
        "drop-shadow" | "blur" if matches!(argument, Value::Percentage(_)) => None,
        "drop-shadow" | "blur" => match context.length(argument, Axis::Diagonal) {
            Some(pixels) => Some(pixels.to_string()),
            None => colors::compute(argument, context.color).map(colors::to_hex),
        },
        "hue-rotate" => Some(format!("{}deg", context.calculator.degrees(argument)?)),
        _ => Some(context.calculator.number(argument, 1.0)?.to_string()),
    };
    Some(format!("{name}({})", join(arguments.iter().map(lower_argument))?))
}
