//! Decides what the atlas holds.
//!
//! After a whole bake, sprites show what that bake made. Once the atlas follows a library, they show what their views
//! need: `needs` reads each view's feedback, `scale` chooses the copy for each need, and `pressure` keeps the sum
//! within the pool. `resolve` shows the best pieces that are there, and `wants`, `lookahead` and `ahead` say what to
//! bake next. Glyphs and map chunks always go by need. The baking itself is the bake crate's.

mod ahead;
mod budget;
mod choice;
mod chunks;
mod follow;
mod lookahead;
mod mosaic;
mod needs;
pub mod orders;
mod pressure;
pub mod resolve;
pub mod scale;
mod showing;
mod urgent;
pub mod views;
pub mod wants;
pub mod warnings;
pub mod whole;

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use spritekiln_core::internal::LibrarySnapshot;
use spritekiln_core::{Quality, SpriteId};

use self::ahead::Ahead;
use self::chunks::ResidentChunk;
use self::pressure::Pressure;
use self::urgent::UrgentPixels;
use self::views::View;
use self::warnings::Failures;
use self::whole::WholeAtlas;
use crate::art::source::{ArtKey, SourceArt};
use crate::gpu::context::GpuContext;
use crate::packing::format::AtlasFormat;
use crate::pool::Pool;
use crate::pool::piece::AtlasRegion;
use crate::pool::shape::PoolShape;

/// A scale is at rest once it has lasted this long, so that dragging a window's edge costs one bake and not hundreds.
pub const REST_TIME: Duration = Duration::from_millis(200);

/// What a game has chosen about its atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Texels to a design unit, for what is baked before it is drawn.
    pub scale: f32,
    /// The quality of sprites whose groups choose none.
    pub quality: Quality,
    /// The pages' longest side and their mip levels.
    pub format: AtlasFormat,
    /// The most pages that the device allows.
    pub max_pages: u32,
    /// The most memory for the pages. With none, it follows the size of the surface.
    pub budget: Option<u64>,
}

impl Settings {
    /// The most that the device could hold, whatever the budget.
    pub fn device_bytes(&self) -> u64 {
        self.format.bytes(u64::from(self.format.page_side()).pow(2) * u64::from(self.max_pages))
    }
}

/// The atlas, and all that decides what it holds.
#[derive(Debug)]
pub struct Residency {
    /// The texels.
    pub pool: Pool,
    library: Arc<LibrarySnapshot>,
    settings: Settings,
    /// The last whole bake, unless the atlas has followed a library since.
    whole: Option<WholeAtlas>,
    /// Changes whenever every view must start its table again.
    epoch: u64,
    /// A view keeps its place for as long as its batch lives.
    views: Vec<Option<View>>,
    pressure: Pressure,
    ahead: Ahead,
    failures: Failures,
    chunks: Vec<ResidentChunk>,
    /// The art that is being baked in slices.
    in_slices: Vec<ArtKey>,
    /// The size of the largest surface that has been drawn on.
    largest_surface: UVec2,
    /// The memory that the last whole bake took. With no budget, the pool may stay that large.
    whole_bake_bytes: u64,
    now: Duration,
    frame: FrameState,
}

/// What starts afresh in each frame.
#[derive(Debug, Default)]
struct FrameState {
    has_views: bool,
    urgent_pixels: UrgentPixels,
    has_baked_slices: bool,
}

impl Residency {
    /// An atlas with nothing in it.
    pub fn new(gpu: &GpuContext, settings: Settings) -> Self {
        let mut residency = Self {
            pool: Pool::new(gpu, PoolShape::within(0, settings.format, settings.max_pages)),
            library: Arc::default(),
            settings,
            whole: Some(WholeAtlas::default()),
            epoch: 0,
            views: Vec::new(),
            pressure: Pressure::default(),
            ahead: Ahead::default(),
            failures: Failures::default(),
            chunks: Vec::new(),
            in_slices: Vec::new(),
            largest_surface: UVec2::ZERO,
            whole_bake_bytes: 0,
            now: Duration::ZERO,
            frame: FrameState::default(),
        };
        residency.apply_budget();
        residency
    }

    /// The library, as the atlas last saw it.
    pub fn library(&self) -> &Arc<LibrarySnapshot> {
        &self.library
    }

    /// Whether sprites are baked as views need them, and not only by whole bakes.
    pub fn is_following(&self) -> bool {
        self.whole.is_none()
    }

    /// Sets the clock that tells whether a scale is at rest.
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Ends the frame, if anything was prepared in it.
    pub fn next_frame(&mut self) {
        if self.frame.has_views {
            self.pool.frame += 1;
            self.frame = FrameState::default();
            self.release_idle_views();
            self.free_unwanted_chunks();
        }
    }

    /// Where a sprite is: in the whole bake, or else in the copy of it that was needed last.
    pub fn regions(&self, sprite: SpriteId) -> &[AtlasRegion] {
        let Some(art) = self.library.get(sprite).map(SourceArt::of_sprite) else { return &[] };
        match &self.whole {
            Some(whole) => whole.copy_of(&art).map_or(&[], |copy| &copy.regions),
            None => self.pool.latest_regions(art.key),
        }
    }
}
