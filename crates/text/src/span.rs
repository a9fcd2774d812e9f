//! How a part of a text differs from the text's own style.

use std::sync::Arc;

use spritekiln_core::Color;

use crate::Font;
use crate::style::{AxisSetting, MIN_SIZE, sanitize, sanitize_weight};

/// The weight that CSS and OpenType call bold.
const BOLD: f32 = 700.0;

/// How a part of a [`RichText`](crate::RichText) looks. What is not set stays as the [`TextStyle`](crate::TextStyle)
/// has it.
///
/// ```
/// # use spritekiln_core::Color;
/// # use spritekiln_text::Span;
/// let link = Span::new().color(Color::hex(0x66ccff)).underline().link("shop");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Span {
    pub(crate) color: Option<Color>,
    pub(crate) size: Option<f32>,
    pub(crate) scale: Option<f32>,
    pub(crate) font: Option<Font>,
    pub(crate) weight: Option<f32>,
    /// Of two settings of one axis, the later one counts.
    pub(crate) axes: Vec<AxisSetting>,
    pub(crate) is_italic: bool,
    pub(crate) is_underlined: bool,
    pub(crate) is_struck: bool,
    /// The names of the spans that it is in, and then its own.
    pub(crate) names: Vec<Arc<str>>,
    pub(crate) link: Option<Arc<str>>,
}

impl Span {
    /// A span that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives it a colour of its own, which the sprite's tint fades but does not change.
    pub fn color(mut self, color: Color) -> Self {
        self.color = Some(color);
        self
    }

    /// Sets the font's em, in design units.
    pub fn size(mut self, size: f32) -> Self {
        self.size = Some(sanitize(size, MIN_SIZE));
        self
    }

    /// Multiplies the size of the text around it.
    pub fn scaled(mut self, factor: f32) -> Self {
        self.scale = Some(sanitize(factor, MIN_SIZE));
        self
    }

    /// Sets the font. A BMFont and an outline font cannot be in one text, and trying gives a
    /// [warning](spritekiln_core::Text::warnings).
    pub fn font(mut self, font: &Font) -> Self {
        self.font = Some(font.clone());
        self
    }

    /// Sets the weight: 400 is regular and 700 is bold. It moves a variable font's axis, or chooses among a font's
    /// [faces](Font::with_face). From 600 up, an outline font with no such weight is thickened.
    pub fn weight(mut self, weight: f32) -> Self {
        self.weight = Some(sanitize_weight(weight));
        self
    }

    /// Sets the [weight](Self::weight) to 700.
    pub fn bold(self) -> Self {
        self.weight(BOLD)
    }

    /// Uses the font's italic [face](Font::with_face) or axis. An outline font with neither is slanted.
    pub fn italic(mut self) -> Self {
        self.is_italic = true;
        self
    }

    /// The same as [`TextStyle::axis`](crate::TextStyle::axis).
    pub fn axis(mut self, tag: &[u8; 4], value: f32) -> Self {
        self.axes.push(AxisSetting::new(tag, value));
        self
    }

    /// Draws a line under it.
    pub fn underline(mut self) -> Self {
        self.is_underlined = true;
        self
    }

    /// Draws a line through it.
    pub fn strikethrough(mut self) -> Self {
        self.is_struck = true;
        self
    }

    /// Gives it a name, by which [`Cluster::is_in`](spritekiln_core::Cluster::is_in) and
    /// [`Text::span_areas`](spritekiln_core::Text::span_areas) know it.
    pub fn name(mut self, name: &str) -> Self {
        self.names.push(name.into());
        self
    }

    /// Gives it a [name](Self::name) that [`Text::link_at`](spritekiln_core::Text::link_at) finds too. That does not
    /// change its look.
    pub fn link(mut self, name: &str) -> Self {
        self.link = Some(name.into());
        self.name(name)
    }

    /// The span as it looks when it is nested in another.
    pub(crate) fn inside(&self, outer: &Self) -> Self {
        // A size of its own replaces whatever the outer spans made of the size.
        let outer_scale = outer.scale.filter(|_| self.size.is_none());
        Self {
            color: self.color.or(outer.color),
            size: self.size.or(outer.size),
            scale: Some(sanitize(self.scale.unwrap_or(1.0) * outer_scale.unwrap_or(1.0), MIN_SIZE)),
            font: self.font.clone().or_else(|| outer.font.clone()),
            weight: self.weight.or(outer.weight),
            axes: [&outer.axes[..], &self.axes].concat(),
            is_italic: self.is_italic || outer.is_italic,
            is_underlined: self.is_underlined || outer.is_underlined,
            is_struck: self.is_struck || outer.is_struck,
            names: [&outer.names[..], &self.names].concat(),
            link: self.link.clone().or_else(|| outer.link.clone()),
        }
    }
}
