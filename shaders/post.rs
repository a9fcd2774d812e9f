//! The effects that post-processing has built in. Each goes in a [picture](crate::sprite::SpriteShader::Picture) module.

/// A Gaussian blur along one axis.
pub const BLUR: &str = include_str!("post/blur.wgsl");
/// Keeps what is bright.
pub const THRESHOLD: &str = include_str!("post/threshold.wgsl");
/// Multiplies a picture.
pub const GAIN: &str = include_str!("post/gain.wgsl");
/// A colour matrix.
pub const GRADING: &str = include_str!("post/grading.wgsl");
/// A vignette.
pub const VIGNETTE: &str = include_str!("post/vignette.wgsl");
