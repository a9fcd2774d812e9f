//! The edges that cast shadows.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;

use crate::HitShape;
use crate::internal::HitShapeExt;

/// Corners count as the same if they round to the same one of this many steps to a design unit.
const STEPS_PER_UNIT: f32 = 64.0;

/// Shapes of the world that cast shadows from a [`Light`](crate::Light), such as actors' hit shapes and a map's walls.
///
/// A shadow starts at the far side of a shape, so the shape itself is lit. Shapes that share a whole side, as tiles do,
/// count as one, so a wall is lit through all its thickness. A light inside a shape lights only that shape. Cloning the set is cheap.
///
/// ```
/// # use spritekiln_core::*;
/// let walls = Occluders::from_iter([Rect::new([40.0, 0.0], [10.0, 80.0])]);
/// let lamp = Light::point(200.0).shadowed_by(&walls);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Occluders(Arc<EdgeSet>);

/// One side of a shape. The shape lies on its right, with y pointing down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OccluderEdge {
    /// Where it starts.
    pub start: Vec2,
    /// Where it ends.
    pub end: Vec2,
}

type EdgeKey = [[i64; 2]; 2];

impl OccluderEdge {
    fn key(self) -> EdgeKey {
        [self.start, self.end]
            .map(|point| (point * STEPS_PER_UNIT).round().to_array().map(|step| step as i64))
    }
}

#[derive(Clone, Debug, Default)]
struct EdgeSet {
    edges: Vec<OccluderEdge>,
    indices: HashMap<EdgeKey, usize>,
    invalid_shapes: usize,
}

impl EdgeSet {
    /// Adds an edge, unless it runs back along another. The two then lie inside a larger shape, and both go.
    fn add(&mut self, edge: OccluderEdge) {
        let [start, end] = edge.key();
        if start == end || self.indices.contains_key(&[start, end]) {
            return;
        }
        let Some(opposite) = self.indices.remove(&[end, start]) else {
            self.indices.insert([start, end], self.edges.len());
            self.edges.push(edge);
            return;
        };
        self.edges.swap_remove(opposite);
        if let Some(moved) = self.edges.get(opposite) {
            self.indices.insert(moved.key(), opposite);
        }
    }
}

impl Occluders {
    /// A set with no shape.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a shape, or a [`Rect`](crate::Rect). One that is not finite casts no shadow, and each light that it was
    /// given to counts it as invalid.
    pub fn push(&mut self, shape: impl Into<HitShape>) {
        let shape = shape.into();
        let corners = shape.corners();
        let set = Arc::make_mut(&mut self.0);
        if !corners.iter().all(|corner| corner.is_finite()) {
            set.invalid_shapes += 1;
            return;
        }
        let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
        let doubled_area: f32 =
            sides().map(|(start, end)| (start - corners[0]).perp_dot(end - corners[0])).sum();
        for (&one, &other) in sides() {
            let (start, end) = if doubled_area >= 0.0 { (one, other) } else { (other, one) };
            set.add(OccluderEdge { start, end });
        }
    }
}

impl<S: Into<HitShape>> Extend<S> for Occluders {
    fn extend<I: IntoIterator<Item = S>>(&mut self, shapes: I) {
        for shape in shapes {
            self.push(shape);
        }
    }
}

impl<S: Into<HitShape>> FromIterator<S> for Occluders {
    fn from_iter<I: IntoIterator<Item = S>>(shapes: I) -> Self {
        let mut occluders = Self::new();
        occluders.extend(shapes);
        occluders
    }
}

/// Two sets are equal if one is an unedited clone of the other.
impl PartialEq for Occluders {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Reaches the edges behind [`Occluders`].
pub trait OccludersExt {
    /// The sides of its shapes, but for those that two of them share.
    fn edges(&self) -> &[OccluderEdge];

    /// How many shapes were left out.
    fn invalid_shapes(&self) -> usize;
}

#[doc(hidden)]
impl OccludersExt for Occluders {
    fn edges(&self) -> &[OccluderEdge] {
        &self.0.edges
    }

    fn invalid_shapes(&self) -> usize {
        self.0.invalid_shapes
    }
}
