//! What an artist's name makes of a layer or an instance.

/// Every role but `Art` is a marker, which is measured and not drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Art,
    Pivot,
    Hitbox,
    /// An attachment point.
    Point,
}
