//! Text animators, which move and paint each letter as strongly as their selectors say.

use kurbo::{Affine, Vec2};
use serde_json::Value;

use super::document::Document;
use super::selector::Selector;
use crate::json::list;
use crate::lottie::property::Property;
use crate::lottie::reader::Reader;
use crate::lottie::transform::skewing;
use crate::lottie::values::{PERCENT, unit_channels, vector};

/// The properties that are drawn, by their keys.
const ATTRIBUTES: [(&str, Attribute); 15] = [
    ("a", Attribute::Anchor),
    ("p", Attribute::Position),
    ("s", Attribute::Scale),
    ("r", Attribute::Rotation),
    ("sk", Attribute::Skew),
    ("sa", Attribute::SkewAxis),
    ("o", Attribute::Opacity),
    ("fc", Attribute::FillColor),
    ("fo", Attribute::FillOpacity),
    ("sc", Attribute::StrokeColor),
    ("so", Attribute::StrokeOpacity),
    ("sw", Attribute::StrokeWidth),
    ("t", Attribute::Tracking),
    ("ls", Attribute::LineSpacing),
    ("bl", Attribute::Blur),
];
/// The keys of the turns in 3D, and of the changes of hue, saturation and brightness.
const UNDRAWN_KEYS: [&str; 8] = ["rx", "ry", "fh", "fs", "fb", "sh", "ss", "sb"];
/// No attribute has more numbers that count.
const MAX_NUMBERS: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Attribute {
    Anchor,
    Position,
    Scale,
    Rotation,
    Skew,
    SkewAxis,
    Opacity,
    FillColor,
    FillOpacity,
    StrokeColor,
    StrokeOpacity,
    StrokeWidth,
    Tracking,
    LineSpacing,
    Blur,
}

pub(super) struct Animator {
    pub selector: Selector,
    attributes: Vec<(Attribute, Property)>,
}

/// How one letter looks, after the animators so far.
#[derive(Clone)]
pub(super) struct Look {
    anchor: Vec2,
    pub position: Vec2,
    scale: Vec2,
    /// These three are in degrees.
    rotation: f64,
    skew: f64,
    skew_axis: f64,
    pub opacity: f64,
    pub fill: Option<[f64; 3]>,
    pub fill_opacity: f64,
    pub stroke: Option<[f64; 3]>,
    pub stroke_opacity: f64,
    pub stroke_width: f64,
    /// The room that is added around it, half on each side.
    pub tracking: f64,
    /// How far it moves for each line above it.
    pub line_spacing: Vec2,
    pub blur: Vec2,
}

impl Animator {
    pub fn read(json: &Value, reader: &mut Reader<'_>) -> Self {
        let selectors = list(&json["s"]);
        if selectors.len() > 1 {
            reader.warn("only the first selector of a text animator is used");
        }
        let given = &json["a"];
        for key in UNDRAWN_KEYS {
            reader.warn_unless_zero(
                &given[key],
                "a text animator's 3D turns, hue, saturation and brightness are left out",
            );
        }
        let attributes = ATTRIBUTES.into_iter().filter(|(key, _)| !given[key].is_null());
        Self {
            attributes: attributes
                .map(|(key, attribute)| (attribute, reader.property(&given[key])))
                .collect(),
            selector: Selector::read(selectors.first().unwrap_or(&json["s"]), reader),
        }
    }

    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        self.attributes.iter().map(|(_, property)| property).chain(self.selector.properties())
    }

    pub fn values(&self, time: f64) -> Vec<(Attribute, Vec<f64>)> {
        let value = |(attribute, property): &(Attribute, Property)| {
            (*attribute, property.first_numbers(time, MAX_NUMBERS).into_owned())
        };
        self.attributes.iter().map(value).collect()
    }
}

impl Look {
    pub fn of(document: &Document) -> Self {
        Self {
            anchor: Vec2::ZERO,
            position: Vec2::ZERO,
            scale: Vec2::new(1.0, 1.0),
            rotation: 0.0,
            skew: 0.0,
            skew_axis: 0.0,
            opacity: 1.0,
            fill: document.fill,
            fill_opacity: 1.0,
            stroke: document.stroke,
            stroke_opacity: 1.0,
            stroke_width: document.stroke_width,
            tracking: 0.0,
            line_spacing: Vec2::ZERO,
            blur: Vec2::ZERO,
        }
    }

    pub fn adjust(&mut self, attribute: Attribute, numbers: &[f64], strength: f64) {
        let amount = vector(numbers, 0.0) * strength;
        let percent = vector(numbers, PERCENT);
        let factor = Vec2::new(1.0, 1.0).lerp(percent / PERCENT, strength);
        let mix = |color: [f64; 3]| {
            let target = unit_channels(numbers);
            std::array::from_fn(|channel| color[channel] + (target[channel] - color[channel]) * strength)
        };
        match attribute {
            Attribute::Anchor => self.anchor += amount,
            Attribute::Position => self.position += amount,
            Attribute::Scale => self.scale = Vec2::new(self.scale.x * factor.x, self.scale.y * factor.y),
            Attribute::Rotation => self.rotation += amount.x,
            Attribute::Skew => self.skew += amount.x,
            Attribute::SkewAxis => self.skew_axis += amount.x,
            Attribute::Opacity => self.opacity *= factor.x,
            Attribute::FillColor => self.fill = self.fill.map(mix),
            Attribute::FillOpacity => self.fill_opacity *= factor.x,
            Attribute::StrokeColor => self.stroke = Some(mix(self.stroke.unwrap_or_default())),
            Attribute::StrokeOpacity => self.stroke_opacity *= factor.x,
            Attribute::StrokeWidth => self.stroke_width += amount.x,
            Attribute::Tracking => self.tracking += amount.x,
            Attribute::LineSpacing => self.line_spacing += amount,
            Attribute::Blur => self.blur += amount,
        }
    }

    /// Its scale, skew and rotation, around the origin.
    pub fn transform(&self) -> Affine {
        Affine::rotate(self.rotation.to_radians())
            * skewing(self.skew.to_radians(), self.skew_axis.to_radians())
            * Affine::scale_non_uniform(self.scale.x, self.scale.y)
            * Affine::translate(-self.anchor)
    }
}
