use std::f32::consts::FRAC_PI_2;

use spritekiln::map::{MapObject, ObjectShape};

use super::*;

const LAMP: Vec2 = vec2(8.0, 32.0);
const RADIUS: f32 = 200.0;

fn centre_of(x: u32, y: u32) -> Vec2 {
    vec2(x as f32 + 0.5, y as f32 + 0.5)
}

fn falloff(point: Vec2, lamp: Vec2, radius: f32) -> f32 {
    (1.0 - point.distance_squared(lamp) / (radius * radius)).max(0.0).powi(2)
}

/// A white floor in the dark, under one light.
fn lit_floor(gpu: &mut Gpu, camera: Camera, light: Sprite<Light>) -> RgbaImage {
    render_through(gpu, camera, Color::WHITE, |list| list.lit(Color::BLACK, 0, |list| list.push(light)))
}

/// Whether the line from a lamp to a point has passed through a shape and out again, found by walking along it.
fn is_in_shadow(shapes: &[HitShape], lamp: Vec2, point: Vec2) -> bool {
    let steps = (lamp.distance(point) * 8.0) as u32 + 1;
    let is_inside =
        |shape: &HitShape, step: u32| shape.contains(lamp.lerp(point, step as f32 / steps as f32));
    shapes.iter().any(|shape| (0..steps).any(|step| is_inside(shape, step) && !is_inside(shape, step + 1)))
}

#[test]
fn lights_add_to_the_ambient_colour_and_multiply_what_is_under_their_layer() {
    let floor = Color::hex(0xffffcc);
    let expected = picture_of(|x, y| {
        let red = 0.2 + 1.5 * falloff(centre_of(x, y), vec2(20.0, 32.0), 24.0);
        let blue = 0.4 + 0.6 * falloff(centre_of(x, y), vec2(40.0, 32.0), 16.0);
        let level = |share: f32, of: f32| (share.min(1.0) * of).round() as u8;
        if y < 4 { GREEN } else { Color::rgb(level(red, 255.0), 0, level(blue, 204.0)) }
    });
    for mut gpu in gpus() {
        let image = render(&mut gpu, floor, |list| {
            list.push(rect([0, 0], [64, 4], GREEN).layer(6));
            list.lit(Color::hex(0x330066), 5, |list| {
                list.push(Sprite::new(Light::point(24.0).intensity(1.5)).at([20.0, 32.0]).tinted(RED));
                list.push(
                    Sprite::new(Light::point(8.0)).at([40.0, 32.0]).scaled(2.0).tinted(BLUE.with_alpha(0.6)),
                );
            });
        });
        assert_alike("lights", &expected, &image, Tolerance::within(1));
    }
}

#[test]
fn a_cone_shines_only_within_its_angle() {
    let lamp = vec2(32.0, 4.0);
    for mut gpu in gpus() {
        let image = lit_floor(
            &mut gpu,
            camera(),
            Sprite::new(Light::cone(RADIUS, 1.0).feathered(0.1)).at(lamp).rotated(FRAC_PI_2),
        );
        for (x, y, pixel) in image.enumerate_pixels().filter(|(_, y, _)| *y > 20) {
            let angle = (centre_of(x, y) - lamp).angle_to(Vec2::Y).abs();
            let full = grey(falloff(centre_of(x, y), lamp, RADIUS)).to_array()[0];
            assert!(
                (angle > 0.36 || pixel[0].abs_diff(full) <= 1) && (angle < 0.54 || pixel[0] == 0),
                "{x}, {y}"
            );
        }
    }
}

#[test]
fn a_wall_casts_exactly_its_shadow() {
    // One side of the shadow runs along the pixels, and the other through their corners.
    let wall = Occluders::from_iter([HitShape::Polygon(vec![
        vec2(20.0, 32.0),
        vec2(24.0, 32.0),
        vec2(24.0, 48.0),
        vec2(20.0, 44.0),
    ])]);
    let expected = picture_of(|x, y| {
        let shadow = match (y as i32 - 32).cmp(&(x as i32 - 8)) {
            _ if x < 24 || y < 32 => 0.0,
            std::cmp::Ordering::Less => 1.0,
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Greater => 0.0,
        };
        grey(falloff(centre_of(x, y), LAMP, RADIUS) * (1.0 - shadow))
    });
    for mut gpu in gpus() {
        let image =
            lit_floor(&mut gpu, camera(), Sprite::new(Light::point(RADIUS).shadowed_by(&wall)).at(LAMP));
        assert_alike("shadow", &expected, &image, Tolerance::within(1));
    }
}

#[test]
fn the_shadows_of_random_shapes_agree_with_rays_through_any_camera() {
    let mut gpus = Vec::from_iter(gpus());
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut point = || vec2(random.f32(), random.f32()) * 64.0;
        let lamp = point();
        let notch = [[0.0, 0.0], [12.0, 0.0], [12.0, 12.0], [8.0, 12.0], [8.0, 4.0], [0.0, 5.0]];
        let corner = point();
        let shapes = [
            HitShape::Rect(Rect::centered(point(), [9.0, 5.0])),
            HitShape::Circle { center: point(), radius: 5.0 },
            HitShape::Polygon(notch.iter().rev().map(|offset| corner + Vec2::from(*offset)).collect()),
            HitShape::Rect(Rect::centered(point(), [3.0, 30.0])),
        ];
        let camera = camera().rotated(seed as f32).zoomed(1.0 + seed as f32 / 9.0);
        // A pixel is judged if its neighbours are like it. A shadow starts as a sliver, on the edge of its shape.
        let place_of = |index: u32| {
            let point = camera.pixel_to_world(centre_of(index % SIDE, index / SIDE));
            (is_in_shadow(&shapes, lamp, point), shapes.each_ref().map(|shape| shape.contains(point)))
        };
        let places = Vec::from_iter((0..SIDE * SIDE).map(place_of));
        let occluders = Occluders::from_iter(shapes);
        for gpu in &mut gpus {
            let image =
                lit_floor(gpu, camera, Sprite::new(Light::point(RADIUS).shadowed_by(&occluders)).at(lamp));
            let mut judged = 0;
            let mut wrong = Vec::new();
            for (x, y) in (1..SIDE - 1).flat_map(|y| (1..SIDE - 1).map(move |x| (x, y))) {
                let place = places[(y * SIDE + x) as usize];
                if (0..9).all(|cell| places[((y + cell / 3 - 1) * SIDE + x + cell % 3 - 1) as usize] == place)
                {
                    let light = if place.0 {
                        0.0
                    } else {
                        falloff(camera.pixel_to_world(centre_of(x, y)), lamp, RADIUS)
                    };
                    if image[(x, y)][0].abs_diff(grey(light).to_array()[0]) > 2 {
                        wrong.push((x, y));
                    }
                    judged += 1;
                }
            }
            // The rays can also miss the tip of a lit corner.
            assert!(judged > 2500 && wrong.len() <= 2, "seed {seed}: {wrong:?}");
        }
    }
}

#[test]
fn a_larger_lamp_casts_a_penumbra_that_widens_with_distance() {
    let wall = Occluders::from_iter([Rect::new([15.0, 32.0], [1.0, 200.0])]);
    for mut gpu in gpus() {
        let image = lit_floor(
            &mut gpu,
            camera(),
            Sprite::new(Light::point(1e5).shadowed_by(&wall).source_radius(2.0)).at(LAMP),
        );
        for (x, y) in [32, 48, 63].into_iter().flat_map(|x| (8..56).map(move |y| (x, y))) {
            // By similar triangles, from a lamp 4 wide that is 8 before the corner.
            let penumbra = 4.0 * (centre_of(x, y).x - 16.0) / 8.0;
            let light = grey(0.5 - (centre_of(x, y).y - 32.0) / penumbra).to_array()[0];
            assert!(image[(x, y)][0].abs_diff(light) <= 1, "{x}, {y}: {:?} {light}", image[(x, y)]);
        }
    }
}

#[test]
fn a_maps_walls_cast_shadows_as_one_shape_and_all_lights_share_a_draw_call() {
    let (library, id) = library_of(square(8.0, RED));
    let mut map = TileMap::new(Layout::orthogonal([8.0, 8.0]));
    let solid = map.add_tile(Tile::new(&library, id));
    let mut post = Tile::new(&library, id);
    post.shapes.push(MapObject::default());
    post.shapes[0].shape = ObjectShape::Area(HitShape::Circle { center: vec2(4.0, 4.0), radius: 2.0 });
    let post = map.add_tile(post);
    let layer = map.add_layer(MapLayer::new("walls"));
    for cell in [[3, 3], [4, 3], [3, 4], [4, 4]] {
        map.set(layer, cell, solid);
    }
    map.set(layer, [2, 0], post);
    let of_map = map.occluders(layer, camera().visible_area());
    let same = Occluders::from_iter([
        HitShape::Rect(Rect::new([24.0, 24.0], [16.0, 16.0])),
        HitShape::Circle { center: vec2(20.0, 4.0), radius: 2.0 },
    ]);
    for mut gpu in gpus() {
        let mut lit_by = |occluders: &Occluders| {
            let lamps = [LAMP, vec2(2.0, 60.0), vec2(4.0, 9.0)];
            let lights = lamps.map(|lamp| {
                Sprite::new(Light::point(90.0).shadowed_by(occluders)).at(lamp).tinted(grey(0.3))
            });
            render(&mut gpu, Color::WHITE, |list| list.lit(Color::BLACK, 0, |list| list.extend(lights)))
        };
        let image = lit_by(&of_map);
        assert_alike("map-shadows", &lit_by(&same), &image, Tolerance::within(1));
        assert!(image[(38, 32)][0] > 100 && image[(42, 32)][0] == 0);
        // The ambient colour, the lights, and their picture.
        assert_eq!(gpu.headless.stats().draw_calls, 3);
    }
}

#[test]
fn bad_lights_and_occluders_are_counted() {
    let broken = Occluders::from_iter([
        HitShape::Circle { center: LAMP, radius: f32::NAN },
        HitShape::Polygon(Vec::new()),
    ]);
    let bad = [
        Light::point(f32::NAN),
        Light::point(-1.0),
        Light::cone(9.0, f32::INFINITY),
        Light::point(9.0).source_radius(-1.0),
    ];
    let crowd = Occluders::from_iter(
        (0..600).map(|index| Rect::new([20.0 + index as f32 * 0.05, 32.0], [0.03, 0.1])),
    );
    for mut gpu in gpus() {
        let image =
            gpu.draw(bad.clone().map(|light| Sprite::new(light).at(LAMP)), camera(), Color::TRANSPARENT);
        assert_eq!((coverage(&image), gpu.headless.stats().invalid), (0.0, bad.len()));
        let image =
            lit_floor(&mut gpu, camera(), Sprite::new(Light::point(1e5).shadowed_by(&broken)).at(LAMP));
        assert_eq!((color_at(&image, 60, 60), gpu.headless.stats().invalid), (Color::WHITE, 1));
        lit_floor(&mut gpu, camera(), Sprite::new(Light::point(RADIUS).shadowed_by(&crowd)).at(LAMP));
        assert_eq!(gpu.headless.stats().overflow, 1);
    }
}
