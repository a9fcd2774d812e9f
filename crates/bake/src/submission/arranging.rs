//! Decides which tiles share a submission, and where their surfaces lie in the store and in the scratch tile.

use std::collections::VecDeque;

use glam::{IVec2, UVec2};
use guillotiere::{SimpleAtlasAllocator, size2};
use spritekiln_core::internal::PixelRect;
use spritekiln_tessellate::{ARENA_SIDE, FilterPass, MAX_SURFACE_SIDE, Mesh, Plan, SurfaceId};

use super::PlannedTile;
use super::stage::Destination;

/// Tiles are submitted together up to about this many bytes.
const BYTES_PER_SUBMISSION: usize = 4 << 20;
/// Clearing and resolving cost the whole scratch tile, so a little work gets a little tile.
const SCRATCH_SIDES: [u32; 4] = [128, 256, 512, MAX_SURFACE_SIDE];

/// A tile whose surfaces have their room in the surface store.
pub(super) struct AdmittedTile {
    pub tile: PlannedTile,
    /// The top left of its plan's arena in the store.
    pub arena_origin: IVec2,
}

/// Takes tiles from the front while their arenas fit in the store and their data is not too large. It takes one
/// at least.
pub(super) fn admit_tiles(tiles: &mut VecDeque<PlannedTile>) -> Vec<AdmittedTile> {
    let mut admitted = Vec::new();
    let mut store = SquarePacker::new(ARENA_SIDE);
    let mut bytes = 0;
    while let Some(tile) = tiles.pop_front() {
        bytes += tile.plan.upload_bytes();
        let has_surfaces = tile.plan.arena_size != UVec2::ZERO;
        let arena_origin = if has_surfaces { store.place(tile.plan.arena_size) } else { Some(IVec2::ZERO) };
        match arena_origin {
            Some(arena_origin) if bytes <= BYTES_PER_SUBMISSION || admitted.is_empty() => {
                admitted.push(AdmittedTile { tile, arena_origin });
            }
            _ => {
                tiles.push_front(tile);
                break;
            }
        }
    }
    admitted
}

/// Where a surface or a tile is being drawn, and where the surfaces that it reads are kept.
#[derive(Clone, Copy)]
pub(super) struct DrawContext<'a> {
    pub plan: &'a Plan,
    /// The top left of the plan's arena in the surface store.
    pub arena_origin: IVec2,
    /// The pixels being drawn, on their own grid.
    pub window: PixelRect,
    /// The top left of those pixels in the scratch tile.
    pub scratch_origin: IVec2,
}

impl DrawContext<'_> {
    /// From a pixel of the window to its place in the scratch tile.
    pub fn to_scratch(self) -> IVec2 {
        self.scratch_origin - self.window.min
    }

    /// From a pixel of a surface to its texel in the store.
    pub fn to_store(self, id: SurfaceId) -> IVec2 {
        let surface = &self.plan.surfaces[id];
        self.arena_origin + surface.slot.as_ivec2() - surface.window.min
    }
}

#[derive(Clone, Copy)]
pub(super) enum Work<'a> {
    Mesh(&'a Mesh),
    FilterPass(&'a FilterPass),
}

/// A surface or a finished tile: what is drawn on the scratch tile, and where it goes from there.
#[derive(Clone, Copy)]
pub(super) struct ScratchItem<'a> {
    pub context: DrawContext<'a>,
    pub work: Work<'a>,
    pub destination: Destination,
    /// The pixels of the destination to write.
    pub target: PixelRect,
    /// The same area on the item's own grid. It may be larger than the window, and the rest is clear.
    pub source: PixelRect,
}

/// Items that share one scratch tile.
pub(super) struct ScratchTile<'a> {
    pub side: u32,
    pub items: Vec<ScratchItem<'a>>,
}

/// Packs items into the smallest scratch tile that holds them all. If none does, it fills the largest, and leaves
/// the rest in `waiting`.
pub(super) fn fill_scratch_tile<'a>(waiting: &mut Vec<ScratchItem<'a>>) -> ScratchTile<'a> {
    let side = SCRATCH_SIDES.into_iter().find(|side| all_fit(waiting, *side)).unwrap_or(MAX_SURFACE_SIDE);
    let mut packer = SquarePacker::new(side);
    let mut items = Vec::new();
    for mut item in std::mem::take(waiting) {
        match packer.place(item.context.window.size()) {
            Some(origin) => {
                item.context.scratch_origin = origin;
                items.push(item);
            }
            None => waiting.push(item),
        }
    }
    ScratchTile { side, items }
}

fn all_fit(items: &[ScratchItem<'_>], side: u32) -> bool {
    let mut packer = SquarePacker::new(side);
    for item in items {
        if packer.place(item.context.window.size()).is_none() {
            return false;
        }
    }
    true
}

/// Places rectangles in a square, and never frees one.
struct SquarePacker(SimpleAtlasAllocator);

impl SquarePacker {
    fn new(side: u32) -> Self {
        Self(SimpleAtlasAllocator::new(size2(side as i32, side as i32)))
    }

    /// Gives the top left of the room that it finds.
    fn place(&mut self, size: UVec2) -> Option<IVec2> {
        let room = self.0.allocate(size2(size.x as i32, size.y as i32))?;
        Some(IVec2::new(room.min.x, room.min.y))
    }
}
