//! Brings the last whole bake up to date in its own pages, at a cost that follows the change.

use rustc_hash::FxHashMap;
use spritekiln_atlas::internal::{CopyKey, Orders, Residency, Settings, SourceArt, TexelGrid};
use spritekiln_core::internal::{LibrarySnapshot, SpriteChange};

use super::copies::Copies;

/// An atlas that would be emptier than this is packed afresh, which gives its memory back.
const MIN_OCCUPANCY: f64 = 0.35;
/// The pages grow only if no more than one part in this many of what they hold is leaving.
const MAX_LEAVING_PARTS: u64 = 4;

/// Finds room for what is new in a library. There is none if the atlas had better be packed afresh.
///
/// Copies that leave are on screen until the bake is done, so only the next bake can have their room.
pub(super) fn reserve(
    residency: &mut Residency,
    library: &LibrarySnapshot,
    settings: &Settings,
) -> Option<Orders> {
    if !residency.has_whole_bake_with(settings) {
        return None;
    }
    let changes = library.changes_since(residency.library());
    let arriving = changes.iter().filter_map(|change| change.new.clone()).map(SourceArt::of_sprite);
    let lacking = arriving.filter(|art| residency.whole_copy_of(art).is_none());
    let mut copies = Copies::new(lacking, settings.scale, settings.quality).ok()?;
    let max_bytes = settings.budget.unwrap_or(u64::MAX).min(settings.device_bytes());
    copies.cut_into_pieces(settings.format, max_bytes).ok()?;

    let leaving_area = leaving_area(residency, &changes, settings);
    let used_area = residency.pool.used_area();
    let allocator = residency.pool.allocator();
    let area_after = used_area + copies.area() - leaving_area;
    if leaving_area > 0 && (area_after as f64) < allocator.area() as f64 * MIN_OCCUPANCY {
        return None;
    }
    let may_grow = leaving_area * MAX_LEAVING_PARTS <= used_area;
    let max_bytes = if may_grow { max_bytes } else { max_bytes.min(allocator.bytes()) };
    residency
        .reserve_for_whole_bake(copies.pieces().map(|(art, key)| (art.clone(), key)).collect(), max_bytes)
}

/// The texels of the copies that no sprite will show after some changes.
fn leaving_area(residency: &Residency, changes: &[SpriteChange], settings: &Settings) -> u64 {
    let mut copies: FxHashMap<CopyKey, (u64, isize)> = FxHashMap::default();
    for change in changes {
        for (sprite, step) in [(&change.old, -1), (&change.new, 1)] {
            let Some(sprite) = sprite else { continue };
            let art = SourceArt::of_sprite(sprite.clone());
            let Some((area, sprite_count)) = residency.whole_copy_of(&art) else { continue };
            let key =
                CopyKey::new(art.key, &TexelGrid::ahead_of_need(sprite, settings.scale, settings.quality));
            let (_, sprites_left) = copies.entry(key).or_insert((area, sprite_count as isize));
            *sprites_left += step;
        }
    }
    copies.into_values().filter(|(_, sprites_left)| *sprites_left == 0).map(|(area, _)| area).sum()
}
