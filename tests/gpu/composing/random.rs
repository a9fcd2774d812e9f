//! Random lists of all that can be composed.

use std::time::Duration;

use spritekiln::Error;

use super::*;

struct Painter {
    random: fastrand::Rng,
    ship: SpriteId,
    /// How often a number is a bad or an extreme one.
    wildness: f32,
}

impl Painter {
    fn number(&mut self, most: f32) -> f32 {
        let wild = [f32::NAN, f32::INFINITY, f32::MAX, -1e30, 1e18, 1e9, 1e5, 1e-9, 1e-30, 0.0, -3.0];
        if self.random.f32() < self.wildness {
            wild[self.random.usize(..wild.len())]
        } else {
            self.random.f32() * most
        }
    }

    fn point(&mut self) -> Vec2 {
        vec2(self.number(64.0), self.number(64.0))
    }

    fn points(&mut self) -> [Vec2; 4] {
        [(); 4].map(|()| self.point())
    }

    /// One sprite of any kind, in a list of its own making.
    fn sprite(&mut self, list: &mut DrawList) {
        let transform = spritekiln::glam::Affine2::from_scale_angle_translation(
            Vec2::splat(0.5) + self.point() / 64.0,
            self.number(0.5),
            self.point() / 4.0,
        );
        let tint = Color::rgba(
            self.random.u8(..),
            self.random.u8(..),
            self.random.u8(..),
            self.random.u8(200..) | 1,
        );
        let layer = self.random.i32(0..2);
        macro_rules! push {
            ($art:expr) => {
                list.push(Sprite::new($art).transformed(transform).tinted(tint).layer(layer))
            };
        }
        let points = self.points();
        match self.random.u8(..7) {
            0 => push!(self.ship),
            1 => push!(
                Shape::arc(self.number(40.0), self.number(30.0), self.number(6.0), self.number(7.0))
                    .softened(self.number(4.0))
            ),
            2 => {
                let pen = Stroke::new(self.number(9.0))
                    .join(Join::Round)
                    .dashed(&[9.0 + self.number(9.0)], self.number(9.0));
                push!(&DrawnPath::polyline(points, pen))
            }
            3 => push!(&DrawnPath::fill(
                Path::new().move_to(points[0]).cubic_to(points[1], points[2], points[3])
            )),
            4 => push!(
                &Mesh::rope(points, Rope::new(self.number(20.0)).tapered_to(self.number(20.0)))
                    .with_art(self.ship)
            ),
            5 => push!(
                &Mesh::new(
                    [0, 1, 2].map(|index| Vertex::new(points[index]).with_uv(self.point() / 32.0)),
                    [0, 1, 2]
                )
                .with_art(self.ship)
            ),
            _ => {
                let walls = Occluders::from_iter([HitShape::Polygon(points.to_vec())]);
                push!(
                    Light::cone(self.number(90.0), self.number(7.0))
                        .shadowed_by(&walls)
                        .source_radius(self.number(3.0))
                )
            }
        }
    }

    fn fill(&mut self, list: &mut DrawList, depth: u32) {
        for _ in 0..self.random.usize(1..4) {
            match self.random.u8(if depth == 0 { 6..7 } else { 0..8 }) {
                0 | 1 => {
                    let mask = AnySprite(Self { random: self.random.fork(), ..*self });
                    list.masked_outside(mask, |list| self.fill(list, depth - 1));
                }
                2 => list.grouped(&GroupStyle::new().opacity(0.5 + self.number(0.5)), |list| {
                    self.fill(list, depth - 1)
                }),
                3 => {
                    let style = GroupStyle::new().post_processed(&PostProcess::new().blur(self.number(7.0)));
                    list.grouped(&style, |list| self.fill(list, depth - 1));
                }
                4 => list.y_sorted(|list| self.fill(list, depth - 1)),
                5 => list.scissored(Rect::new(self.point() / 4.0, self.point() + 20.0), |list| {
                    self.fill(list, depth - 1)
                }),
                _ => self.sprite(list),
            }
        }
    }
}

struct AnySprite(Painter);

impl spritekiln::Draw for AnySprite {
    fn draw(mut self, list: &mut DrawList) {
        self.0.sprite(list);
    }
}

fn random_list(ship: SpriteId, seed: u64, wildness: f32) -> DrawList {
    let mut list = DrawList::new();
    Painter { random: fastrand::Rng::with_seed(seed), ship, wildness }.fill(&mut list, 3);
    list
}

#[test]
fn a_picture_does_not_depend_on_the_lists_before_it() {
    let library = space();
    let lists = Vec::from_iter((0..25).map(|seed| random_list(library.sprite("ship").unwrap(), seed, 0.0)));
    for mut gpu in gpus() {
        gpu.headless.renderer().keep_baked(&library, 1.0, Duration::ZERO).unwrap();
        let mut draw = |list: &DrawList| gpu.headless.render(list, &camera(), BLUE).unwrap();
        let forwards = Vec::from_iter(lists.iter().map(&mut draw));
        assert!(
            forwards.iter().filter(|image| image.pixels().any(|pixel| pixel.0 != BLUE.to_array())).count()
                > 20
        );
        for (seed, (list, expected)) in lists.iter().zip(&forwards).enumerate().rev() {
            assert_alike(&format!("composed-{seed}"), expected, &draw(list), Tolerance::within(1));
        }
    }
}

#[test]
fn wild_numbers_raise_no_error_and_spoil_no_other_sprite() {
    let library = space();
    let cameras = [
        camera(),
        camera().zoomed(1e6).rotated(1.0),
        camera().zoomed(1e-6),
        camera().looking_at([f32::NAN, 0.0]),
    ];
    for mut gpu in gpus() {
        gpu.headless.renderer().keep_baked(&library, 1.0, Duration::ZERO).unwrap();
        let hud = DrawList::from_iter([rect([0, 0], [4, 4], RED)]);
        for seed in 0..120 {
            let list = random_list(library.sprite("ship").unwrap(), seed, 0.08);
            let through = cameras[(seed as usize % 8).saturating_sub(4)];
            let image = gpu.headless.render_views(&[(&list, through), (&hud, camera())], BLUE).unwrap();
            assert_eq!(color_at(&image, 1, 1), RED, "seed {seed}");
        }
    }
}

#[test]
fn a_lost_device_is_reported_and_the_same_list_draws_on_a_new_one() {
    let library = space();
    let list = random_list(library.sprite("ship").unwrap(), 3, 0.0);
    for (mut gpu, spare) in gpus().zip(gpus()) {
        gpu.headless.bake(&library, 1.0).unwrap();
        let expected = gpu.headless.render(&list, &camera(), BLUE).unwrap();
        assert!(gpu.headless.stats().passes > 0);
        gpu.device.destroy();
        let renderer = gpu.headless.renderer();
        let mut batch = renderer.create_batch();
        assert!(matches!(renderer.prepare(&mut batch, &list, &camera()), Err(Error::DeviceLost)));
        renderer.restore(&spare.device, &spare.queue, &library).unwrap();
        assert_alike("restored", &expected, &gpu.headless.render(&list, &camera(), BLUE).unwrap(), EXACT);
    }
}
