//! Meshes against areas known from geometry.

use std::f32::consts::PI;

use glam::{Affine2, IVec2, Vec2};
use spritekiln_tessellate::{Plan, Tile, supersampling};
use spritekiln_vector::internal::PixelRect;
use spritekiln_vector::*;

fn plans(group: Group, scale: f32, window: Option<PixelRect>) -> Vec<Plan> {
    let drawing = Drawing::new(group).unwrap();
    let transform = Affine2::from_scale(Vec2::splat(scale));
    let window = window.unwrap_or(PixelRect::covering(drawing.bounds().transformed(transform)));
    Tile { drawing, transform, window, quality: Quality::Standard }.plan(&mut Default::default()).unwrap()
}

/// In atlas pixels. Overlapping triangles count twice, so they show up as too much area.
fn area_of(plans: &[Plan]) -> f32 {
    let mut doubled = 0.0;
    for Plan { mesh, window, supersampling, .. } in plans {
        let inside = Rect::new([0.0, 0.0], window.scaled(*supersampling).size().as_vec2());
        assert!(!mesh.uses_stencil());
        assert!(mesh.vertices.iter().all(|vertex| inside.contains(*vertex)));
        for triangle in mesh.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].as_dvec2());
            doubled += (b - a).perp_dot(c - a).abs();
        }
    }
    doubled as f32 / 2.0 / supersampling(Quality::Standard).pow(2) as f32
}

#[track_caller]
fn assert_area(group: Group, scale: f32, expected: f32) {
    let area = area_of(&plans(group, scale, None)) / (scale * scale);
    assert!((area / expected - 1.0).abs() < 0.002, "{area} is not {expected} at scale {scale}");
}

fn filled(path: Path) -> Group {
    Group::new().fill(path, Color::BLACK)
}

fn stroked(path: Path, stroke: Stroke) -> Group {
    Group::new().stroke(path, stroke, Color::BLACK)
}

fn line() -> Path {
    Path::new().move_to([0.0, 0.0]).line_to([100.0, 0.0])
}

#[test]
fn a_disc_keeps_its_area_at_any_scale() {
    for scale in [0.25, 1.0, 1.37, 9.0, 60.0] {
        assert_area(filled(Path::circle([3.0, -7.0], 20.0)), scale, PI * 400.0);
    }
}

#[test]
fn the_fill_rule_decides_the_hole() {
    let inner = [[10.0, 10.0], [30.0, 10.0], [30.0, 30.0], [10.0, 30.0]];
    let outer = Path::rect(Rect::new([0.0, 0.0], [40.0, 40.0])).move_to(inner[0]);
    let both = inner.into_iter().fold(outer, Path::line_to).close();
    assert_area(filled(both.clone()), 1.0, 1600.0);
    assert_area(filled(both.fill_rule(FillRule::EvenOdd)), 1.0, 1200.0);
}

#[test]
fn a_pentagram_is_not_taken_for_convex() {
    let points = (0..5).map(|index| Vec2::from_angle(index as f32 * 0.8 * PI) * 50.0);
    let inner_radius = 50.0 * (0.4 * PI).cos() / (0.2 * PI).cos();
    assert_area(filled(Path::polygon(points)), 1.0, 5.0 * 50.0 * inner_radius * (0.2 * PI).sin());
}

#[test]
fn caps_and_dashes_have_their_areas() {
    assert_area(stroked(line(), Stroke::new(10.0)), 1.0, 1000.0);
    assert_area(stroked(line(), Stroke::new(10.0).cap(Cap::Square)), 1.0, 1100.0);
    assert_area(stroked(line(), Stroke::new(10.0).cap(Cap::Round)), 1.0, 1000.0 + PI * 25.0);
    assert_area(stroked(line(), Stroke::new(10.0).dashed(&[15.0, 5.0], 0.0)), 1.0, 750.0);
    assert_area(stroked(line(), Stroke::new(10.0).dashed(&[30.0], 20.0)), 1.0, 400.0);
}

#[test]
fn joins_have_their_areas() {
    let square = || Path::rect(Rect::new([0.0, 0.0], [40.0, 40.0]));
    assert_area(stroked(square(), Stroke::new(10.0)), 1.0, 1600.0);
    assert_area(stroked(square(), Stroke::new(10.0).join(Join::Bevel)), 1.0, 1550.0);
    assert_area(stroked(square(), Stroke::new(10.0).miter_limit(0.5)), 1.0, 1550.0);
    assert_area(stroked(square(), Stroke::new(10.0).join(Join::Round)), 1.0, 1500.0 + PI * 25.0);
}

#[test]
fn random_star_polygons_match_the_shoelace_formula_whole_and_in_tiles() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = random.usize(3..40);
        let points: Vec<Vec2> = (0..count)
            .map(|index| {
                Vec2::from_angle(index as f32 * 2.0 * PI / count as f32) * (20.0 + random.f32() * 60.0)
            })
            .collect();
        let expected =
            (0..count).map(|index| points[index].perp_dot(points[(index + 1) % count])).sum::<f32>() / 2.0;
        let group = filled(Path::polygon(points));
        assert_area(group.clone(), 1.0, expected);
        let all = PixelRect { min: IVec2::splat(-80), max: IVec2::splat(80) };
        let tiled: f32 =
            all.tiles(random.u32(20..70)).map(|tile| area_of(&plans(group.clone(), 1.0, Some(tile)))).sum();
        assert!((tiled / expected - 1.0).abs() < 0.001, "seed {seed}");
    }
}

#[test]
fn a_vast_shape_costs_only_what_is_in_the_window() {
    let window = PixelRect { min: IVec2::splat(-50), max: IVec2::splat(50) };
    let plans = plans(filled(Path::circle([0.0, 1e6], 1e6)), 1.0, Some(window));
    assert!((area_of(&plans) - 5000.0).abs() < 10.0);
    assert!(plans[0].meshes().map(|mesh| mesh.vertices.len()).sum::<usize>() < 100);
}

#[test]
fn layers_are_as_small_as_their_content_and_share_a_stage() {
    let dot = |index: usize| {
        let center = Vec2::new((index % 40) as f32, (index / 40) as f32) * 10.0;
        filled(Path::circle(center, 3.0)).fill(Path::circle(center, 2.0), Color::WHITE).opacity(0.5)
    };
    let plans = plans((0..1000).map(dot).fold(Group::new(), Group::group), 1.0, None);
    let mut surfaces = plans.iter().flat_map(|plan| &plan.surfaces);
    // A dot on a cut between two tiles is in both.
    assert!((1000..1400).contains(&surfaces.clone().count()));
    assert!(surfaces.all(|surface| surface.window.area() <= 14 * 14 && surface.stage == 1));
}

fn triangle_count(group: Group, scale: f32) -> usize {
    plans(group, scale, None).iter().map(|plan| plan.mesh.indices.len() / 3).sum()
}

#[test]
fn triangles_follow_the_segments_and_not_the_crossings() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [30, 300, 3000] {
        let tangle = Path::polygon((0..count).map(|_| Vec2::from_angle(random.f32() * 2.0 * PI) * 100.0));
        assert!(triangle_count(filled(tangle.clone()), 1.0) <= count + 2);
        let stroke = Group::new().stroke(tangle, Stroke::new(2.0), Color::BLACK.with_alpha(0.5));
        assert!(triangle_count(stroke, 1.0) <= 9 * count);
    }
}

#[test]
fn detail_far_under_a_pixel_is_dropped() {
    let mut random = fastrand::Rng::with_seed(2);
    let along = |number: usize| {
        Vec2::from_angle(number as f32 / 100_000.0 * 2.0 * PI) * (200.0 + random.f32() * 0.02)
    };
    let coast = Path::polygon((0..100_000).map(along));
    assert!(triangle_count(stroked(coast.clone(), Stroke::new(5.0)), 0.03) < 6000);
    assert!(triangle_count(filled(coast), 0.03) < 10_000);
}

#[test]
fn the_pieces_of_a_long_stroke_have_its_area_and_that_of_their_overlaps() {
    let dashed = Stroke::new(10.0).dashed(&[12.0, 12.0], 0.0);
    let long_line = || Path::new().move_to([0.0, 0.0]).line_to([1440.0, 1920.0]);
    let window = PixelRect::new(IVec2::splat(-16), [512, 512].into());
    // Each of a dash's two caps reaches 3/32 of a pixel into it, and a pixel of the mesh is 2 units.
    let overlaps = 2.0 * 10.0 * 3.0 / 32.0 * 2.0;
    for (cap, cap_area) in
        [(Cap::Butt, 0.0), (Cap::Square, 100.0 + overlaps), (Cap::Round, PI * 25.0 + overlaps)]
    {
        let plans = plans(stroked(long_line(), dashed.clone().cap(cap)), 0.25, Some(window));
        let area = area_of(&plans) * 16.0 / 100.0;
        assert!((area / (120.0 + cap_area) - 1.0).abs() < 0.01, "{cap:?}: {area}");
    }
}
