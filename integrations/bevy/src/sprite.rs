//! Vector images as Bevy's sprites.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::image::TRANSPARENT_IMAGE_HANDLE;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use crate::VectorImage;
use crate::bake::{Grid, Wants};
use crate::image::Showing;
use crate::pictures::{Picture, Pictures};
use crate::scale::{ScaleWatch, step_above};

pub(crate) fn show(
    pictures: Pictures,
    mut sprites: Query<(&VectorImage, &Showing, &mut Sprite, &mut Anchor)>,
) {
    for (image, showing, mut sprite, mut anchor) in &mut sprites {
        let (page, cell, area) = match pictures.best(image, Grid::Pivot, showing.scale) {
            Picture::Baked(sheet) => {
                let (page, cell) = sheet.frame(showing.frame(image));
                (page, Some(cell), sheet.layout.area())
            }
            Picture::Awaited if sprite.rect.is_some() => continue,
            // Bevy's default image is white. It must know the size even so, to say whether the sprite is in view.
            Picture::Awaited | Picture::Absent => {
                let bounds = pictures.art(image).map(|art| art.bounds);
                (&TRANSPARENT_IMAGE_HANDLE, None, bounds.unwrap_or(spritekiln::Rect::new([0.0; 2], [0.0; 2])))
            }
        };
        if sprite.image != *page || sprite.rect != cell {
            sprite.image = page.clone();
            sprite.rect = cell;
        }
        let size = Vec2::from_array(area.size().to_array());
        if sprite.custom_size != Some(size) {
            sprite.custom_size = Some(size);
        }
        // Bevy flips an image inside its quad, so the anchor is mirrored to keep the pivot in its place.
        let center = Vec2::from_array(area.center().to_array()) * axes(&sprite);
        anchor.set_if_neq(Anchor(-center / size.max(Vec2::splat(f32::MIN_POSITIVE))));
    }
}

/// What the art's x and y are multiplied by in the entity's space. The art has y down, and Bevy has it up.
pub(crate) fn axes(sprite: &Sprite) -> Vec2 {
    Vec2::new(if sprite.flip_x { -1.0 } else { 1.0 }, if sprite.flip_y { 1.0 } else { -1.0 })
}

/// What a camera makes of a unit of the world.
struct View {
    /// The pixels to a unit. In perspective, that is at a depth of 1.
    scale: f32,
    /// Its product with a point is that point's depth in perspective, and otherwise 1.
    depth_row: Vec4,
    layers: RenderLayers,
}

impl View {
    /// Sprites of many sizes share the steps of the ladder, and one that is not scaled gets the camera's exact scale.
    fn scale_of(&self, transform: &GlobalTransform) -> f32 {
        let matrix = transform.affine().matrix3;
        let depth = self.depth_row.dot(transform.translation().extend(1.0));
        self.scale * step_above(matrix.x_axis.length().max(matrix.y_axis.length()) / depth)
    }
}

pub(crate) fn measure(
    pictures: Pictures,
    time: Res<Time<Real>>,
    cameras: Query<(Entity, &Camera, &GlobalTransform, Option<&RenderLayers>), With<Camera2d>>,
    mut sprites: Query<
        (&VectorImage, &mut Showing, &GlobalTransform, &ViewVisibility, Option<&RenderLayers>),
        With<Sprite>,
    >,
    mut watches: Local<EntityHashMap<ScaleWatch>>,
    mut wants: ResMut<Wants>,
) {
    watches.retain(|camera, _| cameras.contains(*camera));
    let mut views = Vec::new();
    for (entity, camera, transform, layers) in cameras.iter().filter(|(_, camera, ..)| camera.is_active) {
        let Some(viewport) = camera.physical_viewport_size() else { continue };
        let pixels_per_unit = camera.clip_from_view().y_axis.y * viewport.y as f32 / 2.0;
        let scale = (pixels_per_unit / transform.scale().y).abs();
        if !scale.is_normal() {
            continue;
        }
        let watch = watches.entry(entity).or_default();
        views.push(View {
            scale: watch.follow(scale, time.elapsed()),
            depth_row: (camera.clip_from_view() * transform.to_matrix().inverse()).row(3),
            layers: layers.cloned().unwrap_or_default(),
        });
        wants.is_zooming |= watch.is_moving(time.elapsed());
    }

    for (image, mut showing, transform, visibility, layers) in &mut sprites {
        let Some(art) = pictures.art(image) else {
            wants.is_loading |= pictures.is_loading(image);
            continue;
        };
        let own_views = views.iter().filter(|view| view.layers.intersects(layers.unwrap_or_default()));
        showing.scale = own_views.map(|view| view.scale_of(transform)).fold(0.0, f32::max);
        wants.add(image.0.id(), art, Grid::Pivot, showing.scale, visibility.get());
    }
}
