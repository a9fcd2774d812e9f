//! Merges the plans of many tiles into one workload, with few render passes.
//!
//! Each surface is drawn once, on the scratch texture that later stages read it from. A finished tile is
//! box-filtered on to another, and copied from there into its page. So no pass ever has a page as its target.

mod arranging;
mod builder;
mod gradient;
#[cfg(test)]
mod layout_tests;
mod record_types;
pub mod records;
pub mod step;
pub mod textures;
pub mod vertex;

use std::collections::VecDeque;

use glam::UVec2;
use spritekiln_tessellate::Plan;

use self::arranging::admit_tiles;
use self::records::Records;
use self::step::Step;
use self::vertex::Vertex;
use crate::pacing::Pacing;

/// A tile's plan and its place in the atlas.
pub(crate) struct PlannedTile {
    pub plan: Plan,
    pub page: u32,
    /// Its top left in that page.
    pub page_origin: UVec2,
}

/// Data that is uploaded together, and the steps that draw from it. They may take several submissions.
#[derive(Default)]
pub(crate) struct Workload {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub records: Records,
    pub bitmap_pixels: Vec<u8>,
    pub steps: Vec<Step>,
}

impl Workload {
    /// Takes as many of the first tiles as can be drawn together.
    pub fn take_from(tiles: &mut VecDeque<PlannedTile>, mip_levels: u32, pacing: Pacing) -> Self {
        builder::build(&admit_tiles(tiles, pacing), mip_levels)
    }
}
