//! The budgets of the bake, and its counters.

use bevy::prelude::*;
use spritekiln::Quality;

/// The budgets of the bake. Insert it as a resource, or change it at any time.
///
/// ```
/// let mut settings = bevy_spritekiln::BakeSettings::default();
/// settings.memory_budget = 64 << 20;
/// bevy::app::App::new().insert_resource(settings);
/// ```
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct BakeSettings {
    /// The bytes of all the images together; 256 MiB by default. Past it, those that have been out of view for longest are
    /// freed. What is in view may take half, and past that its largest images are baked softer.
    pub memory_budget: u64,
    /// A frame takes no further image once it has taken this many bytes; 8 MiB by default.
    pub upload_budget: u64,
    /// The most pixels on a side of an image; 4096 by default. Art that is larger on screen is baked softer.
    pub max_side: u32,
    /// The samples for each pixel, in bakes from now on.
    pub quality: Quality,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self { memory_budget: 256 << 20, upload_budget: 8 << 20, max_side: 4096, quality: Quality::default() }
    }
}

/// The counters of the bake, as a resource.
///
/// ```
/// # use bevy::prelude::*;
/// fn is_ready(stats: Res<bevy_spritekiln::BakeStats>) -> bool {
///     stats.is_ready
/// }
/// ```
#[derive(Resource, Clone, Debug, Default)]
#[non_exhaustive]
pub struct BakeStats {
    /// Whether no [`VectorImage`](crate::VectorImage) is waiting for its file or for a bake. Use it to end a loading screen.
    /// Those that are hidden or out of view are baked while half of the budget is free, but not a node with no size.
    pub is_ready: bool,
    /// Whether it is ready and no zoom is moving, so that each image is final. Use it to take a screenshot.
    pub is_settled: bool,
    /// The bytes of the images that are baked or ordered.
    pub resident_bytes: u64,
    /// The bytes of the images that Bevy was given in this frame.
    pub uploaded_bytes: u64,
    /// How many images in view have a lower scale than they should, for a limit of [`BakeSettings`].
    pub softened: usize,
}
