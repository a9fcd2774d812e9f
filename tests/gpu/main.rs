//! Everything that needs a GPU, in one binary so that it is linked once.
//!
//! On Linux each test runs on Vulkan, and on GL under WebGL2's limits.

mod allocations;
mod art;
mod atlases;
mod bad_sprites;
mod bake_costs;
mod baking;
mod batching;
mod bitmaps;
mod blending;
mod compare;
mod composing;
mod css;
mod custom_effects;
mod cut_images;
mod effects;
mod extremes;
mod games;
mod geometry;
mod gpu;
mod heavy_paths;
mod layer_blends;
mod ldtk;
mod lists;
mod lottie;
mod lottie_files;
mod maps;
mod offscreen;
mod packs;
mod panels;
mod puppets;
mod released_effects;
mod reloading;
mod residency;
mod retained;
mod scenes;
mod shadows;
mod swf;
mod targets;
mod text;
mod worlds;
