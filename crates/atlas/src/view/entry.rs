//! One row of a view's table.

use std::time::Duration;

use glam::Vec2;
use spritekiln_core::Rect;

use super::feedback::SizeRange;
use super::lookup::{LookupPlace, Usage};
use crate::art::source::{ArtKey, SourceArt};
use crate::pool::piece::PieceId;
use crate::residency::wants::Want;

/// What tells a glyph's entries apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    pub art: ArtKey,
    /// The [step](crate::residency::scale::glyph_size_step) of its size in design units.
    pub size_step: i32,
    /// How many [subpixel steps](crate::residency::scale::SUBPIXEL_STEPS) to the right of a pixel's edge it lies.
    pub subpixel: u8,
}

/// What finds an entry that is no sprite's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EntryKey {
    Glyph(GlyphKey),
    MapChunk(PieceId),
    Page(u32),
}

/// How an entry is found.
#[derive(Clone, Copy, Debug)]
pub(crate) enum EntryPlace {
    Lookup(LookupPlace),
    Keyed(EntryKey),
}

/// Art, and how a view draws it.
#[derive(Clone, Debug)]
pub(crate) struct DrawnArt {
    pub source: SourceArt,
    pub usage: Usage,
    /// See [`GlyphKey::subpixel`].
    pub subpixel: u8,
}

/// What a view needs of an entry that is in sight.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Need {
    /// Texels to a design unit.
    pub scale: Vec2,
    /// The parts in sight, around the pivot. There is no list if all of the art is.
    pub areas: Option<Vec<Rect>>,
    /// Whether the scale has stopped changing.
    pub is_at_rest: bool,
}

/// How well an entry's regions meet its need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fit {
    /// They have no need to meet, or have the very texels.
    #[default]
    Exact,
    /// Some are from a copy of another scale.
    WrongScale,
    /// They are from the whole bake, whatever the need.
    WholeBake,
    /// The art cannot be baked, or there is no room for it.
    Missing,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub place: EntryPlace,
    /// A map chunk or a page has no art.
    pub art: Option<DrawnArt>,
    /// The numbers of the view's last lists that held it, and that had it in sight.
    pub last_listed: u64,
    pub last_seen: Option<u64>,
    /// The number of the list in which it last came into sight.
    pub arrived: u64,
    /// The scale that the sprite has of its own, and when that last changed.
    pub size: Option<Vec2>,
    pub resized_at: Option<Duration>,
    pub need: Option<Need>,
    /// The sizes and the view's scale that the need was worked out from.
    pub seen_sizes: SizeRange,
    pub view_scale: f32,
    /// The texels that the need comes to.
    pub demand: u64,
    /// Whether its regions are to be worked out again.
    pub is_due: bool,
    /// The art's newest piece when they were last worked out, if nothing but a newer one can make them better.
    pub waits_for_newer_than: Option<PieceId>,
    pub fit: Fit,
    /// Since when it has shown a copy that is much too coarse.
    pub blurred_since: Option<Duration>,
    /// The number of the last list in which that had lasted too long.
    pub overdue_in: Option<u64>,
    /// Whether the budget keeps it from the scale that it needs.
    pub is_softened: bool,
    pub held: Vec<PieceId>,
    /// Each is a quad of every sprite that uses the entry.
    pub regions: Vec<u32>,
    /// How many frames on its clip was when it last came to this one. It is negative for a clip that runs backwards.
    pub stride: Option<isize>,
    /// What to bake for it in the coming frames.
    pub wants: Vec<Want>,
}

impl Entry {
    pub fn new(place: EntryPlace, art: Option<DrawnArt>, region: u32, list: u64) -> Self {
        Self {
            place,
            art,
            last_listed: list,
            last_seen: None,
            arrived: list,
            size: None,
            resized_at: None,
            need: None,
            seen_sizes: SizeRange::EMPTY,
            view_scale: 0.0,
            demand: 0,
            is_due: true,
            waits_for_newer_than: None,
            fit: Fit::Exact,
            blurred_since: None,
            overdue_in: None,
            is_softened: false,
            held: Vec::new(),
            regions: vec![region],
            stride: None,
            wants: Vec::new(),
        }
    }
}
