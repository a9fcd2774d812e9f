//! The points and hit shapes that the artist marked, in Bevy's world.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use spritekiln::glam::Affine2;

use crate::image::Showing;
use crate::sprite::axes;
use crate::{VectorArt, VectorImage};

/// Reads the named points and the hit shapes of sprites, in the frame that each shows and in the world's coordinates.
///
/// It uses each entity's `GlobalTransform` and its flips, and needs no GPU. A node of the UI has no markers, and neither
/// has art that is still loading.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_spritekiln::prelude::*;
/// # #[derive(Component)]
/// # struct Gun;
/// fn fire(gun: Single<Entity, With<Gun>>, markers: VectorMarkers) {
///     if let Some(muzzle) = markers.point(*gun, "point_muzzle") {
///         info!("the shot starts at {muzzle}");
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct VectorMarkers<'w, 's> {
    arts: Res<'w, Assets<VectorArt>>,
    sprites:
        Query<'w, 's, (&'static VectorImage, &'static Showing, &'static Sprite, &'static GlobalTransform)>,
}

/// A hit shape in the world, as [`VectorMarkers::hit_shapes`] gives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum HitShape {
    /// An upright box. One that is turned becomes a polygon.
    Rect(Rect),
    /// A circle.
    Circle {
        /// Its centre.
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// The corners of a polygon, which need not be convex.
    Polygon(Vec<Vec2>),
}

impl VectorMarkers<'_, '_> {
    /// The point of this whole name, such as `point_muzzle`.
    pub fn point(&self, entity: Entity, name: &str) -> Option<Vec2> {
        self.points(entity).into_iter().find(|(other, _)| *other == name).map(|(_, point)| point)
    }

    /// All the entity's points, with their names.
    pub fn points(&self, entity: Entity) -> Vec<(&str, Vec2)> {
        let Some((frame, to_world)) = self.frame(entity) else { return Vec::new() };
        frame.points().map(|(name, point)| (name, bevy_point(to_world.transform_point2(point)))).collect()
    }

    /// The entity's hit shapes, with their names.
    pub fn hit_shapes(&self, entity: Entity) -> Vec<(&str, HitShape)> {
        let Some((frame, to_world)) = self.frame(entity) else { return Vec::new() };
        frame.hit_shapes().map(|(name, shape)| (name, bevy_shape(shape.transformed(to_world)))).collect()
    }

    /// Whether a point of the world is in one of the entity's hit shapes, or in its bounds if it has none.
    pub fn contains(&self, entity: Entity, point: Vec2) -> bool {
        self.solid_shapes(entity).iter().any(|shape| shape.contains(point.to_array()))
    }

    /// Whether two entities overlap, by the shapes that [`contains`](Self::contains) uses.
    pub fn overlap(&self, first: Entity, second: Entity) -> bool {
        let others = self.solid_shapes(second);
        self.solid_shapes(first).iter().any(|shape| others.iter().any(|other| shape.overlaps(other)))
    }

    fn solid_shapes(&self, entity: Entity) -> Vec<spritekiln::HitShape> {
        let Some((frame, to_world)) = self.frame(entity) else { return Vec::new() };
        if frame.hit_shapes().len() == 0 {
            return vec![spritekiln::HitShape::from(frame.bounds()).transformed(to_world)];
        }
        frame.hit_shapes().map(|(_, shape)| shape.transformed(to_world)).collect()
    }

    /// The frame that an entity shows, and the transform from that art to the world.
    fn frame(&self, entity: Entity) -> Option<(&spritekiln::Asset, Affine2)> {
        let (image, showing, sprite, transform) = self.sprites.get(entity).ok()?;
        let matrix = transform.affine().matrix3;
        let axes = axes(sprite);
        let columns =
            [matrix.x_axis.xy() * axes.x, matrix.y_axis.xy() * axes.y, transform.translation().xy()];
        let to_world = Affine2::from_cols_array_2d(&columns.map(|column| column.to_array()));
        Some((self.arts.get(&image.0)?.frame(showing.frame(image)), to_world))
    }
}

/// Bevy and Spritekiln have different versions of glam.
fn bevy_point(point: spritekiln::glam::Vec2) -> Vec2 {
    Vec2::from_array(point.to_array())
}

fn bevy_shape(shape: spritekiln::HitShape) -> HitShape {
    match shape {
        spritekiln::HitShape::Circle { center, radius } => {
            HitShape::Circle { center: bevy_point(center), radius }
        }
        spritekiln::HitShape::Polygon(corners) => {
            HitShape::Polygon(corners.into_iter().map(bevy_point).collect())
        }
        other => {
            HitShape::Rect(Rect::from_corners(bevy_point(other.bounds().min), bevy_point(other.bounds().max)))
        }
    }
}
