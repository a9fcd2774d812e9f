//! A Flash movie once it is read, and the drawing of its frames.

mod color_transform;
mod filters;
mod frame;
mod movie;
mod player;
mod shapes;
mod styles;
mod text;
mod timeline;

pub use self::color_transform::ColorTransform;
pub use self::filters::{Filter, Glow, filtered_layer};
pub use self::frame::{Frame, Subject};
pub use self::movie::{Character, CharacterId, MAIN_TIMELINE, Movie};
pub use self::player::DrawContext;
pub use self::shapes::{
    Edge, EdgeStyles, MorphShape, Shape, StyledPath, draw_bitmap, draw_fill, fill_paths, line_paths,
    stroke_style, style_at, transformed_path, transformed_shape,
};
pub use self::styles::{FillStyle, Gradient, GradientKind, LineStyle, Matrix, TWIPS_PER_PIXEL};
pub use self::text::{PlacedGlyph, StaticText};
pub use self::timeline::{
    ALL_DEPTHS, BlendMode, Depth, DisplayObject, FrameLabel, Instance, Keyframe, Timeline, survives_loop,
};
