//! What a game holds in Spritekiln: the library of art, clips, sprites, draw lists and cameras, with no GPU.
//! It re-exports `spritekiln-vector`, so the crates above it need only this one.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_core::*;
//! let mut library = Library::new();
//! let disc = Group::new().fill(Path::circle([0.0, 0.0], 20.0), Color::WHITE);
//! let coin = library.insert("coin", Drawing::new(disc)?)?;
//! assert_eq!(library.sprite("coin")?, coin);
//! # Ok::<(), Error>(())
//! ```

mod camera;
mod clip;
mod compose;
mod draw;
mod generation;
mod geometry;
mod library;
mod light;
mod particles;
mod retained;
mod text;

pub use camera::Camera;
pub use clip::playback::Playback;
pub use clip::player::{ClipEvent, ClipPlayer};
pub use clip::{Clip, ClipFrame};
pub use compose::grading::ColorGrading;
pub use compose::group::GroupStyle;
pub use compose::post_process::{Bloom, PostProcess, Vignette};
pub use draw::blend_mode::BlendMode;
pub use draw::list::{Draw, DrawList};
pub use draw::sprite::Sprite;
pub use geometry::mesh::{Mesh, Vertex};
pub use geometry::path::DrawnPath;
pub use geometry::rope::Rope;
pub use geometry::shape::Shape;
pub use library::art::Art;
pub use library::asset::Asset;
pub use library::borders::Borders;
pub use library::group::AtlasGroup;
pub use library::{Library, SpriteId};
pub use light::Light;
pub use light::occluders::Occluders;
pub use particles::emitter::Emitter;
pub use particles::motion::Particle;
pub use particles::style::EmitterShape;
pub use retained::layer::{RetainedId, RetainedLayer};
pub use spritekiln_vector::{
    Cap, Color, ColorMap, Drawing, Error, FillRule, Gradient, Group, HitShape, Join, Paint, Path, Quality,
    Rect, Result, Sampling, Spread, Stroke, Warning,
};
pub use text::Text;
pub use text::cluster::{Cluster, ClusterPose};

/// What Spritekiln's other crates need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use spritekiln_vector::internal::*;

    pub use crate::camera::CameraExt;
    pub use crate::clip::ClipExt;
    pub use crate::clip::numbered::NumberedClip;
    pub use crate::clip::playhead::{Phases, Playhead, Ticks};
    pub use crate::clip::sprite_art::SpriteArt;
    pub use crate::compose::group::{GroupStyleExt, ListedGroup, OpenGroup};
    pub use crate::compose::mask::{ListedMask, OpenMask};
    pub use crate::compose::nesting::{MAX_NESTING, Nesting};
    pub use crate::compose::post_process::{PostProcessExt, PostStep};
    pub use crate::draw::applied_effect::{AppliedEffect, AsEffect, EffectInputs};
    pub use crate::draw::detail::{Composite, Detail};
    pub use crate::draw::effect_source::{EffectId, EffectSource};
    pub use crate::draw::figure::{Figure, FigureList, FigureMemory, FigurePart};
    pub use crate::draw::list_ext::DrawListExt;
    pub use crate::draw::map_chunk::CachedMapChunk;
    pub use crate::draw::placement::Placement;
    pub use crate::draw::sin_cos::heading;
    pub use crate::draw::sort::{Sorter, sort_key};
    pub use crate::draw::sprite::{Shown, solid_placement};
    pub use crate::draw::style::{SpriteKind, SpriteStyle};
    pub use crate::draw::tasks::{SPRITES_PER_TASK, run_tasks};
    pub use crate::draw::tint::multiply_tints;
    pub use crate::generation::GenerationalId;
    pub use crate::geometry::mesh::{MeshData, MeshExt};
    pub use crate::geometry::path::{DrawnPathExt, PathContent};
    pub use crate::geometry::shape::ShapeParameters;
    pub use crate::library::art::ArtExt;
    pub use crate::library::asset::{AssetExt, AssetFields, PartBaking};
    pub use crate::library::files::has_free_names;
    pub use crate::library::puppets::{ArtPuppet, LibraryExt, LibraryPuppet};
    pub use crate::library::snapshot::{LibrarySnapshot, LoadedSprite, SpriteChange};
    pub use crate::library::sprite_id::SpriteIdExt;
    pub use crate::light::LightSource;
    pub use crate::light::occluders::{OccluderEdge, OccludersExt};
    pub use crate::particles::births::{BLOCK_BIRTHS, Birth, Births, EmitterSnapshot, EmitterState};
    pub use crate::particles::style::{Curve, MAX_KEYS, ParticleStyle};
    pub use crate::retained::blocks::{BLOCK_SPRITES, Block, Blocks, LayerSnapshot};
    pub use crate::retained::sprite::{Content, Retain, RetainedSprite};
    pub use crate::text::TextExt;
    pub use crate::text::cluster::ClusterExt;
    pub use crate::text::layout::{
        ClusterBox, Glyph, GlyphArt, GlyphRole, GlyphShape, LineBox, NamedRun, TextLayout,
    };
    pub use crate::text::shown::{ShownGlyph, ShownGlyphs};
}
