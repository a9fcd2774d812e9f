//! Makes an image layer of a level's background image.

use glam::{IVec2, Vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Rect, Result};
use spritekiln_world::Backdrop;
use spritekiln_world::map::MapLayer;

use super::level::MapBuilder;
use super::scalars::Float;
use super::schema::BackgroundPlacement;

/// LDtk's identifiers have no spaces, so no layer of the project has this name.
const LAYER_NAME: &str = "background image";

impl MapBuilder<'_, '_> {
    pub(super) fn add_background_image(&mut self) -> Result<()> {
        let level = self.level;
        let Some(path) = &level.bg_rel_path else { return Ok(()) };
        let element = format!("level {}", level.identifier);
        self.context.count(&element, |budget| budget.count_sprites(1))?;
        let Some(image) = self.context.images.open(path, None)? else { return Ok(()) };

        let whole = PixelRect::new(IVec2::ZERO, image.size);
        let repeats = level.bg_mode.as_deref() == Some("Repeat");
        let (part, area) = match &level.bg_placement {
            Some(placement) if !repeats => cropped(whole, placement),
            _ => {
                let pivot = Float::pair([level.bg_pivot_x, level.bg_pivot_y]);
                let room = self.map.bounds.size() - image.size.as_vec2();
                (whole, whole.to_rect().translated((room * pivot).round()))
            }
        };
        if part.is_empty() || area.is_empty() {
            self.context
                .warn(&element, "its background image is cropped or scaled to nothing, so it is left out");
            return Ok(());
        }
        let sprite = self.context.images.sprite(Some(&image.name), part, self.context.sampling)?;
        let mut backdrop = Backdrop::new(self.context.images.library, sprite).repeating(repeats, repeats);
        backdrop.area = area;
        let mut layer = MapLayer::new(LAYER_NAME);
        layer.image = Some(backdrop);
        self.map.add_layer(layer);
        Ok(())
    }
}

/// The whole pixels of an image that a level shows, and where they go.
fn cropped(image: PixelRect, placement: &BackgroundPlacement) -> (PixelRect, Rect) {
    let [x, y, width, height] = placement.crop_rect;
    let crop = Rect::new(Float::pair([x, y]), Float::pair([width, height]).max(Vec2::ZERO));
    let part = PixelRect::covering(crop).intersection(image);
    let scale = Float::pair(placement.scale);
    let top_left = Float::pair(placement.top_left_px) + (part.min.as_vec2() - crop.min) * scale;
    (part, Rect::new(top_left, part.size().as_vec2() * scale))
}
