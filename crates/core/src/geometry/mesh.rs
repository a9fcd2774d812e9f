//! Triangles with colours and art.

use std::sync::Arc;

use glam::{UVec2, Vec2};

use crate::internal::{Composite, Shown};
use crate::{Color, Draw, DrawList, Rect, Sprite, SpriteId};

/// A corner of a [`Mesh`].
///
/// ```
/// # use spritekiln_core::*;
/// let tip = Vertex::new([0.0, -20.0]).with_color(Color::hex(0xffc83d));
/// let triangle = Mesh::new([tip, Vertex::new([-10.0, 0.0]), Vertex::new([10.0, 0.0])], [0, 1, 2]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// In design units, from the mesh's pivot.
    pub position: Vec2,
    /// The point of the mesh's art, from (0, 0) at the top left of the sprite's bounds to (1, 1). Past those the art
    /// repeats. It is no place in the atlas, so it holds across every bake.
    pub uv: Vec2,
    /// It multiplies the art, or is the colour of a mesh that has none.
    pub color: Color,
}

impl Vertex {
    /// A white corner that shows the top left of the art.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), uv: Vec2::ZERO, color: Color::WHITE }
    }

    /// Sets its point of the art.
    #[must_use]
    pub fn with_uv(self, uv: impl Into<Vec2>) -> Self {
        Self { uv: uv.into(), ..self }
    }

    /// Sets its colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// Triangles with colours, which can show a sprite. The sprite is baked for the size that the mesh gives it.
///
/// Cloning a mesh is cheap, and editing one does not change what is in a list already. A mesh with an index past its
/// vertices, or a number that is not finite, draws nothing and is counted as invalid.
///
/// ```
/// # use spritekiln_core::*;
/// # let (mut list, flag, seconds) = (DrawList::new(), Library::new().insert("a", Drawing::default())?, 0.0f32);
/// let mut cloth = Mesh::grid(Rect::new([0.0, 0.0], [90.0, 60.0]), [16, 4]).with_art(flag);
/// for vertex in cloth.vertices_mut() {
///     vertex.position.y += 6.0 * vertex.uv.x * (vertex.uv.x * 7.0 - seconds * 5.0).sin();
/// }
/// list.push(Sprite::new(&cloth).at([100.0, 40.0]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mesh(Arc<MeshData>);

/// What a [`Mesh`] holds.
#[derive(Clone, Debug, Default)]
pub struct MeshData {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
    /// The sprite that it shows.
    pub art: Option<SpriteId>,
    /// The vertices across and down a grid or a rope, which lie row by row. Only those have smooth edges.
    pub lattice: Option<UVec2>,
    /// Whether it was made from a bad index or number.
    pub is_invalid: bool,
}

impl Mesh {
    /// A grid has at most this many cells along each side.
    pub const MAX_GRID_CELLS: u32 = 512;

    /// Triangles, each of three indices among the vertices. Later ones cover earlier ones. Their edges are hard, so
    /// that meshes which share an edge have no seam.
    pub fn new(vertices: impl Into<Vec<Vertex>>, indices: impl Into<Vec<u32>>) -> Self {
        let vertices = vertices.into();
        let indices = indices.into();
        let has_bad_index = indices.iter().any(|&index| index as usize >= vertices.len());
        let is_invalid = has_bad_index || !indices.len().is_multiple_of(3);
        Self(Arc::new(MeshData { vertices, indices, is_invalid, ..MeshData::default() }))
    }

    /// An area that is cut into cells, across and down, with the art stretched over it. [Move its
    /// vertices](Self::vertices_mut) to make a flag or water. They lie row by row, and its outer edge is smooth.
    ///
    /// It is invalid with no cells, or more than [`MAX_GRID_CELLS`](Self::MAX_GRID_CELLS) along a side.
    pub fn grid(area: Rect, cells: impl Into<UVec2>) -> Self {
        let cells = cells.into();
        if cells.min_element() == 0 || cells.max_element() > Self::MAX_GRID_CELLS {
            return Self::invalid();
        }
        let mut vertices = Vec::with_capacity((cells + 1).element_product() as usize);
        for row in 0..=cells.y {
            for column in 0..=cells.x {
                let uv = UVec2::new(column, row).as_vec2() / cells.as_vec2();
                vertices.push(Vertex::new(area.min + area.size() * uv).with_uv(uv));
            }
        }
        Self::of_lattice(vertices, cells + 1)
    }

    pub(super) fn invalid() -> Self {
        Self(Arc::new(MeshData { is_invalid: true, ..MeshData::default() }))
    }

    /// Joins vertices that lie row by row. The cells go column by column, so a rope's end covers its start.
    pub(super) fn of_lattice(vertices: Vec<Vertex>, size: UVec2) -> Self {
        let mut indices = Vec::with_capacity((size - 1).element_product() as usize * 6);
        for column in 0..size.x - 1 {
            for row in 0..size.y - 1 {
                let top = row * size.x + column;
                let bottom = top + size.x;
                indices.extend([top, top + 1, bottom, bottom, top + 1, bottom + 1]);
            }
        }
        Self(Arc::new(MeshData { vertices, indices, lattice: Some(size), ..MeshData::default() }))
    }

    /// Makes it show a sprite.
    #[must_use]
    pub fn with_art(mut self, art: SpriteId) -> Self {
        Arc::make_mut(&mut self.0).art = Some(art);
        self
    }

    /// Its corners.
    pub fn vertices(&self) -> &[Vertex] {
        &self.0.vertices
    }

    /// Its corners, to move or to colour.
    pub fn vertices_mut(&mut self) -> &mut [Vertex] {
        &mut Arc::make_mut(&mut self.0).vertices
    }
}

/// Two meshes are equal if one is an unedited clone of the other.
impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Reaches the triangles behind a [`Mesh`].
pub trait MeshExt {
    /// All that it holds.
    fn data(&self) -> &MeshData;
}

#[doc(hidden)]
impl MeshExt for Mesh {
    fn data(&self) -> &MeshData {
        &self.0
    }
}

impl Shown for &Mesh {}

impl Draw for Sprite<&Mesh> {
    fn draw(self, list: &mut DrawList) {
        list.push_composite(self.placement_of(SpriteId::NONE), Composite::Mesh((*self.art()).clone()), 1);
    }
}
