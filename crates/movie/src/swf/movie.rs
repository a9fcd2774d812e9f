//! A movie once it is read: its header, and its dictionary of characters.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;

use spritekiln_core::internal::Bitmap;
use spritekiln_core::{Color, Rect};

use crate::swf::{Depth, DisplayObject, MorphShape, Shape, StaticText, Timeline};

pub type CharacterId = u16;

/// The character id that stands for the main timeline.
pub const MAIN_TIMELINE: CharacterId = 0;

pub enum Character {
    Shape(Shape),
    MorphShape(MorphShape),
    StaticText(StaticText),
    Bitmap(Arc<Bitmap>),
    /// A movie clip, which the specification calls a sprite. The main timeline and buttons are kept as such
    /// too.
    MovieClip(Timeline),
    /// A character that is not supported or is damaged. Its warning is already given.
    LeftOut,
}

#[derive(Default)]
pub struct Movie {
    pub stage: Rect,
    pub background: Color,
    pub frame_rate: f64,
    pub characters: BTreeMap<CharacterId, Character>,
    /// The names that `ExportAssets` and `SymbolClass` tags give.
    pub exports: BTreeMap<String, CharacterId>,
    pub scaling_grids: HashMap<CharacterId, Rect>,
    /// The number of frames of each movie clip that moves. One with a single frame of its own is as long as
    /// its longest child.
    pub clip_lengths: HashMap<CharacterId, u32>,
}

impl Movie {
    /// Returns `None` if the character is not a movie clip.
    pub fn timeline(&self, id: CharacterId) -> Option<&Timeline> {
        match self.characters.get(&id)? {
            Character::MovieClip(timeline) => Some(timeline),
            _ => None,
        }
    }

    /// What lies at some depths of a movie clip, after `age` frames of play.
    pub fn objects_at(
        &self,
        clip: CharacterId,
        depths: RangeInclusive<Depth>,
        age: u32,
    ) -> impl Iterator<Item = DisplayObject<'_>> {
        self.timeline(clip)
            .into_iter()
            .flat_map(move |timeline| timeline.display_list_of(depths.clone(), age))
    }
}
