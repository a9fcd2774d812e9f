//! A Lottie animation once it is read, and the drawing of its frames.

mod animation;
mod contour;
mod draw;
mod effects;
mod frame;
mod image;
mod layer;
mod mask;
mod numbers;
mod property;
mod shapes;
mod text;
mod transform;

pub use self::animation::{Animation, ROOT_COMPOSITION};
pub use self::contour::{Contour, KAPPA, Vertex, arc_length_accuracy, direction_at, segment_size};
pub use self::draw::{Moment, lineage};
pub use self::effects::{
    Blur, COLOR_OVERLAY, DEVIATION_PER_BLURRINESS, DROP_SHADOW, DropShadow, Effect, Effects, GRADIENT_LINEAR,
    GRADIENT_OVERLAY, GRADIENT_RADIAL, GRADIENT_REFLECTED, Halo, INNER_GLOW, INNER_SHADOW, LayerStyle,
    OUTER_GLOW, Overlay, Placement, Ramp, StylePaint, paint_rect, paint_region, rgba,
};
pub use self::frame::{Frame, Subject};
pub use self::image::{Image, filled_rectangle};
pub use self::layer::{Content, Layer, Precomposition, TrackMatte};
pub use self::mask::{Mask, MaskMode, apply_masks};
pub use self::numbers::{
    MAX_NUMBER, NUMBERS_PER_VERTEX, PERCENT, clamp_number, to_color, unit_channels, vector,
};
pub use self::property::{
    Easing, Keyframe, Loop, LoopKind, LoopSide, MAX_COMPUTED_LEN, MAX_EASED_DIMENSIONS, Property,
    SpatialTangents, Track,
};
pub use self::shapes::{
    DEFAULT_MITER_LIMIT, Distortion, Gradient, GradientStops, GraphicElement, Group, Highlight, ListAddress,
    MAX_STOPS, MergeMode, Modifier, OffsetPath, Paint, PolyStar, Repeater, Ring, Selection, Shape, ShapeKind,
    ShapeList, StrokeProperties, Style, TrimPath, ZigZag, draw_elements, draw_selection, last_repeater,
    outline_of,
};
pub use self::text::{
    Animator, Attribute, Baseline, Document, EM, Grouping, Layout, Line, Look, PlacedLetter, RangeShape,
    Selector, Text, TextPath, Unit, UnitCounts,
};
pub use self::transform::{SplitPosition, Tilt, Transform, skewing, to_affine2, to_vec2};
