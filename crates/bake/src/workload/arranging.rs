//! Decides which tiles share a workload, which surfaces share a pass, and where in its target each lies.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use glam::{IVec2, UVec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_tessellate::{MAX_LIVE_TEXELS, MAX_SURFACE_SIDE, SurfaceContent, SurfaceId};

use super::PlannedTile;
use super::step::PassKind;
use super::textures::SIZES;
use crate::pacing::Pacing;

/// Takes tiles from the front while their surfaces fit in the scratch memory and they are not too much work. It
/// takes one at least.
pub(super) fn admit_tiles(tiles: &mut VecDeque<PlannedTile>, pacing: Pacing) -> Vec<PlannedTile> {
    let mut count = 0;
    let mut bytes = 0;
    let mut fill = 0;
    let mut live_texels = 0;
    for tile in tiles.iter() {
        bytes += tile.plan.upload_bytes();
        fill += tile.plan.fill();
        live_texels += tile.plan.live_texels;
        let fits =
            bytes <= pacing.max_upload_bytes() && fill <= pacing.max_fill() && live_texels <= MAX_LIVE_TEXELS;
        if count > 0 && !fits {
            break;
        }
        count += 1;
    }
    tiles.drain(..count).collect()
}

/// A surface or a finished tile.
#[derive(Clone, Copy)]
pub(super) struct Item {
    /// A position among the admitted tiles.
    pub tile: usize,
    /// There is none for the tile itself.
    pub surface: Option<SurfaceId>,
    /// Its pixels, on their own grid.
    pub window: PixelRect,
    /// Their top left in the scratch texture.
    pub origin: IVec2,
}

/// What the items that can share a scratch texture have in common. Groups are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    pub stage: Reverse<u32>,
    pub work: GroupWork,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GroupWork {
    /// Surfaces that are needed for equally long, so that none keeps the others' memory from being used again.
    /// Those with no pass are parts of bitmaps.
    Surfaces {
        pass: Option<PassKind>,
        last_read_stage: u32,
    },
    Tiles {
        has_stencil: bool,
        supersampling: u32,
    },
    /// Their texels may hold older art, so they are written too.
    EmptyTiles,
}

pub(super) fn sort_into_groups(tiles: &[PlannedTile]) -> BTreeMap<Group, Vec<Item>> {
    let mut groups: BTreeMap<Group, Vec<Item>> = BTreeMap::new();
    for (tile, PlannedTile { plan, .. }) in tiles.iter().enumerate() {
        let supersampling = plan.supersampling;
        let work = if plan.mesh.draws.is_empty() {
            GroupWork::EmptyTiles
        } else {
            GroupWork::Tiles { has_stencil: plan.mesh.uses_stencil(), supersampling }
        };
        let item =
            Item { tile, surface: None, window: plan.window.scaled(supersampling), origin: IVec2::ZERO };
        groups.entry(Group { stage: Reverse(0), work }).or_default().push(item);

        for (id, surface) in
            plan.surfaces.iter().enumerate().filter(|(_, surface)| !surface.window.is_empty())
        {
            let pass = match &surface.content {
                SurfaceContent::Mesh(mesh) => Some(PassKind::Meshes { has_stencil: mesh.uses_stencil() }),
                SurfaceContent::FilterPass(pass) => Some(PassKind::Filters { is_linear: pass.is_linear }),
                SurfaceContent::Pixels(_) => None,
            };
            let work = GroupWork::Surfaces { pass, last_read_stage: surface.last_read_stage };
            let item = Item { surface: Some(id), window: surface.window, ..item };
            groups.entry(Group { stage: Reverse(surface.stage), work }).or_default().push(item);
        }
    }
    groups
}

/// Items that share one scratch texture.
pub(super) struct Packed {
    pub size: UVec2,
    pub items: Vec<Item>,
}

/// Packs items into scratch textures. Each origin is a sum of other items' sizes, and so is as aligned as they are.
pub(super) fn pack(mut waiting: Vec<Item>) -> Vec<Packed> {
    // Rectangles pack best with the tallest first.
    waiting.sort_by_key(|item| Reverse(item.window.size().y));
    let mut textures = Vec::new();
    while !waiting.is_empty() {
        let largest = fill(&waiting, UVec2::splat(MAX_SURFACE_SIDE));
        let area: u64 = largest.packed.items.iter().map(|item| item.window.area()).sum();
        let mut roomy_sizes = SIZES.into_iter().filter(|size| size.as_u64vec2().element_product() >= area);
        let smallest = roomy_sizes.find_map(|size| {
            let attempt = fill(&largest.packed.items, size);
            attempt.left_over.is_empty().then_some(attempt.packed)
        });
        textures.push(smallest.unwrap_or(largest.packed));
        waiting = largest.left_over;
    }
    textures
}

struct Filled {
    packed: Packed,
    left_over: Vec<Item>,
}

/// A row of items, as tall as its first.
struct Shelf {
    top: u32,
    filled_width: u32,
}

/// Puts each item on the first shelf with room. They come tallest first, so any shelf is tall enough.
fn fill(items: &[Item], size: UVec2) -> Filled {
    let mut filled = Filled { packed: Packed { size, items: Vec::new() }, left_over: Vec::new() };
    let mut shelves: Vec<Shelf> = Vec::new();
    let mut filled_height = 0;
    for item in items {
        let needed = item.window.size();
        let has_room = |shelf: &Shelf| shelf.filled_width + needed.x <= size.x;
        if !shelves.iter().any(has_room) && needed.x <= size.x && filled_height + needed.y <= size.y {
            shelves.push(Shelf { top: filled_height, filled_width: 0 });
            filled_height += needed.y;
        }
        match shelves.iter_mut().find(|shelf| has_room(shelf)) {
            Some(shelf) => {
                let origin = UVec2::new(shelf.filled_width, shelf.top).as_ivec2();
                filled.packed.items.push(Item { origin, ..*item });
                shelf.filled_width += needed.x;
            }
            None => filled.left_over.push(*item),
        }
    }
    filled
}
