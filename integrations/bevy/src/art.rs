//! The asset: one sprite or one clip of a file.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use bevy::prelude::*;
use spritekiln::{Clip, Library, SpriteId, Warning};

/// A sprite or a clip, still as vectors. Load it by its name in the file, and show it with a
/// [`VectorImage`](crate::VectorImage).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_spritekiln::prelude::*;
/// fn load(assets: &AssetServer) -> [Handle<VectorArt>; 3] {
///     [assets.load("space.svg#ship"), assets.load("fox.json#fox.walk"), assets.load("logo.svg")]
/// }
/// ```
#[derive(Asset, TypePath, Clone)]
pub struct VectorArt {
    pub(crate) key: ArtKey,
    library: Arc<Library>,
    /// Each sprite that it can show, once, in the order that they first show.
    pub(crate) sprites: Arc<[SpriteId]>,
    clip: Option<Clip>,
    /// Around all of its sprites, with the pivot at (0, 0) and y down.
    pub(crate) bounds: spritekiln::Rect,
}

/// Equal for art of one name from the same bytes. Bevy reads a file again for each label, and that must bake nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArtKey(u64);

impl ArtKey {
    pub fn of(content: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl VectorArt {
    pub(crate) fn still(key: ArtKey, library: &Arc<Library>, sprite: SpriteId) -> Self {
        Self::new(key, library, vec![sprite], None)
    }

    pub(crate) fn animated(key: ArtKey, library: &Arc<Library>, clip: &Clip) -> Self {
        let mut seen = HashSet::new();
        let sprites = clip.frames().iter().map(|frame| frame.sprite).filter(|sprite| seen.insert(*sprite));
        Self::new(key, library, sprites.collect(), Some(clip.clone()))
    }

    fn new(key: ArtKey, library: &Arc<Library>, sprites: Vec<SpriteId>, clip: Option<Clip>) -> Self {
        let all_bounds = sprites.iter().map(|sprite| library[*sprite].bounds());
        let bounds = all_bounds.fold(spritekiln::Rect::EMPTY, spritekiln::Rect::union);
        let bounds = if bounds.is_empty() { spritekiln::Rect::new([0.0; 2], [0.0; 2]) } else { bounds };
        Self { key, library: library.clone(), sprites: sprites.into(), clip, bounds }
    }

    /// Its width and height. A unit of the file is a unit of Bevy's world, or a logical pixel of its UI.
    pub fn size(&self) -> Vec2 {
        Vec2::from_array(self.bounds.size().to_array())
    }

    /// The box around all of its frames, with the pivot at (0, 0) and y up.
    pub fn bounds(&self) -> Rect {
        Rect::new(self.bounds.min.x, -self.bounds.min.y, self.bounds.max.x, -self.bounds.max.y)
    }

    /// Its frames, with their times and labels, unless it is a still sprite.
    pub fn clip(&self) -> Option<&Clip> {
        self.clip.as_ref()
    }

    /// What its file holds that is not drawn as the artist meant. The loader logs these too.
    pub fn warnings(&self) -> &[Warning] {
        self.library.warnings()
    }

    /// One of its [`sprites`](Self::sprites), by position. After a reload a position can be past the last one.
    pub(crate) fn frame(&self, position: usize) -> &spritekiln::Asset {
        &self.library[self.sprites[position.min(self.sprites.len() - 1)]]
    }

    /// What errors call one of its sprites.
    pub(crate) fn frame_name(&self, position: usize) -> &str {
        self.library.name(self.sprites[position]).unwrap_or_default()
    }
}
