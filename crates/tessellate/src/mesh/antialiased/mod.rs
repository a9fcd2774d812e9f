//! Paths to triangles that a shader gives smooth edges, for a pass with no stencil buffer and one sample.
//!
//! The triangles reach a little past the true edge, and their [coordinates](MeshVertex::coordinates) tell the shader
//! where that edge is. `fill` takes any area, and paints each point once. `stroke` is several times quicker, but its
//! triangles can overlap, so it is used only where they do not, or where that cannot show.

mod boundary;
mod corner;
mod fill;
mod fringe;
mod overlap;
mod runs;
mod stroke;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};
use spritekiln_vector::internal::Outline;
use spritekiln_vector::{Color, Rect};
use tiny_skia_path::{Path, PathVerb};

use self::fill::Filler;
use self::stroke::Stroker;

/// A path with more segments and dashes than this is not drawn.
const MAX_PATH_SEGMENTS: u64 = 1 << 18;
/// Curves and joins stray by no more than this many pixels.
const TOLERANCE: f32 = 0.04;
/// A stroke that is no wider than this, in pixels, has no inside for an overlap to show in.
const MAX_HAIRLINE: f32 = 1.05;
/// The stroker works at one scale, so it takes no transform that stretches one axis more than this many times.
const MAX_STROKER_STRETCH: f32 = 4.0;

/// A corner of a triangle that is drawn in a frame. Its twin is in `pixel_space/mesh.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MeshVertex {
    /// In the space that its parameters take to pixels.
    pub position: Vec2,
    /// A mesh has its uv here. In a path, the edge is where these are 1 long. Where x is not above 0, it is where
    /// either of them is 1 long, which makes a square corner.
    pub coordinates: Vec2,
    /// An RGBA8 colour, with red in the lowest byte.
    pub color: u32,
    /// Where the parameters of its mesh start in the batch's data table.
    pub parameters: u32,
}

/// The triangles of any number of paths and meshes.
#[derive(Clone, Debug, Default)]
pub struct Triangles {
    /// The corners.
    pub vertices: Vec<MeshVertex>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
}

/// The colour of a vertex with this opacity.
fn white(opacity: f32) -> u32 {
    u32::from_le_bytes(Color::WHITE.with_alpha(opacity).to_array())
}

/// Adds the triangles of one path.
struct Output<'a> {
    triangles: &'a mut Triangles,
    color: u32,
    parameters: u32,
}

impl Output<'_> {
    #[inline]
    fn next_index(&self) -> u32 {
        self.triangles.vertices.len() as u32
    }

    #[inline]
    fn add_vertex(&mut self, position: Vec2, coordinates: Vec2) -> u32 {
        let index = self.next_index();
        let vertex = MeshVertex { position, coordinates, color: self.color, parameters: self.parameters };
        self.triangles.vertices.push(vertex);
        index
    }

    #[inline]
    fn add_triangle(&mut self, corners: [u32; 3]) {
        self.triangles.indices.extend_from_slice(&corners);
    }
}

/// How a path is seen.
#[derive(Clone, Copy, Debug)]
pub struct PathView {
    /// From the path to the space of the triangles. A unit of that is to be drawn as a pixel, or a little larger.
    pub transform: Affine2,
    /// The part of that space that can show, with a margin of a few units. It is at most 16,384 across.
    pub window: Rect,
    /// Whether painting a point twice is the same as painting it once.
    pub is_opaque: bool,
}

/// A path would take too long to tessellate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooComplex;

/// Tessellates paths. It keeps its memory from one to the next.
#[derive(Default)]
pub struct PathTessellator {
    filler: Filler,
    stroker: Stroker,
}

impl std::fmt::Debug for PathTessellator {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("PathTessellator").finish_non_exhaustive()
    }
}

impl PathTessellator {
    /// Adds the triangles of an outline, whose vertices all have these [`parameters`](MeshVertex::parameters).
    ///
    /// # Errors
    /// It has too many segments, or too many that lie side by side or cross. Nothing is added.
    pub fn tessellate(
        &mut self,
        outline: &Outline,
        view: &PathView,
        parameters: u32,
        triangles: &mut Triangles,
    ) -> Result<(), TooComplex> {
        if outline.segments() > MAX_PATH_SEGMENTS {
            return Err(TooComplex);
        }
        let mut output = Output { triangles, color: white(1.0), parameters };
        let [least_scale, greatest_scale] = scale_range(view.transform);
        let style = match outline {
            Outline::Stroke(_, style) if greatest_scale <= least_scale * MAX_STROKER_STRETCH => style,
            _ => return self.filler.fill(outline, view, &mut output),
        };
        let is_hairline = style.pen().width * least_scale <= MAX_HAIRLINE;
        // The ends and the sides of a wide curve would follow its flattened middle too coarsely.
        let is_wide_curve = !is_hairline && has_curves(outline.path());
        if is_wide_curve && self.filler.fill(outline, view, &mut output).is_ok() {
            return Ok(());
        }

        // The stroker works at the least scale, so that its margins are wide enough once they are stretched.
        let stretch = Affine2::from_mat2(view.transform.matrix2 / least_scale);
        let translation = stretch.inverse().transform_point2(view.transform.translation);
        let even = Affine2::from_scale_angle_translation(Vec2::splat(least_scale), 0.0, translation);
        let even_view =
            PathView { transform: even, window: view.window.transformed(stretch.inverse()), ..*view };
        let pen = self.stroker.prepare(outline, style, &even_view);
        let may_show_overlap =
            !is_hairline && !is_wide_curve && !view.is_opaque && self.stroker.may_overlap(&pen);
        if may_show_overlap && self.filler.fill(outline, view, &mut output).is_ok() {
            return Ok(());
        }
        let first = output.triangles.vertices.len();
        self.stroker.add_to(&pen, &mut output);
        if stretch != Affine2::IDENTITY {
            for vertex in &mut triangles.vertices[first..] {
                vertex.position = stretch.transform_point2(vertex.position);
            }
        }
        Ok(())
    }
}

/// A move or a line has one point, a curve has more, and a close has none.
fn has_curves(path: &Path) -> bool {
    path.points().len() > path.verbs().iter().filter(|verb| **verb != PathVerb::Close).count()
}

/// The least and the most that a transform lengthens a line: its singular values.
fn scale_range(transform: Affine2) -> [f32; 2] {
    let [a, b, c, d] = transform.matrix2.to_cols_array();
    let turning = (a + d).hypot(b - c) / 2.0;
    let mirroring = (a - d).hypot(b + c) / 2.0;
    [(turning - mirroring).abs(), turning + mirroring]
}
