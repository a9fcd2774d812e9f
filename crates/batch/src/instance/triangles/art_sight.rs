//! Works out how large a mesh shows its art, and which part of it, so that the atlas can bake just that.

use glam::{Affine2, Mat2, Vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::{MeshData, invert, touch};

/// A mesh counts as even if no triangle stretches the art by this share more than the mean.
const EVEN_TOLERANCE: f32 = 0.01;
/// One triangle can ask for at most this many times the mean size, so that a sliver does not set the scale.
const MAX_OVER_MEAN: f32 = 2.0;
/// The size of a warped mesh goes up to a step of this ladder, so that it seldom changes as the mesh moves.
const STEPS_PER_OCTAVE: f32 = 2.0;

/// What a view sees of a mesh's art.
pub(super) struct ArtSight {
    /// The pixels that the art's whole width and height would take.
    pub size: Vec2,
    /// The part in sight, from 0 to 1.
    pub uv: Rect,
}

impl ArtSight {
    pub fn of(mesh: &MeshData, to_pixels: Affine2, viewport: Rect) -> Self {
        let mut seen = Rect::EMPTY;
        let mut largest = Vec2::ZERO;
        let mut weighted_sum = Vec2::ZERO;
        let mut total_area = 0.0;
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| mesh.vertices[index as usize]);
            let pixels = corners.map(|corner| to_pixels.transform_point2(corner.position));
            let around = Rect::around(pixels);
            if !touch(around, viewport) {
                continue;
            }
            let uvs = corners.map(|corner| corner.uv);
            let from_pixels = invert(spanned_by(pixels)).map(|to_unit| spanned_by(uvs) * to_unit);
            let in_view = from_pixels.map(|to_uv| around.intersection(viewport).transformed(to_uv));
            let all = Rect::around(uvs);
            let part =
                in_view.map_or(all, |part| Rect { min: part.min.max(all.min), max: part.max.min(all.max) });
            seen = Rect { min: seen.min.min(part.min), max: seen.max.max(part.max) };

            let Some(from_uv) = from_pixels.and_then(invert) else { continue };
            let size = Vec2::new(from_uv.x_axis.length(), from_uv.y_axis.length());
            let area = spanned_by(pixels).matrix2.determinant().abs();
            largest = largest.max(size);
            weighted_sum += size * area;
            total_area += area;
        }
        let mean = weighted_sum / total_area;
        let size = if !mean.is_finite() {
            // The uv has no area, so the mesh shows one line or one point of the art.
            Rect::around(mesh.vertices.iter().map(|vertex| to_pixels.transform_point2(vertex.position)))
                .size()
                .min(viewport.size())
        } else if largest.cmple(mean * (1.0 + EVEN_TOLERANCE)).all() {
            mean
        } else {
            largest
                .min(mean * MAX_OVER_MEAN)
                .map(|side| ((side.log2() * STEPS_PER_OCTAVE).ceil() / STEPS_PER_OCTAVE).exp2())
        };
        Self { size: size.max(Vec2::ONE), uv: within_one_period(seen) }
    }
}

/// The transform that takes the origin and the two unit vectors to the corners of a triangle.
fn spanned_by([first, second, third]: [Vec2; 3]) -> Affine2 {
    Affine2::from_mat2_translation(Mat2::from_cols(second - first, third - first), first)
}

/// The part of some art that repeats, which an area of uv shows.
fn within_one_period(area: Rect) -> Rect {
    let Rect { min, max } = area.translated(-area.min.floor());
    let is_within = max.cmple(Vec2::ONE);
    Rect { min: Vec2::select(is_within, min, Vec2::ZERO), max: Vec2::select(is_within, max, Vec2::ONE) }
}
