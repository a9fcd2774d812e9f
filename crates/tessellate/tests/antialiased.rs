//! The triangles of paths that are drawn in a frame, against plain geometry.

use glam::{Affine2, Vec2, vec2};
use spritekiln_tessellate::{PathTessellator, PathView, Tile, Triangles};
use spritekiln_vector::internal::{Outline, PixelRect};
use spritekiln_vector::{Cap, Color, Drawing, FillRule, Group, HitShape, Join, Path, Quality, Rect, Stroke};

fn triangles_of(outline: &Outline, is_opaque: bool) -> Vec<HitShape> {
    let view =
        PathView { transform: Affine2::IDENTITY, window: Rect::centered([0.0; 2], [400.0; 2]), is_opaque };
    let mut all = Triangles::default();
    PathTessellator::default().tessellate(outline, &view, 0, &mut all).unwrap();
    assert!(all.vertices.iter().all(|vertex| vertex.position.is_finite() && vertex.coordinates.is_finite()));
    let corners =
        |triangle: &[u32]| triangle.iter().map(|index| all.vertices[*index as usize].position).collect();
    all.indices.chunks(3).map(|triangle| HitShape::Polygon(corners(triangle))).collect()
}

fn distance_to_line(points: &[Vec2], point: Vec2) -> f32 {
    let to_segment = |pair: &[Vec2]| {
        let step = pair[1] - pair[0];
        let along = ((point - pair[0]).dot(step) / step.length_squared().max(1e-9)).clamp(0.0, 1.0);
        point.distance(pair[0] + step * along)
    };
    points.windows(2).map(to_segment).fold(f32::INFINITY, f32::min)
}

/// Some are on a coarse grid, so that points repeat and edges lie along each other.
fn random_points(random: &mut fastrand::Rng) -> Vec<Vec2> {
    let grid = [0.01, 0.01, 20.0][random.usize(..3)];
    let count = random.usize(3..14);
    (0..count).map(|_| (random_point(random) / grid).round() * grid).collect()
}

fn random_point(random: &mut fastrand::Rng) -> Vec2 {
    vec2(random.f32(), random.f32()) * 100.0 - 50.0
}

fn layers_at(triangles: &[HitShape], point: Vec2) -> usize {
    triangles.iter().filter(|triangle| triangle.contains(point)).count()
}

#[test]
fn a_fill_covers_its_inside_once_and_nothing_else() {
    for seed in 0..1000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut points = random_points(&mut random);
        let polygon = HitShape::Polygon(points.clone());
        let Some(outline) =
            Outline::of_fill(Path::polygon(points.clone()).fill_rule(FillRule::EvenOdd)).unwrap()
        else {
            continue;
        };
        let triangles = triangles_of(&outline, true);
        points.push(points[0]);
        for point in
            (0..60).map(|_| random_point(&mut random)).filter(|point| distance_to_line(&points, *point) > 1.5)
        {
            assert_eq!(
                layers_at(&triangles, point),
                usize::from(polygon.contains(point)),
                "seed {seed} at {point}"
            );
        }
    }
}

#[test]
fn a_round_stroke_covers_what_is_near_its_line_and_only_once_if_it_is_translucent() {
    for seed in 0..1000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let points = random_points(&mut random);
        let radius = 2.0 + random.f32() * 8.0;
        let pen = Stroke::new(2.0 * radius).join(Join::Round).cap(Cap::Round);
        let outline = Outline::of_stroke(Path::polyline(points.clone()), pen).unwrap().unwrap();
        let [opaque, translucent] = [true, false].map(|is_opaque| triangles_of(&outline, is_opaque));
        for point in (0..40).map(|_| random_point(&mut random)) {
            let gap = distance_to_line(&points, point) - radius;
            if gap < -1.5 {
                assert!(layers_at(&opaque, point) > 0, "seed {seed} at {point}");
            }
            if gap.abs() > 1.5 {
                assert_eq!(layers_at(&translucent, point), usize::from(gap < 0.0), "seed {seed} at {point}");
            }
        }
    }
}

#[test]
fn a_translucent_route_is_painted_once_whether_or_not_it_meets_itself() {
    let mut quick_routes = 0;
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let curl = random.f32() * 0.5;
        let mut heading = 0.0;
        let mut points = vec![Vec2::ZERO];
        for index in 0..20 {
            heading += curl + random.f32() - 0.6;
            points.push(points[index] + Vec2::from_angle(heading) * 7.0);
        }
        let outline = Outline::of_stroke(Path::polyline(points.clone()), Stroke::new(8.0)).unwrap().unwrap();
        let triangles = triangles_of(&outline, false);
        quick_routes += usize::from(triangles.len() == triangles_of(&outline, true).len());
        for point in points[1..20].iter().map(|point| point + random_point(&mut random) / 25.0) {
            assert_eq!(layers_at(&triangles, point), 1, "seed {seed} at {point}");
        }
    }
    assert!((100..290).contains(&quick_routes), "{quick_routes}");
}

#[test]
fn a_polygon_on_which_lyon_folds_a_triangle_is_covered_once_in_a_frame_and_in_a_bake() {
    let xs = [48.11, 13.62, 70.83, 23.95, 23.35, 94.85, 86.12, 42.77, 49.74, 31.09];
    let ys = [34.92, 98.54, 57.79, 49.18, 14.52, 37.95, 55.35, 79.45, 98.63, 91.0];
    let mut points = Vec::from_iter(xs.into_iter().zip(ys).map(Vec2::from));
    let polygon = HitShape::Polygon(points.clone());
    let path = Path::polygon(points.clone()).fill_rule(FillRule::EvenOdd);
    let triangles = triangles_of(&Outline::of_fill(path.clone()).unwrap().unwrap(), true);
    points.push(points[0]);
    let grid = (0..10_000).map(|index| vec2((index % 100) as f32 + 0.3, (index / 100) as f32 + 0.4));
    for point in grid.filter(|point| distance_to_line(&points, *point) > 1.5) {
        assert_eq!(layers_at(&triangles, point), usize::from(polygon.contains(point)), "{point}");
    }

    let drawing = Drawing::new(Group::new().fill(path, Color::BLACK)).unwrap();
    let window = PixelRect::covering(drawing.bounds());
    let tile = Tile { drawing, transform: Affine2::IDENTITY, window, quality: Quality::Fast };
    assert!(tile.plan(&mut Default::default()).unwrap()[0].mesh.uses_stencil());
}

#[test]
fn no_wide_triangle_of_a_translucent_mitred_stroke_lies_over_another() {
    // lyon's first sweep folds a triangle over in this one.
    let folded = [[10.0, -34.0], [17.0, -33.0], [3.0, -12.0], [12.0, 8.0], [2.0, 21.0], [22.0, 30.0]];
    for seed in 0..600 {
        let random = Path::polyline(random_points(&mut fastrand::Rng::with_seed(seed)));
        let path = if seed == 0 { Path::polyline(folded) } else { random };
        let outline = Outline::of_stroke(path, Stroke::new(4.0).cap(Cap::Round)).unwrap().unwrap();
        let triangles = triangles_of(&outline, false);
        for triangle in &triangles {
            let HitShape::Polygon(corners) = triangle else { unreachable!() };
            let middle = corners.iter().sum::<Vec2>() / 3.0;
            if distance_to_line(&[&corners[..], &corners[..1]].concat(), middle) > 1.0 {
                assert_eq!(layers_at(&triangles, middle), 1, "seed {seed} at {middle}");
            }
        }
    }
}
