//! Areas to triangles.
//!
//! A path is flattened to a polygon and cut to the tile, and `mesher` takes the cheapest way to fill it: `convex`,
//! or else lyon in `triangulate`, or the stencil buffer where lyon would be slow. A long stroke is not outlined at
//! all, but put together from the pieces that `stroke` makes. All of that is for the bake, and `antialiased` is for
//! the paths that are drawn in a frame.

pub mod antialiased;
mod convex;
mod flatten;
pub mod mesher;
mod polygon;
mod steps;
mod stroke;
mod triangulate;

use std::ops::Range;

use glam::Vec2;
use spritekiln_vector::Color;

use crate::{FixedBlend, Shading};

/// Triangles in the pixels of a surface, measured from its top left. None leaves the surface.
#[derive(Debug, Default)]
pub struct Mesh {
    /// Corner positions.
    pub vertices: Vec<Vec2>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
    /// Bottom first.
    pub draws: Vec<MeshDraw>,
    /// About how many pixels the triangles cover, counting each time that one is covered.
    pub fill: u64,
}

/// Some triangles of a mesh, and their colour. They overlap each other only where that cannot show.
#[derive(Debug)]
pub struct MeshDraw {
    /// Its part of [`Mesh::vertices`].
    pub vertices: Range<usize>,
    /// The part of [`Mesh::indices`] that is painted.
    pub indices: Range<usize>,
    /// If there is one, only the samples that it selects are painted, and each of them once.
    pub stencil: Option<Stencil>,
    /// For shadings other than solid, only alpha counts.
    pub color: Color,
    /// Where the colour comes from.
    pub shading: Shading,
    /// How it meets what is under it.
    pub blend: FixedBlend,
}

/// Triangles that are drawn to the stencil buffer, to select the samples of a draw.
#[derive(Debug)]
pub struct Stencil {
    /// Its part of [`Mesh::indices`].
    pub indices: Range<usize>,
    /// Which samples they select.
    pub rule: StencilRule,
}

/// Which samples some triangles select.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StencilRule {
    /// Those that the clockwise ones cover more or less often than the others do. The count wraps at 256.
    NonZero,
    /// Those that are covered an odd number of times.
    EvenOdd,
    /// Those that are covered at all.
    Union,
}

/// The lengths that a mesh had at some time.
#[derive(Clone, Copy)]
struct MeshEnd {
    vertex: usize,
    index: usize,
}

impl Mesh {
    /// Whether any draw needs a stencil buffer.
    pub fn uses_stencil(&self) -> bool {
        self.draws.iter().any(|draw| draw.stencil.is_some())
    }

    fn end(&self) -> MeshEnd {
        MeshEnd { vertex: self.vertices.len(), index: self.indices.len() }
    }

    fn truncate(&mut self, end: MeshEnd) {
        self.vertices.truncate(end.vertex);
        self.indices.truncate(end.index);
    }

    /// Adds triangles that wind round each point as often as the contour does. For a convex contour they are a
    /// triangulation.
    fn add_contour(&mut self, corners: &[Vec2], origin: Vec2) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|corner| *corner + origin));
        convex::triangulate(corners.len(), |triangle| {
            self.indices.extend(triangle.map(|corner| first + corner as u32));
        });
    }

    /// The sum of the areas of the triangles that were added after `start`.
    fn area_since(&self, start: MeshEnd) -> f32 {
        let mut doubled = 0.0;
        for triangle in self.indices[start.index..].as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| self.vertices[index as usize]);
            doubled += f64::from((b - a).perp_dot(c - a).abs());
        }
        doubled as f32 / 2.0
    }
}
