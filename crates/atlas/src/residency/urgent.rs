//! Chooses what to bake in the middle of a frame, for art that cannot wait for a slice.

use spritekiln_core::{Quality, Rect};

use super::Residency;
use super::pressure::cap_for;
use super::scale::{Conditions, Target};
use super::wants::{Urgency, Want};
use crate::view::entry::DrawnArt;

/// What would be absent is baked in its frame, in up to about this many pixels. That is a sprite of 550 x 550 at the
/// standard quality. Any more gets coarse copies first.
const URGENT_PIXELS: u64 = 1_250_000;
/// Coarse copies take no more than one part in this many of the pool.
const COARSE_PARTS: u64 = 8;
/// A coarse copy replaces one that is there only if it is this many times finer.
const MIN_IMPROVEMENT: f32 = 1.3;
/// New text is baked exactly in its first frame, so that it does not change before the eye, if a list has no more
/// than this many new glyphs.
const EAGER_GLYPHS_PER_LIST: usize = 256;
/// All the lists of a frame get this many pixels for that, which is about 2,000 glyphs of small text.
const EAGER_GLYPH_PIXELS: u64 = 12_000_000;

/// Some areas of art that lack their pieces.
pub(super) struct Urgent {
    pub art: DrawnArt,
    pub target: Target,
    pub areas: Vec<Rect>,
    /// How much the copies that show those areas meanwhile are magnified, if there are any.
    pub stand_in: Option<f32>,
}

/// The pixels that a frame has baked in its middle.
#[derive(Debug, Default)]
pub(super) struct UrgentPixels {
    of_new_text: u64,
    of_the_rest: u64,
}

fn pixels_of(wants: &[Want]) -> u64 {
    wants.iter().map(|want| want.key.pixels()).sum()
}

impl Residency {
    /// The very pieces that are lacking, whatever they cost.
    pub(super) fn exact_wants(&self, urgent: &[Urgent]) -> Vec<Want> {
        let mut wants = Vec::new();
        for Urgent { art, target, areas, .. } in urgent {
            let lacking = art.pieces(target, areas).filter(|key| self.lacks(key));
            wants.extend(lacking.map(|key| Want::new(&art.source, key, Urgency::Blurred)));
        }
        wants
    }

    /// What a frame that must keep its pace can afford.
    pub(super) fn quick_wants(&mut self, mut urgent: Vec<Urgent>) -> Vec<Want> {
        let mut glyphs: Vec<Urgent> = urgent.extract_if(.., |urgent| urgent.art.source.is_glyph()).collect();
        let mut wants = self.exact_wants(&glyphs);
        let text_pixels = self.frame.urgent_pixels.of_new_text + pixels_of(&wants);
        if glyphs.len() <= EAGER_GLYPHS_PER_LIST && text_pixels <= EAGER_GLYPH_PIXELS {
            self.frame.urgent_pixels.of_new_text = text_pixels;
        } else {
            wants.clear();
            glyphs.retain(|glyph| glyph.stand_in.is_none());
            urgent.append(&mut glyphs);
        }
        let others = self.exact_or_coarse_wants(urgent);
        self.frame.urgent_pixels.of_the_rest += pixels_of(&others);
        wants.extend(others);
        wants
    }

    /// The exact pieces if they are little work, and otherwise coarse ones of all but the smallest art.
    fn exact_or_coarse_wants(&self, mut urgent: Vec<Urgent>) -> Vec<Want> {
        let exact = self.exact_wants(&urgent);
        let pixels_left = URGENT_PIXELS.saturating_sub(self.frame.urgent_pixels.of_the_rest);
        if pixels_of(&exact) <= pixels_left {
            return exact;
        }
        let texels: Vec<u64> =
            urgent.iter().map(|urgent| urgent.art.estimate(&urgent.target, &urgent.areas)).collect();
        let cap = cap_for(&texels, URGENT_PIXELS.min(self.free_area() / COARSE_PARTS));
        let conditions = Conditions { cap, ..self.conditions() };
        let cheap_pixels = pixels_left / urgent.len() as u64;
        for (Urgent { art, target, areas, stand_in }, texels) in urgent.iter_mut().zip(texels) {
            let is_cheap =
                texels <= cap && texels.saturating_mul(target.grid.pixels_per_texel()) <= cheap_pixels;
            // Art is more likely to be past a limit of the bake the smaller it is baked.
            if !is_cheap && !self.failures.has_any(art.source.key) {
                let needed_scale = target.scale;
                *target = art.softened_to(target.clone(), areas, &conditions);
                target.grid.quality = Quality::Fast;
                let magnification = (needed_scale / target.grid.scale).max_element();
                if stand_in.is_some_and(|stand_in| stand_in < magnification * MIN_IMPROVEMENT) {
                    areas.clear();
                }
            }
        }
        self.exact_wants(&urgent)
    }
}
