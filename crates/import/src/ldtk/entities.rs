//! Makes map objects of a layer's entities.

use glam::{Affine2, IVec2, Vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{HitShape, Rect, Result};
use spritekiln_world::map::{Cell, MapObject, ObjectShape};

use super::level::MapBuilder;
use super::scalars::{Float, Int};
use super::schema::{Entity, EntityDefinition, Layer};
use super::tilesets::Region;

impl MapBuilder<'_, '_> {
    pub(super) fn objects(&mut self, layer: &Layer) -> Result<Vec<MapObject>> {
        let cell_size = Vec2::splat(layer.grid_size.0 as f32);
        layer.entity_instances.iter().map(|entity| self.object(entity, cell_size)).collect()
    }

    fn object(&mut self, source: &Entity, cell_size: Vec2) -> Result<MapObject> {
        let element = format!("level {}, entity {}", self.level.identifier, source.identifier);
        // Older versions leave the size, the pivot and the tags to the definition.
        let definition = source.def_uid.and_then(|uid| self.lookup.entities.get(&uid)).copied();
        let width = source.width.or(definition.map(|definition| definition.width));
        let height = source.height.or(definition.map(|definition| definition.height));
        let size = Int::pair([width, height].map(Option::unwrap_or_default)).max(IVec2::ZERO).as_vec2();
        let pivot = source.pivot.or(definition.map(|definition| [definition.pivot_x, definition.pivot_y]));

        let mut object = MapObject::default();
        object.id = source.id;
        object.iid = source.iid.to_string();
        object.name = source.identifier.to_string();
        object.class = source.identifier.to_string();
        object.tags = self.tags(source, definition, &element)?;
        object.position = Int::pair(source.px).as_vec2();
        object.pivot = Float::pair(pivot.unwrap_or_default());
        object.shape = ObjectShape::Area(HitShape::Rect(box_on_pivot(&object, size)));
        object.opacity = definition.map_or(1.0, |definition| definition.tile_opacity.fraction());
        object.properties = self.properties(&source.field_instances, cell_size, &element)?;
        if let Some(rect) = &source.tile {
            let mode = definition.and_then(|definition| definition.tile_render_mode.as_deref());
            self.attach_tile(&mut object, size, rect.into(), mode.unwrap_or("Stretch"), &element)?;
        }
        Ok(object)
    }

    fn tags(
        &mut self,
        source: &Entity,
        definition: Option<&EntityDefinition>,
        element: &str,
    ) -> Result<Vec<String>> {
        let tags = match (&source.tags, definition) {
            (Some(own), _) => own,
            (None, Some(definition)) => {
                self.context.count(element, |budget| budget.count_elements(definition.tags.len()))?;
                &definition.tags
            }
            (None, None) => return Ok(Vec::new()),
        };
        Ok(tags.iter().map(ToString::to_string).collect())
    }

    /// Gives an object of this size its tile, fitted to it by one of the editor's modes.
    fn attach_tile(
        &mut self,
        object: &mut MapObject,
        size: Vec2,
        whole: Region,
        mode: &str,
        element: &str,
    ) -> Result<()> {
        if !self.tilesets.has_art(whole) {
            // Asking for the tile gives the warning that says why.
            self.tilesets.tile(whole, element, self.context)?;
            return Ok(());
        }
        let tile_size = whole.area.size().as_vec2();
        let scales = size / tile_size;
        let (shown_size, drawn_size) = match mode {
            "FitInside" => (tile_size, tile_size * scales.min_element()),
            "Cover" | "Crop" => (size / scales.max_element(), size),
            "FullSizeCropped" => (tile_size.min(size), tile_size.min(size)),
            "FullSizeUncropped" => (tile_size, tile_size),
            _ => {
                if mode != "Stretch" && size != tile_size {
                    let cause = format!("its tile is stretched, since a map does not draw the mode `{mode}`");
                    self.context.warn(&format!("entity {}", object.name), cause);
                }
                (tile_size, size)
            }
        };
        let region = Region { area: cropped(whole.area, shown_size, object.pivot), ..whole };
        if let Some(tile) = self.tile_id(region.into(), element)? {
            let center = box_on_pivot(object, drawn_size).center();
            object.tile =
                Some((Cell::new(tile), Affine2::from_scale_angle_translation(drawn_size, 0.0, center)));
        }
        Ok(())
    }
}

/// The box of this size that has the object's pivot on the object's position.
fn box_on_pivot(object: &MapObject, size: Vec2) -> Rect {
    Rect::new(object.position - object.pivot * size, size)
}

/// The part of an area that has about this size, and the same point at its pivot.
fn cropped(area: PixelRect, size: Vec2, pivot: Vec2) -> PixelRect {
    let size = size.round().as_uvec2().clamp([1, 1].into(), area.size());
    let margin = (area.size() - size).as_vec2() * pivot.clamp(Vec2::ZERO, Vec2::ONE);
    PixelRect::new(area.min + margin.round().as_ivec2(), size)
}
