//! Text animators, which move and paint each letter as strongly as their selectors say.

use kurbo::{Affine, Vec2};

use crate::lottie::{Document, PERCENT, Property, Selector, skewing, unit_channels, vector};

/// No attribute has more numbers that count.
const MAX_NUMBERS: usize = 3;

#[derive(Clone, Copy)]
pub enum Attribute {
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

impl Attribute {
    pub const COUNT: usize = Self::Blur as usize + 1;
}

pub struct Animator {
    pub selector: Selector,
    pub attributes: Vec<(Attribute, Property)>,
}

/// How one letter looks, after the animators so far.
#[derive(Clone)]
pub struct Look {
    pub anchor: Vec2,
    pub position: Vec2,
    pub scale: Vec2,
    /// These three are in degrees.
    pub rotation: f64,
    pub skew: f64,
    pub skew_axis: f64,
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
