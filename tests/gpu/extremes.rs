//! Numbers and ids that a game's bug can produce. `docs/limits.md` says what each does.

use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;

use crate::gpu::{Gpu, backends, gpus};

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const ODD: [f32; 10] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e12, 1e-40, 0.0, -1.0, 3.0];

fn block() -> (Library, SpriteId) {
    let (mut library, square) = (Library::new(), Path::rect(Rect::centered([0.0; 2], [4.0; 2])));
    let block =
        library.insert("block", Drawing::new(Group::new().fill(square, Color::WHITE)).unwrap()).unwrap();
    (library, block)
}

fn camera() -> Camera {
    Camera::with_scale(1.0, [16, 16])
}

fn lit(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[0] > 0).count()
}

fn text(size: f32) -> Text {
    TextStyle::new(&Font::parse(notosans::BOLD_TTF).unwrap(), size).layout("A")
}

#[test]
fn a_sprite_with_a_number_that_is_not_finite_draws_nothing_and_spares_the_rest() {
    let ((library, block), letter) = (block(), text(9.0));
    let good = Sprite::new(block).at([8.0, 8.0]);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for bad in NOT_FINITE {
            let (near, area) = (good.at([3.0, 3.0]), Rect::new([1.0, 1.0], [bad, 3.0]));
            let mut list = DrawList::from_iter([
                near.at([bad, 3.0]),
                near.rotated(bad),
                near.scaled(bad),
                near.skewed([bad, 0.0]),
                good,
            ]);
            assert_eq!(lit(&gpu.headless.render(&list, &camera(), Color::BLACK).unwrap()), 16, "{bad}");
            list.extend([
                Sprite::rect(area),
                Sprite::panel(block, area),
                Sprite::tiled(block, area),
                Sprite::line([0.0; 2], [bad; 2], 1.0),
            ]);
            list.push(Sprite::new(&letter).scaled(bad));
            assert_eq!(lit(&gpu.headless.render(&list, &camera(), Color::BLACK).unwrap()), 16, "{bad}");
        }
    }
}

#[test]
fn no_numbers_in_sprites_cameras_or_worlds_raise_an_error() {
    let ((library, block), letter, mut random) = (block(), text(9.0), fastrand::Rng::with_seed(5));
    let clip = Clip::from_sprites([block, block], 10.0).unwrap();
    let mut odd = move || if random.u8(..3) == 0 { random.choice(ODD).unwrap() } else { random.f32() * 16.0 };
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for round in 0..400 {
            let policies = [Camera::fit, Camera::fill, Camera::expand, Camera::integer];
            let screen = policies[round % 4]([odd(), odd()], [16, 16]);
            let (area, mut list) = (Rect::new([odd(), odd()], [odd(), odd()]), DrawList::new());
            let view = [
                screen,
                screen.inset(area),
                screen.zoomed(odd()).rotated(odd()),
                Camera::with_scale(odd(), [16, 16]),
            ][round / 4 % 4];
            let view = CameraRig::new([odd(), odd()]).smoothed(odd()).within(area).follow(
                [odd(), odd()],
                odd(),
                &view,
            );

            let sprites = [
                Sprite::new(block),
                Sprite::panel(block, area),
                Sprite::tiled(block, area).scrolled([odd(), odd()]),
            ];
            list.y_sorted(|list| {
                list.extend(sprites.map(|sprite| sprite.at([odd(), odd()]).rotated(odd()).scaled(odd())))
            });
            list.scissored(area, |list| list.push(Sprite::new(&letter).at([odd(), odd()]).scaled(odd())));
            list.push(Sprite::new(clip.sprite_at(odd())).tinted(Color::WHITE.with_alpha(odd())));

            let mut world = World::new(&library);
            world.spawn(Actor::animated(&clip).at([odd(), odd()]).moving([odd(), odd()]).scaled(odd()));
            world.update(odd());
            world.draw_between(&mut list, &view, odd());
            let mut backdrop = Backdrop::new(&library, block).moving([odd(), odd()]);
            backdrop.update(odd());
            backdrop.draw(&mut list, &view);
            gpu.headless
                .render(&list, &view, Color::BLACK)
                .unwrap_or_else(|error| panic!("{view:?}: {error}"));
        }
    }
}

#[test]
fn a_scale_that_cannot_be_baked_is_an_error_and_the_atlas_stays() {
    let (library, block) = block();
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for scale in NOT_FINITE.into_iter().chain([0.0, -1.0, 1e9, f32::MAX]) {
            assert!(gpu.headless.bake(&library, scale).is_err(), "{scale}");
        }
        assert_eq!(lit(&gpu.draw([Sprite::new(block).at([8.0, 8.0])], camera(), Color::BLACK)), 16);
    }
}

#[test]
fn an_empty_library_an_empty_list_and_a_target_of_no_size() {
    for mut gpu in gpus() {
        assert_eq!(gpu.headless.bake(&Library::new(), 1.0).unwrap().pages, 0);
        assert_eq!(lit(&gpu.draw([] as [Sprite; 0], camera(), Color::BLACK)), 0);
        let (library, block) = block();
        let picture = gpu.picture(&library, [block], Camera::fit([8.0, 8.0], [0, 0]), Color::BLACK);
        assert_eq!(picture.dimensions(), (1, 1));
    }
}

#[test]
fn an_id_from_another_library_is_counted_and_not_drawn() {
    let ((library, _), (_, foreign)) = (block(), block());
    for mut gpu in gpus() {
        assert_eq!(
            lit(&gpu.picture(&library, [Sprite::new(foreign).at([8.0, 8.0])], camera(), Color::BLACK)),
            0
        );
        assert_eq!(gpu.headless.stats().missing, 1);
    }
}

#[test]
fn sprites_past_the_largest_buffer_are_counted_and_the_first_are_drawn() {
    const FITTING: usize = 30_000;
    let (library, block) = block();
    for backend in backends() {
        let mut gpu = Gpu::limited(backend, |limits| limits.max_buffer_size = FITTING as u64 * 40);
        let place = |number: usize| {
            if number == FITTING - 1 {
                [8.0; 2]
            } else if number < FITTING {
                [-9.0; 2]
            } else {
                [3.0; 2]
            }
        };
        let sprites = (0..FITTING + 500).map(|number| Sprite::new(block).at(place(number)));
        assert_eq!(lit(&gpu.picture(&library, sprites, camera(), Color::BLACK)), 16);
        assert_eq!((gpu.headless.stats().quads, gpu.headless.stats().overflow), (FITTING, 500));
    }
}
