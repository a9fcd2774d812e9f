//! The sprites of a file's parts. Looks that are the same picture share one, which is as large as any of them gets.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::internal::{AssetExt, DrawingExt, Node, PartBaking};
use spritekiln_core::{Asset, Drawing};
use spritekiln_files::limits;
use spritekiln_movie::{DeferredFrame, FrameResult, StepBudget, labelled, past_the_steps_of_a_file, scaled};

use super::extent::Extent;
use super::record::{Look, look_key};
use super::sketch::{ArtSketch, PartSource, Setting, hash_of};

struct PartSprite {
    name: String,
    art: SpriteArt,
    extent: Extent,
    /// Whether only live parts show it.
    is_live: bool,
}

enum SpriteArt {
    Drawn(Drawing),
    Deferred(LiveFrame),
}

struct LiveFrame {
    source: Arc<dyn PartSource>,
    look: Look,
    /// What messages call the part.
    label: Arc<str>,
}

#[derive(Default)]
pub(super) struct PartSprites {
    sprites: Vec<PartSprite>,
    /// By the fingerprint of a drawn sprite, or the key of a deferred one.
    indices: HashMap<u64, u32>,
    /// What has been drawn of art that never changes, by the keys of its looks.
    stills: HashMap<u64, Drawing>,
    /// The steps of all that has been drawn, and those that the live frames are expected to take.
    expected_steps: u64,
    /// Why a drawing failed. No other way of cutting up the animation would mend that.
    pub refusal: Option<String>,
}

impl PartSprites {
    pub fn len(&self) -> usize {
        self.sprites.len()
    }

    /// Draws some art, and counts it `copies` times against the limit for the file.
    pub fn draw(&mut self, art: &ArtSketch, time: f64, setting: Setting, copies: u64) -> FrameResult<Node> {
        let drawn = art.source.recipe(time, setting).draw().and_then(|(node, steps)| {
            self.expected_steps = self.expected_steps.saturating_add(steps.total() * copies);
            if self.expected_steps > limits::ANIMATION_STEPS {
                Err(past_the_steps_of_a_file())
            } else {
                Ok(node)
            }
        });
        drawn.map_err(|cause| self.refusal.insert(labelled(&art.label, cause)).clone())
    }

    pub fn draw_still(
        &mut self,
        art: &ArtSketch,
        time: f64,
        state: u64,
        setting: Setting,
    ) -> FrameResult<Drawing> {
        self.draw_keyed(art, time, setting, look_key(state, setting))
    }

    pub fn draw_look(&mut self, art: &ArtSketch, look: &Look) -> FrameResult<Drawing> {
        self.draw_keyed(art, look.time, look.setting, look.key)
    }

    fn draw_keyed(&mut self, art: &ArtSketch, time: f64, setting: Setting, key: u64) -> FrameResult<Drawing> {
        if let Some(drawing) = self.stills.get(&key) {
            return Ok(drawing.clone());
        }
        let drawing = Drawing::from_root(self.draw(art, time, setting, 1)?);
        self.stills.insert(key, drawing.clone());
        Ok(drawing)
    }

    pub fn has_live(&self, look: &Look) -> bool {
        self.indices.contains_key(&look.key)
    }

    /// Returns the sprite's index. It gets the name only if it is new.
    pub fn add_drawn(&mut self, name: String, drawing: Drawing, extent: Extent, is_live: bool) -> u32 {
        self.add(
            drawing.fingerprint(Vec2::ZERO),
            PartSprite { name, art: SpriteArt::Drawn(drawing), extent, is_live },
        )
    }

    /// The same for one frame of a live part.
    pub fn add_live(&mut self, name: String, art: &ArtSketch, look: Look) -> u32 {
        let frame = LiveFrame { source: art.source.clone(), look, label: art.label.clone() };
        self.add(
            look.key,
            PartSprite { name, art: SpriteArt::Deferred(frame), extent: look.extent, is_live: true },
        )
    }

    fn add(&mut self, key: u64, sprite: PartSprite) -> u32 {
        let count = self.sprites.len() as u32;
        let index = *self.indices.entry(key).or_insert(count);
        match self.sprites.get_mut(index as usize) {
            Some(shared) => {
                shared.extent.join(sprite.extent);
                shared.is_live &= sprite.is_live;
            }
            None => self.sprites.push(sprite),
        }
        index
    }

    /// That of all the looks that share a sprite.
    pub fn extent(&self, index: u32) -> Extent {
        self.sprites[index as usize].extent
    }

    /// `file_digest` is a hash of all that was read, which tells these live frames from those of other files.
    pub fn into_assets(self, file: &str, file_digest: u64) -> FrameResult<Vec<(String, Asset)>> {
        let budget = StepBudget::default();
        let mut assets = Vec::with_capacity(self.sprites.len());
        for PartSprite { name, art, extent, is_live } in self.sprites {
            let scale = extent.scale();
            let baking = PartBaking { is_live, halvings: extent.halvings() };
            let drawing = match art {
                SpriteArt::Drawn(drawing) if scale == Vec2::ONE => drawing,
                SpriteArt::Drawn(drawing) => Drawing::from_root(scaled(drawing.root(), scale)?),
                SpriteArt::Deferred(frame) => {
                    let identity = hash_of((file_digest, frame.look.key, scale.to_array().map(f32::to_bits)));
                    Drawing::lazy(identity, frame.deferred(scale, file, &budget))
                }
            };
            let asset = Asset::from_part(drawing.cropped(extent.scaled_window()), baking);
            assets.push((name, asset.with_origin(extent.pivot() * scale)));
        }
        Ok(assets)
    }
}

impl LiveFrame {
    fn deferred(self, scale: Vec2, file: &str, budget: &StepBudget) -> DeferredFrame {
        let Self { source, look, label } = self;
        let recipe = move || Ok(source.recipe(look.time, look.setting));
        DeferredFrame::new(recipe, Some(scale), format!("{file}: frame {}", look.frame), label, budget)
    }
}
