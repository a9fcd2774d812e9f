//! A sprite or a glyph, as the atlas knows it.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{AssetExt, ColorMapExt, DrawingExt, GlyphArt, LoadedSprite};
use spritekiln_core::{Asset, Drawing, Rect};

/// A hash that is equal for art that looks the same around its pivot, colours included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArtKey(pub(crate) u64);

/// Art that can be baked. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct SourceArt {
    /// Art with equal keys shares its texels.
    pub key: ArtKey,
    owner: Owner,
}

#[derive(Clone, Debug)]
enum Owner {
    Sprite(LoadedSprite),
    Glyph(Arc<GlyphArt>),
}

impl SourceArt {
    /// The art of a library's sprite.
    pub fn of_sprite(sprite: LoadedSprite) -> Self {
        let key = ArtKey(sprite.colors().recolored_fingerprint(sprite.fingerprint()));
        Self { key, owner: Owner::Sprite(sprite) }
    }

    pub(crate) fn of_glyph(glyph: &Arc<GlyphArt>) -> Self {
        Self { key: Self::key_of_glyph(glyph), owner: Owner::Glyph(glyph.clone()) }
    }

    /// Inverting its key keeps a glyph apart from a sprite of the same outline, whose texels are counted apart.
    pub(crate) fn key_of_glyph(glyph: &GlyphArt) -> ArtKey {
        ArtKey(!glyph.key)
    }

    /// The sprite, unless it is a glyph.
    pub fn sprite(&self) -> Option<&LoadedSprite> {
        match &self.owner {
            Owner::Sprite(sprite) => Some(sprite),
            Owner::Glyph(_) => None,
        }
    }

    pub(crate) fn is_glyph(&self) -> bool {
        self.sprite().is_none()
    }

    pub(crate) fn is_bitmap(&self) -> bool {
        self.asset().pixel_density().is_some()
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        self.sprite().map_or("a glyph", LoadedSprite::name)
    }

    /// Its drawing in its own colours, with its pivot and its bounds.
    pub fn asset(&self) -> &Asset {
        match &self.owner {
            Owner::Sprite(sprite) => sprite.asset(),
            Owner::Glyph(glyph) => &glyph.asset,
        }
    }

    /// The drawing in the colours to bake it in.
    pub fn recolored_drawing(&self) -> Drawing {
        let colors = self.sprite().map(LoadedSprite::colors).unwrap_or_default();
        self.asset().drawing().recolored(&colors)
    }

    /// The area that it paints, around its pivot.
    pub(crate) fn painted(&self) -> Rect {
        let asset = self.asset();
        asset.drawing().bounds().translated(-asset.origin())
    }

    /// The same at a scale, at which hairlines may reach further.
    pub(crate) fn painted_at(&self, scale: Vec2) -> Rect {
        let asset = self.asset();
        asset.drawing().bounds_under(Affine2::from_scale(scale)).translated(-asset.origin())
    }
}
