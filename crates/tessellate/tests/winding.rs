//! Meshes against the winding numbers of their polygons, whichever way they are filled.

use glam::{Affine2, DVec2, IVec2, UVec2, Vec2};
use spritekiln_tessellate::{Mesh, StencilRule, Tile};
use spritekiln_vector::internal::PixelRect;
use spritekiln_vector::*;

const SEEDS: u64 = 1500;

fn winding(contour: &[DVec2], point: DVec2) -> i32 {
    let edges = contour.iter().zip(contour.iter().cycle().skip(1));
    let crossing = edges.filter(|(from, to)| (from.y <= point.y) != (to.y <= point.y));
    let on_the_right =
        crossing.filter(|(from, to)| ((*to - *from).perp_dot(point - *from) > 0.0) == (to.y > from.y));
    on_the_right.map(|(from, to)| if to.y > from.y { 1 } else { -1 }).sum()
}

fn distance(contour: &[DVec2], point: DVec2) -> f64 {
    let edges = contour.iter().zip(contour.iter().cycle().skip(1));
    let to_edge = |(from, to): (&DVec2, &DVec2)| {
        let along = (point - *from).dot(*to - *from) / from.distance_squared(*to).max(1e-12);
        point.distance(from.lerp(*to, along.clamp(0.0, 1.0)))
    };
    edges.map(to_edge).fold(f64::MAX, f64::min)
}

/// How often a GPU would paint the point.
fn times_painted(mesh: &Mesh, point: DVec2) -> usize {
    let windings = |indices: &[u32]| -> Vec<i32> {
        let corners =
            |triangle: &[u32]| [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].as_dvec2());
        indices
            .chunks(3)
            .map(|triangle| winding(&corners(triangle), point))
            .filter(|turns| *turns != 0)
            .collect()
    };
    let Some(draw) = mesh.draws.first() else { return 0 };
    let covered = windings(&mesh.indices[draw.indices.clone()]).len();
    let Some(stencil) = &draw.stencil else { return covered };
    let marks = windings(&mesh.indices[stencil.indices.clone()]);
    let is_selected = match stencil.rule {
        StencilRule::NonZero => marks.iter().sum::<i32>() != 0,
        StencilRule::EvenOdd => marks.len() % 2 == 1,
        StencilRule::Union => !marks.is_empty(),
    };
    assert!(covered > 0 || !is_selected, "the cover leaves a mark in the stencil buffer");
    usize::from(is_selected)
}

/// Corners on a coarse grid give shared points, overlapping edges and crossings at corners.
#[test]
fn degenerate_polygons_are_painted_once_where_they_wind_and_nowhere_else() {
    let mut stencilled = 0;
    for seed in 0..SEEDS {
        let mut random = fastrand::Rng::with_seed(seed);
        let cells = [3, 6, 40][random.usize(..3)];
        let jitter = [0.0, 0.0, 0.01][random.usize(..3)];
        let most_corners = [6, 12, 40][random.usize(..3)];
        let mut contours: Vec<Vec<Vec2>> = vec![Vec::new(); random.usize(1..4)];
        for contour in &mut contours {
            for _ in 0..random.usize(3..=most_corners) {
                let mut coordinate =
                    || random.u32(..=cells) as f32 / cells as f32 * 48.0 - 4.0 + random.f32() * jitter;
                contour.push(Vec2::new(coordinate(), coordinate()));
            }
        }
        let rule = if random.bool() { FillRule::NonZero } else { FillRule::EvenOdd };
        let add = |path: Path, contour: &Vec<Vec2>| {
            contour[1..].iter().copied().fold(path.move_to(contour[0]), Path::line_to)
        };
        let path = contours.iter().fold(Path::new(), add).fill_rule(rule);
        let drawing = Drawing::new(Group::new().fill(path, Color::BLACK.with_alpha(0.5))).unwrap();
        let window = PixelRect::new(IVec2::ZERO, UVec2::splat(40));
        let tile = Tile { drawing, transform: Affine2::IDENTITY, window, quality: Quality::Fast };
        let plans = tile.plan(&mut Default::default()).unwrap();
        stencilled += u64::from(plans[0].mesh.uses_stencil());

        let contours: Vec<Vec<DVec2>> =
            contours.iter().map(|contour| contour.iter().map(|point| point.as_dvec2()).collect()).collect();
        for _ in 0..20 {
            let point = DVec2::new(random.f64(), random.f64()) * 40.0;
            if contours.iter().any(|contour| distance(contour, point) < 0.02) {
                continue;
            }
            let turns: i32 = contours.iter().map(|contour| winding(contour, point)).sum();
            let is_inside = if rule == FillRule::NonZero { turns != 0 } else { turns % 2 != 0 };
            assert_eq!(
                times_painted(&plans[0].mesh, point),
                usize::from(is_inside),
                "seed {seed} at {point}"
            );
        }
    }
    assert!((SEEDS / 10..SEEDS * 9 / 10).contains(&stencilled), "{stencilled}");
}
