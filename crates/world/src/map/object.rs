//! The objects of a map, and the properties that a designer can give to anything on it.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2};
use spritekiln_core::{Color, HitShape};

use super::{Cell, TileId};

/// A shape, a point or a free tile on a map. Only tiles are drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Its id in Tiled, or its number in an LDtk project. [`Property::Object`] refers to it.
    pub id: u32,
    /// Its instance identifier in LDtk, which stays the same as the project is edited.
    pub iid: String,
    /// Its name.
    pub name: String,
    /// Its class in Tiled, or else its tile's. An entity of LDtk has its identifier as both name and class.
    pub class: String,
    /// Its tags in LDtk.
    pub tags: Vec<String>,
    /// Its point in the editor, in its layer.
    pub position: Vec2,
    /// Where the position of an entity of LDtk lies in its box, from 0 to 1 along each axis.
    pub pivot: Vec2,
    /// Its rotation, clockwise, in radians.
    pub rotation: f32,
    /// Where it lies in its layer, with its position and rotation applied.
    pub shape: ObjectShape,
    /// A tile to draw, and the transform that takes a square of 1 x 1 around the origin to its place.
    pub tile: Option<(Cell, Affine2)>,
    /// What a text object says.
    pub text: Option<String>,
    /// Whether its tile is drawn.
    pub is_visible: bool,
    /// The opacity of its tile, from 0 to 1.
    pub opacity: f32,
    /// The game's own data, on top of its tile's.
    pub properties: Properties,
}

/// The outline of a [`MapObject`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A point, at the object's position.
    Point,
    /// A rectangle, an ellipse, a polygon, or the box of a tile or a text.
    Area(HitShape),
    /// An open line through these points.
    Line(Vec<Vec2>),
}

/// A visible point at (0, 0).
impl Default for MapObject {
    fn default() -> Self {
        Self {
            id: 0,
            iid: String::new(),
            name: String::new(),
            class: String::new(),
            tags: Vec::new(),
            position: Vec2::ZERO,
            pivot: Vec2::ZERO,
            rotation: 0.0,
            shape: ObjectShape::Point,
            tile: None,
            text: None,
            is_visible: true,
            opacity: 1.0,
            properties: Properties::default(),
        }
    }
}

impl MapObject {
    /// Its shape, unless that is a point or a line.
    pub fn area(&self) -> Option<&HitShape> {
        if let ObjectShape::Area(shape) = &self.shape { Some(shape) } else { None }
    }
}

/// Values that a designer gave names to.
pub type Properties = BTreeMap<String, Property>;

/// One of the [`Properties`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// A text, or the name of an enum's value.
    String(String),
    /// A colour.
    Color(Color),
    /// A path, as it is written.
    File(String),
    /// The [`MapObject::id`] of an object.
    Object(u32),
    /// A list of values.
    List(Vec<Property>),
    /// The name of a class, and the members that were set.
    Class(String, Properties),
    /// A point in the object's layer. One from LDtk is the centre of a cell.
    Point(Vec2),
    /// A tile of the same map.
    Tile(TileId),
    /// A field of LDtk that has no value.
    Null,
}

impl Property {
    /// The value of a `Bool`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The value of a `Float` or an `Int`.
    pub fn as_f32(&self) -> Option<f32> {
        match self {
            Self::Float(value) => Some(*value),
            Self::Int(value) => Some(*value as f32),
            _ => None,
        }
    }

    /// The value of a `String` or a `File`.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(value) | Self::File(value) = self { Some(value) } else { None }
    }
}
