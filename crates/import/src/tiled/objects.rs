//! Turns objects and properties into data for the game.

use std::f32::consts::PI;

use glam::{Affine2, Vec2, vec2};
use spritekiln_core::{Color, HitShape, Rect};
use spritekiln_world::map::{Cell, MapObject, ObjectShape, Properties, Property, Tile};
use tiled::{ObjectAlignment, ObjectData, Orientation, PropertyValue};

/// Each round end of a capsule is flattened into this many lines.
const ARC_SEGMENTS: u8 = 12;

pub(super) fn color(color: tiled::Color) -> Color {
    Color::rgba(color.red, color.green, color.blue, color.alpha)
}

pub(super) fn properties(source: &tiled::Properties) -> Properties {
    source.iter().map(|(name, value)| (name.clone(), property(value))).collect()
}

fn property(value: &PropertyValue) -> Property {
    match value {
        PropertyValue::BoolValue(value) => Property::Bool(*value),
        PropertyValue::FloatValue(value) => Property::Float(*value),
        PropertyValue::IntValue(value) => Property::Int(*value),
        PropertyValue::ColorValue(value) => Property::Color(color(*value)),
        PropertyValue::StringValue(value) => Property::String(value.clone()),
        PropertyValue::FileValue(value) => Property::File(value.clone()),
        PropertyValue::ObjectValue(value) => Property::Object(*value),
        PropertyValue::ListValue(items) => Property::List(items.iter().map(property).collect()),
        PropertyValue::ClassValue { property_type, properties: members } => {
            Property::Class(property_type.clone(), properties(members))
        }
    }
}

/// Converts an object. `projection` takes the file's coordinates to the layer's, and the object's rotation
/// applies after it.
pub(super) fn object(source: &ObjectData, projection: Affine2) -> MapObject {
    let mut object = MapObject::default();
    object.id = source.id();
    object.name = source.name.clone();
    object.class = source.user_type.clone();
    object.position = projection.transform_point2(vec2(source.x, source.y));
    object.rotation = source.rotation.to_radians();
    object.shape = shape(&source.shape, placement(&object), projection);
    if let tiled::ObjectShape::Text { text, .. } = &source.shape {
        object.text = Some(text.clone());
    }
    object.is_visible = source.visible;
    object.opacity = source.opacity;
    object.properties = properties(&source.properties);
    object
}

/// An object's rotation and position. Text and tiles get only this, so they stay upright in an isometric map.
fn placement(object: &MapObject) -> Affine2 {
    Affine2::from_angle_translation(object.rotation, object.position)
}

fn shape(source: &tiled::ObjectShape, placement: Affine2, projection: Affine2) -> ObjectShape {
    let to_layer = placement * Affine2::from_mat2(projection.matrix2);
    match source {
        tiled::ObjectShape::Rect { width, height } => {
            ObjectShape::Area(HitShape::Rect(box_from_origin(*width, *height)).transformed(to_layer))
        }
        tiled::ObjectShape::Ellipse { width, height } => {
            let disc = HitShape::Circle { center: Vec2::splat(0.5), radius: 0.5 };
            ObjectShape::Area(disc.transformed(to_layer * Affine2::from_scale(vec2(*width, *height))))
        }
        tiled::ObjectShape::Capsule { width, height } => {
            ObjectShape::Area(capsule(box_from_origin(*width, *height)).transformed(to_layer))
        }
        tiled::ObjectShape::Polygon { points } => {
            ObjectShape::Area(HitShape::Polygon(transform_points(points, to_layer)))
        }
        tiled::ObjectShape::Polyline { points } => ObjectShape::Line(transform_points(points, to_layer)),
        tiled::ObjectShape::Point(..) => ObjectShape::Point,
        tiled::ObjectShape::Text { width, height, .. } => {
            ObjectShape::Area(HitShape::Rect(box_from_origin(*width, *height)).transformed(placement))
        }
    }
}

/// The box from the origin to a corner. The width and the height may be negative.
fn box_from_origin(width: f32, height: f32) -> Rect {
    Rect::around([Vec2::ZERO, vec2(width, height)])
}

fn transform_points(points: &[(f32, f32)], transform: Affine2) -> Vec<Vec2> {
    points.iter().map(|point| transform.transform_point2(Vec2::from(*point))).collect()
}

fn capsule(area: Rect) -> HitShape {
    let radius = area.size().min_element() / 2.0;
    // Shrunk by the radius, the box is the line between the centres of the two round ends.
    let centers = area.expanded([-radius; 2]);
    let across = if area.size().x > area.size().y { Vec2::Y } else { Vec2::NEG_X };
    let first_end = half_circle(centers.min, across, radius);
    let second_end = half_circle(centers.max, -across, radius);
    HitShape::Polygon(first_end.chain(second_end).collect())
}

fn half_circle(center: Vec2, start_direction: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    (0..=ARC_SEGMENTS).map(move |step| {
        let angle = f32::from(step) / f32::from(ARC_SEGMENTS) * PI;
        center + Vec2::from_angle(angle).rotate(start_direction) * radius
    })
}

/// The tile that an object shows.
pub(super) struct PlacedTile<'a> {
    pub cell: Cell,
    pub tile: &'a Tile,
    pub tileset: &'a tiled::Tileset,
    pub image_size: Vec2,
}

/// Gives an object its tile, and that tile's box, class and properties.
pub(super) fn attach_tile(
    object: &mut MapObject,
    source: &ObjectData,
    placed: &PlacedTile<'_>,
    orientation: Orientation,
) {
    let PlacedTile { cell, tile, tileset, image_size } = *placed;
    let stated_size = match source.shape {
        tiled::ObjectShape::Rect { width, height } => vec2(width, height),
        _ => Vec2::ZERO,
    };
    let size = Vec2::select(stated_size.cmpeq(Vec2::ZERO), image_size, stated_size);
    let area = Rect::new(-anchor(tileset.object_alignment, orientation) * size, size);
    let drawn_size = if tileset.fill_mode == tiled::FillMode::Stretch {
        size
    } else {
        image_size * (size / image_size).min_element()
    };
    let offset = vec2(tileset.offset_x as f32, tileset.offset_y as f32) * drawn_size / image_size;
    let placement = placement(object);
    let tile_transform = Affine2::from_scale_angle_translation(drawn_size, 0.0, area.center() + offset);
    object.tile = Some((cell, placement * tile_transform));
    object.shape = ObjectShape::Area(HitShape::Rect(area.translated(offset)).transformed(placement));

    // The object's own class and properties override those of its tile.
    if object.class.is_empty() {
        object.class.clone_from(&tile.class);
    }
    let own_properties = std::mem::take(&mut object.properties);
    object.properties = tile.properties.clone().into_iter().chain(own_properties).collect();
}

/// Where a tile object's position lies in its box, as a share of the box's size.
fn anchor(alignment: ObjectAlignment, orientation: Orientation) -> Vec2 {
    match alignment {
        ObjectAlignment::TopLeft => vec2(0.0, 0.0),
        ObjectAlignment::Top => vec2(0.5, 0.0),
        ObjectAlignment::TopRight => vec2(1.0, 0.0),
        ObjectAlignment::Left => vec2(0.0, 0.5),
        ObjectAlignment::Center => vec2(0.5, 0.5),
        ObjectAlignment::Right => vec2(1.0, 0.5),
        ObjectAlignment::BottomLeft => vec2(0.0, 1.0),
        ObjectAlignment::Bottom => vec2(0.5, 1.0),
        ObjectAlignment::BottomRight => vec2(1.0, 1.0),
        // With no alignment, the editor uses the bottom in an isometric map, and the bottom left in any other.
        _ if orientation == Orientation::Isometric => vec2(0.5, 1.0),
        _ => vec2(0.0, 1.0),
    }
}
