//! Paths that are tessellated for the frame that draws them.

use std::sync::Arc;

use glam::Vec2;

use crate::internal::{Composite, NodeError, Outline, Shown};
use crate::{Draw, DrawList, Path, Rect, Sprite, SpriteId, Stroke};

/// A filled or a stroked path that is drawn as triangles with smooth edges, and is never baked. It is white, so that
/// a tint gives it any colour.
///
/// Make one in each frame for what changes. One that you keep is tessellated again only when its size on the screen
/// changes by about a fifth, or its stretch does. Cloning it is cheap. A path with a number that is not finite, a negative width or bad
/// dashes draws nothing, and is counted as invalid.
///
/// ```
/// # use spritekiln_core::*;
/// # let mut list = DrawList::new();
/// let pen = Stroke::new(4.0).cap(Cap::Round).dashed(&[8.0, 8.0], 0.0);
/// let route = DrawnPath::polyline([[0.0, 0.0], [60.0, 10.0], [90.0, 70.0]], pen);
/// list.push(Sprite::new(&route).tinted(Color::hex(0x3f8efc)));
/// ```
#[derive(Clone, Debug)]
pub struct DrawnPath(Arc<PathContent>);

/// What a [`DrawnPath`] holds.
#[derive(Debug)]
pub enum PathContent {
    /// The area to paint.
    Outline(Outline),
    /// The path has nothing to draw.
    Empty,
    /// The path has a bad number.
    Invalid,
}

impl DrawnPath {
    /// The inside of a path, by its [fill rule](Path::fill_rule). An inner contour is a hole if it runs the other way
    /// round, or under the even-odd rule.
    pub fn fill(path: Path) -> Self {
        Self::of(Outline::of_fill(path))
    }

    /// A line along a path. A number is a plain stroke of that width.
    pub fn stroke(path: Path, stroke: impl Into<Stroke>) -> Self {
        Self::of(Outline::of_stroke(path, stroke.into()))
    }

    /// A line through some points. [`Path::polygon`] makes a closed one.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>, stroke: impl Into<Stroke>) -> Self {
        Self::stroke(Path::polyline(points), stroke)
    }

    fn of(outline: Result<Option<Outline>, NodeError>) -> Self {
        Self(Arc::new(match outline {
            Ok(Some(outline)) => PathContent::Outline(outline),
            Ok(None) => PathContent::Empty,
            Err(_) => PathContent::Invalid,
        }))
    }

    /// A box that holds all that it paints, perhaps with room to spare.
    pub fn bounds(&self) -> Rect {
        match &*self.0 {
            PathContent::Outline(outline) => outline.loose_bounds(),
            PathContent::Empty | PathContent::Invalid => Rect::EMPTY,
        }
    }
}

/// Two paths are equal if one is a clone of the other.
impl PartialEq for DrawnPath {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Reaches the outline behind a [`DrawnPath`].
pub trait DrawnPathExt {
    /// The pointer also tells paths apart, and whether the game has kept this one.
    fn content(&self) -> &Arc<PathContent>;
}

#[doc(hidden)]
impl DrawnPathExt for DrawnPath {
    fn content(&self) -> &Arc<PathContent> {
        &self.0
    }
}

impl Shown for &DrawnPath {}

impl Draw for Sprite<&DrawnPath> {
    fn draw(self, list: &mut DrawList) {
        list.push_composite(self.placement_of(SpriteId::NONE), Composite::Path((*self.art()).clone()), 1);
    }
}
