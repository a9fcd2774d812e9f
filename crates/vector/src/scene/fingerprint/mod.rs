//! Tells which drawings bake to the same texels, wherever on a sheet they were drawn.
//!
//! Fingerprints are stored in files, so any change to what is hashed, or to its order, makes those files stale.
//! `tests/fingerprint` pins the values. Only arithmetic that IEEE 754 defines exactly is used here.
//!
//! The bounds are hashed too, and tiny-skia calls the platform's `acos`, `cos` and `powf` to find the sharp turns
//! of a stroked cubic. The grid hides a difference in their last bit, unless a bound lies just between two steps.

mod digest;
mod grid;
mod lighting;
mod primitives;
mod styles;
mod tree;

pub(crate) use self::digest::{Digest, fingerprint};
