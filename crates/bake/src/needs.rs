//! What a library needs in the atlas, at one scale.

use std::collections::HashMap;

use glam::{Affine2, UVec2, Vec2};
use spritekiln_atlas::internal::{AtlasFormat, RegionTable, SpriteMetrics};
use spritekiln_core::internal::{AssetExt, LibraryExt, PixelRect};
use spritekiln_core::{ColorMap, Drawing, Error, Library, Quality, Result, SpriteId};

/// Pictures with equal keys have equal texels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    fingerprint: u64,
    scale_bits: u32,
    pub quality: Quality,
    pub colors: ColorMap,
}

/// The texels of one sprite, or of several that look the same.
pub(crate) struct Picture {
    pub key: Key,
    pub name: String,
    pub drawing: Drawing,
    pub scale: f32,
    /// From the drawing to the grid of texels.
    pub transform: Affine2,
    pub windows: Vec<PixelRect>,
}

impl Picture {
    pub fn sizes(&self) -> impl Iterator<Item = UVec2> {
        self.windows.iter().map(|window| window.size())
    }
}

pub(crate) struct Needs {
    pub pictures: Vec<Picture>,
    /// Each with its position in `pictures`.
    pub sprites: Vec<(SpriteId, SpriteMetrics, usize)>,
}

impl Needs {
    /// `most_bytes` is what the device could hold. Past it, the art is not even cut into pieces.
    pub fn new(
        library: &Library,
        scale: f32,
        quality: Quality,
        format: AtlasFormat,
        most_bytes: u64,
    ) -> Result<Self> {
        let (mut pictures, mut contents, mut sprites) = (Vec::new(), Vec::new(), Vec::new());
        let mut positions: HashMap<Key, usize> = HashMap::new();
        for sprite in library.loaded_sprites() {
            // A bitmap is copied as it is, so its pivot may have to lie inside a texel.
            let (density, origin) = (sprite.asset.pixel_density(), sprite.asset.origin());
            let grid_origin = density.map_or(origin, |density| (origin * density).round() / density);
            let scale = density.unwrap_or(scale * sprite.scale);
            if !(scale.is_finite() && scale > 0.0) {
                return Err(Error::InvalidScale { scale });
            }
            let quality = density.map(|_| Quality::Fast).or(sprite.quality).unwrap_or(quality);
            let key = Key {
                fingerprint: sprite.fingerprint,
                scale_bits: scale.to_bits(),
                quality,
                colors: sprite.colors,
            };
            let position = positions.entry(key).or_insert_with_key(|key| {
                let transform =
                    Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-grid_origin);
                let (name, drawing) = (sprite.name.to_owned(), sprite.asset.drawing().clone());
                contents.push(PixelRect::covering(drawing.bounds().transformed(transform)));
                pictures.push(Picture {
                    key: key.clone(),
                    name,
                    drawing,
                    scale,
                    transform,
                    windows: Vec::new(),
                });
                pictures.len() - 1
            });
            sprites.push((sprite.id, SpriteMetrics::of(sprite.asset, grid_origin - origin), *position));
        }
        let needed = format.bytes(contents.iter().map(|content| content.area()).fold(0, u64::saturating_add));
        if needed > most_bytes {
            return Err(Error::OverBudget { needed, allowed: most_bytes });
        }
        for (picture, content) in pictures.iter_mut().zip(contents) {
            picture.windows = format.pieces(content).collect();
        }
        if sprites.iter().map(|(.., position)| pictures[*position].windows.len()).sum::<usize>()
            > RegionTable::MAX_REGIONS
        {
            return Err(Error::Platform {
                cause: format!("an atlas holds at most {} sprites and pieces", RegionTable::MAX_REGIONS),
            });
        }
        Ok(Self { pictures, sprites })
    }

    /// Gutters included.
    pub fn area(&self) -> u64 {
        self.pictures.iter().flat_map(|picture| &picture.windows).map(|window| window.area()).sum()
    }
}
