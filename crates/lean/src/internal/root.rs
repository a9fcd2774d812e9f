//! The items at the root of both facades.

pub use spritekiln_animate::{PartId, Pose, Puppet, Puppets};
#[cfg(feature = "default-font")]
pub use spritekiln_app::Overlay;
#[cfg(feature = "hot-reload")]
pub use spritekiln_app::Reloader;
pub use spritekiln_core::{
    Art, Asset, AtlasGroup, BlendMode, Borders, Camera, Cap, Clip, ClipEvent, ClipFrame, ClipPlayer, Color,
    ColorMap, Draw, DrawList, Drawing, Emitter, EmitterShape, Error, FillRule, Gradient, Group, HitShape,
    Join, Library, Paint, Particle, Path, Playback, Quality, Rect, Result, RetainedId, RetainedLayer,
    Sampling, Spread, Sprite, SpriteId, Stroke, Text, Warning,
};
pub use spritekiln_core::{
    Bloom, ColorGrading, DrawnPath, GroupStyle, Light, Mesh, Occluders, PostProcess, Rope, Shape, Vertex,
    Vignette,
};
pub use spritekiln_core::{Cluster, ClusterPose};
pub use spritekiln_files::{Files, Folder, limits};
#[cfg(feature = "ldtk")]
pub use spritekiln_import::ldtk;
#[cfg(feature = "lottie")]
pub use spritekiln_import::lottie;
#[cfg(feature = "sheet")]
pub use spritekiln_import::sheet;
#[cfg(feature = "svg")]
pub use spritekiln_import::svg;
#[cfg(feature = "swf")]
pub use spritekiln_import::swf;
#[cfg(feature = "tiled")]
pub use spritekiln_import::tiled;
#[cfg(not(target_family = "wasm"))]
pub use spritekiln_render::Headless;
pub use spritekiln_render::{
    Alpha, AtlasRegion, AtlasSize, BakeOptions, BakeReport, Batch, Effect, FrameStats, OverBudget, Renderer,
    Target,
};
#[cfg(feature = "text")]
pub use spritekiln_text::{
    Align, EditKey, Font, FontAxis, Icon, KeyOutcome, Keymap, Keystroke, Markup, RichText, Span, TextField,
    TextStyle,
};
pub use spritekiln_world::{Actor, ActorId, Backdrop, CameraRig, Collider, World};
