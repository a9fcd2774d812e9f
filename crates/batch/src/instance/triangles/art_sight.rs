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
/// A mesh can magnify one part of its art and show all the rest too. Along each axis, what is in sight then gets no more
/// texels than this many diagonals of the view, each of this many pixels at least.
const MAX_DIAGONALS: f32 = 2.0;
const MIN_DIAGONAL: f32 = 1024.0;

/// What a view sees of a mesh's art.
pub(super) struct ArtSight {
    /// The pixels that the art's whole width and height would take.
    pub size: Vec2,
    /// The parts in sight, from 0 to 1. There are several where the art repeats, and the others are `None`.
    pub parts: [Option<Rect>; 4],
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
        let parts = within_one_period(seen);
        let texels = seen.size().min(Vec2::ONE) * size;
        let excess = texels / (viewport.size().length().max(MIN_DIAGONAL) * MAX_DIAGONALS);
        // A power of 2 keeps the size steady as the view moves.
        let shrink = excess.map(|excess| excess.max(1.0).log2().ceil().exp2());
        Self { size: (size / shrink).max(Vec2::ONE), parts }
    }
}

/// The transform that takes the origin and the two unit vectors to the corners of a triangle.
fn spanned_by([first, second, third]: [Vec2; 3]) -> Affine2 {
    Affine2::from_mat2_translation(Mat2::from_cols(second - first, third - first), first)
}

/// The parts of some art that repeats, which an area of uv shows.
fn within_one_period(area: Rect) -> [Option<Rect>; 4] {
    let period = Rect { min: Vec2::ZERO, max: Vec2::ONE };
    let Rect { min, max } = area.translated(-area.min.floor());
    let is_short = (max - min).cmplt(Vec2::ONE);
    let area =
        Rect { min: Vec2::select(is_short, min, period.min), max: Vec2::select(is_short, max, period.max) };
    period.corners().map(|shift| {
        let reaches = shift.cmpeq(Vec2::ZERO) | area.max.cmpgt(Vec2::ONE);
        reaches.all().then(|| Rect {
            min: (area.min - shift).max(period.min),
            max: (area.max - shift).min(period.max),
        })
    })
}
