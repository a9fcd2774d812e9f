//! Turns objects and properties into data for the game.

use glam::{Affine2, Vec2, vec2};
use spritekiln_core::{Color, HitShape, Rect};
use spritekiln_world::map::{Cell, MapObject, ObjectShape, Properties, Property, Tile};
use tiled::{ObjectAlignment, ObjectData, PropertyValue};

/// The corners of each round end of a capsule.
const ARC_CORNERS: u8 = 12;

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

/// `projection` is from the numbers in the file to the layer. An object is turned after it.
pub(super) fn object(source: &ObjectData, projection: Affine2) -> MapObject {
    let (position, rotation) =
        (projection.transform_point2(vec2(source.x, source.y)), source.rotation.to_radians());
    let upright = Affine2::from_angle_translation(rotation, position);
    let to_layer = upright * Affine2::from_mat2(projection.matrix2);
    let corners = |points: &[(f32, f32)]| {
        points.iter().map(|point| to_layer.transform_point2(Vec2::from(*point))).collect()
    };
    let boxed = |width: f32, height: f32| Rect::around([Vec2::ZERO, vec2(width, height)]);
    let (shape, text) = match &source.shape {
        tiled::ObjectShape::Rect { width, height } => {
            (ObjectShape::Area(HitShape::Rect(boxed(*width, *height)).transformed(to_layer)), None)
        }
        tiled::ObjectShape::Ellipse { width, height } => {
            let disc = HitShape::Circle { center: Vec2::splat(0.5), radius: 0.5 };
            (ObjectShape::Area(disc.transformed(to_layer * Affine2::from_scale(vec2(*width, *height)))), None)
        }
        tiled::ObjectShape::Capsule { width, height } => {
            (ObjectShape::Area(capsule(boxed(*width, *height)).transformed(to_layer)), None)
        }
        tiled::ObjectShape::Polygon { points } => {
            (ObjectShape::Area(HitShape::Polygon(corners(points))), None)
        }
        tiled::ObjectShape::Polyline { points } => (ObjectShape::Line(corners(points)), None),
        tiled::ObjectShape::Point(..) => (ObjectShape::Point, None),
        tiled::ObjectShape::Text { text, width, height, .. } => (
            ObjectShape::Area(HitShape::Rect(boxed(*width, *height)).transformed(upright)),
            Some(text.clone()),
        ),
    };
    let mut object = MapObject::default();
    (object.id, object.name, object.class) = (source.id(), source.name.clone(), source.user_type.clone());
    (object.position, object.rotation, object.shape, object.text) = (position, rotation, shape, text);
    (object.is_visible, object.opacity, object.properties) =
        (source.visible, source.opacity, properties(&source.properties));
    object
}

fn capsule(area: Rect) -> HitShape {
    let radius = area.size().min_element() / 2.0;
    let (spine, heading) =
        (area.expanded([-radius; 2]), if area.size().x > area.size().y { Vec2::Y } else { Vec2::NEG_X });
    let arc = |center: Vec2, from: Vec2| {
        (0..=ARC_CORNERS).map(move |step| {
            center
                + Vec2::from_angle(f32::from(step) / f32::from(ARC_CORNERS) * std::f32::consts::PI)
                    .rotate(from)
                    * radius
        })
    };
    HitShape::Polygon(arc(spine.min, heading).chain(arc(spine.max, -heading)).collect())
}

/// Gives an object its tile, and that tile's box, class and properties. `own_size` is that of the tile's image.
pub(super) fn attach_tile(
    object: &mut MapObject,
    source: &ObjectData,
    (cell, tile): (Cell, &Tile),
    (tileset, own_size): (&tiled::Tileset, Vec2),
    is_isometric: bool,
) {
    use ObjectAlignment::{Bottom, BottomLeft, BottomRight, Center, Left, Right, Top, TopLeft, TopRight};
    let stated = if let tiled::ObjectShape::Rect { width, height } = source.shape {
        vec2(width, height)
    } else {
        Vec2::ZERO
    };
    let size = Vec2::select(stated.cmpeq(Vec2::ZERO), own_size, stated);
    let places = [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight];
    let place = places
        .iter()
        .position(|place| *place == tileset.object_alignment)
        .unwrap_or(if is_isometric { 7 } else { 6 });
    let area = Rect::new(-vec2((place % 3) as f32, (place / 3) as f32) / 2.0 * size, size);
    let upright = Affine2::from_angle_translation(object.rotation, object.position);
    let drawn = if tileset.fill_mode == tiled::FillMode::Stretch {
        size
    } else {
        own_size * (size / own_size).min_element()
    };
    let offset = vec2(tileset.offset_x as f32, tileset.offset_y as f32) * drawn / own_size;
    object.tile =
        Some((cell, upright * Affine2::from_scale_angle_translation(drawn, 0.0, area.center() + offset)));
    object.shape = ObjectShape::Area(HitShape::Rect(area.translated(offset)).transformed(upright));
    if object.class.is_empty() {
        object.class.clone_from(&tile.class);
    }
    object.properties =
        tile.properties.clone().into_iter().chain(std::mem::take(&mut object.properties)).collect();
}
