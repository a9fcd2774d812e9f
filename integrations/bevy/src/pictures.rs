//! Finds what there is to show for a vector image.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::bake::{Cache, Grid, Sheet, Worker};
use crate::{VectorArt, VectorImage};

pub(crate) enum Picture<'a> {
    Baked(&'a Sheet),
    /// The art is being loaded or baked. Until then, the picture that it replaces stays.
    Awaited,
    /// None will come.
    Absent,
}

#[derive(SystemParam)]
pub(crate) struct Pictures<'w> {
    arts: Res<'w, Assets<VectorArt>>,
    server: Res<'w, AssetServer>,
    cache: Res<'w, Cache>,
    worker: Res<'w, Worker>,
}

impl Pictures<'_> {
    pub fn art(&self, image: &VectorImage) -> Option<&VectorArt> {
        self.arts.get(&image.0)
    }

    pub fn is_loading(&self, image: &VectorImage) -> bool {
        self.server.load_state(&image.0).is_loading()
    }

    pub fn best(&self, image: &VectorImage, grid: Grid, scale: f32) -> Picture<'_> {
        let Some(art) = self.art(image) else {
            return if self.is_loading(image) { Picture::Awaited } else { Picture::Absent };
        };
        match self.cache.best(art.key, grid, scale) {
            Some(sheet) => Picture::Baked(sheet),
            None if self.can_be_baked(art) => Picture::Awaited,
            None => Picture::Absent,
        }
    }

    fn can_be_baked(&self, art: &VectorArt) -> bool {
        self.worker.is_usable() && art.size().min_element() > 0.0 && !self.cache.has_failed(art.key)
    }
}
