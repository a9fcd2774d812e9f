//! Rectangles, paths and the other shapes of the plane.

pub mod aabb;
pub mod hit_shape;
pub mod path;
pub mod pixel_rect;
pub mod rect;
pub mod stroke;
pub mod transform;
