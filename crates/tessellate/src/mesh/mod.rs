//! Areas to triangles.
//!
//! A path is flattened to a polygon and cut to the tile. The cheapest method that can then triangulates it:
//! `convex`, or `sweep` if it never crosses itself, or else `general`, which is lyon.

mod convex;
mod flatten;
mod general;
pub mod mesher;
mod monotone;
mod polygon;
mod sweep;

use std::ops::Range;

use glam::Vec2;
use spritekiln_vector::Color;

use crate::Shading;

/// Triangles in the pixels of a surface, measured from its top left. None leaves the surface.
#[derive(Debug, Default)]
pub struct Mesh {
    /// Corner positions.
    pub vertices: Vec<Vec2>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
    /// Bottom first.
    pub draws: Vec<MeshDraw>,
}

/// Some triangles of a mesh, and their colour. Unless that is opaque, they do not overlap each other.
#[derive(Debug)]
pub struct MeshDraw {
    /// Its part of [`Mesh::vertices`].
    pub vertices: Range<usize>,
    /// Its part of [`Mesh::indices`].
    pub indices: Range<usize>,
    /// For shadings other than solid, only alpha counts.
    pub color: Color,
    /// Where the colour comes from.
    pub shading: Shading,
}

impl Mesh {
    /// Returns the index of the first new vertex.
    fn add_vertices(&mut self, corners: &[Vec2], origin: Vec2) -> u32 {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.iter().map(|corner| *corner + origin));
        first
    }

    fn add_convex(&mut self, corners: &[Vec2], origin: Vec2) {
        let first = self.add_vertices(corners, origin);
        convex::triangulate(corners.len(), |triangle| {
            self.indices.extend(triangle.map(|corner| first + corner as u32));
        });
    }
}
