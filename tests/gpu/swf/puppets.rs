//! A movie's puppet shows what its whole frames do.

use spritekiln::swf::Options;
use spritekiln::{Camera, Puppets};
use spritekiln_animate::internal::PuppetExt;
use swf::*;

use super::fixtures::*;
use super::read;
use crate::gpu::{Gpu, gpus};
use crate::puppets::{assert_alike_but_softer, live_reasons, picture};

#[track_caller]
fn assert_same_as_frames(gpu: &mut Gpu, name: &str, tags: &[Tag<'_>], frames: &[usize]) {
    let options = Options::new().stage().frames(0..8);
    let whole = read(options.clone(), &movie(tags)).unwrap();
    let parts = read(options.puppets(), &movie(tags)).unwrap();
    let camera = Camera::with_scale(3.0, [216; 2]).looking_at([32.0; 2]);
    let clip = whole.clip("movie").unwrap();
    let expected = Vec::from_iter(
        frames.iter().map(|frame| picture(gpu, &whole, [clip.frames()[*frame].sprite], camera)),
    );
    for (frame, expected) in frames.iter().zip(expected) {
        let pose = parts.puppet("movie").unwrap().at_frame(*frame);
        let actual = picture(gpu, &parts, [spritekiln::Sprite::new(pose)], camera);
        assert_alike_but_softer(&format!("swf-puppet-{name}-{frame}"), &expected, &actual);
    }
}

/// Makes movies out of everything that decides how a puppet is cut up.
struct Animator(fastrand::Rng);

impl Animator {
    fn pose(&mut self, place: &mut PlaceObject<'_>, reach: f64) {
        let random = &mut self.0;
        let moved = at(random.f64() * reach, random.f64() * reach).unwrap();
        let flip = if random.u8(..6) == 0 { -1.0 } else { 1.0 };
        let stretched = scale(flip * (0.8 + random.f32() * 0.6), 0.8 + random.f32() * 0.6);
        place.matrix = Some(moved * Matrix::rotate(random.f32() * 2.0) * stretched);
        place.ratio = Some(random.u16(..));
        let mut color = ColorTransform::IDENTITY;
        match random.u8(..8) {
            0 | 1 => color.a_multiply = Fixed8::from_f32(0.2 + random.f32() * 0.8),
            2 => color.r_multiply = Fixed8::from_f32(random.f32()),
            3 => color.g_add = random.i16(0..255),
            4 => color.b_add = -random.i16(0..255),
            _ => {}
        }
        place.color_transform = Some(color);
    }

    /// Four frames of the characters with ids up to `last_id`.
    fn timeline(&mut self, last_id: u16, reach: f64) -> Vec<Tag<'static>> {
        let mut tags = Vec::new();
        for depth in 1..=3 {
            tags.push(place_with(depth, self.0.u16(1..=last_id), |place| {
                self.pose(place, reach);
                match self.0.u8(..16) {
                    0 => place.clip_depth = Some(depth + 1),
                    1 => place.blend_mode = Some(BlendMode::Multiply),
                    2 => place.blend_mode = Some(BlendMode::Layer),
                    3 => {
                        let [blur_x, blur_y] = [Fixed16::from_f32(3.0); 2];
                        let blur = BlurFilter { blur_x, blur_y, flags: BlurFilterFlags::from_passes(1) };
                        place.filters = Some(vec![Filter::BlurFilter(blur.into())]);
                    }
                    4 | 5 => place.name = Some(name("limb")),
                    _ => {}
                }
            }));
        }
        tags.push(Tag::ShowFrame);
        for _ in 0..3 {
            let depth = self.0.u16(1..=3);
            tags.push(match self.0.u8(..6) {
                0 => Tag::RemoveObject(RemoveObject { depth, character_id: None }),
                1 => change(depth, PlaceObjectAction::Replace(self.0.u16(1..=3)), |_| {}),
                _ => change(depth, PlaceObjectAction::Modify, |place| self.pose(place, reach)),
            });
            tags.push(Tag::ShowFrame);
        }
        tags
    }

    fn movie(&mut self) -> Vec<Tag<'static>> {
        let line = LineStyle::new().with_width(twips(3.0)).with_color(BLUE);
        let mut tags = vec![
            block(1, [-8.0, -8.0, 16.0, 16.0], Color::from_rgb(0x20c040, 255)),
            shape(2, vec![FillStyle::Color(RED)], vec![line], outline([-9.0, -6.0, 18.0, 12.0], [0, 1, 1])),
            tween(3, [([-4.0, -4.0, 9.0, 9.0], RED), ([-9.0, -9.0, 20.0, 14.0], BLUE)]),
            symbol(4, self.timeline(3, 12.0)),
            symbol(5, self.timeline(4, 12.0)),
        ];
        tags.extend(self.timeline(5, 60.0));
        tags
    }
}

#[test]
fn random_movies_look_the_same_as_parts() {
    for (mut gpu, seeds) in gpus().zip([36..60, 0..6]) {
        assert_same_as_frames(&mut gpu, "sampler", &sampler(), &[0, 1, 2]);
        for seed in seeds {
            let tags = Animator(fastrand::Rng::with_seed(seed)).movie();
            assert_same_as_frames(&mut gpu, &format!("random-{seed}"), &tags, &[0, 2, 7]);
        }
    }
}

#[test]
fn symbols_share_their_parts_and_move_between_frames() {
    let named = |depth, id, text, matrix| {
        place_with(depth, id, |place| (place.name, place.matrix) = (Some(name(text)), matrix))
    };
    let tags = [
        block(1, [0.0, 0.0, 8.0, 8.0], RED),
        symbol(2, vec![place(1, 1), named(2, 1, "point_tip", at(8.0, 3.0)), Tag::ShowFrame]),
        walker(3, 2, 4),
        walker(4, 2, 6),
        export(3, "Walk"),
        export(4, "Run"),
    ];
    let library = read(Options::new().puppets().only(["Walk", "Run"]), &movie(&tags)).unwrap();
    assert_eq!(library.sprites().count(), 1);
    let run = library.puppet("Run").unwrap();
    assert_eq!((run.clip().frames().len(), live_reasons(&run).len()), (6, 0));
    let tip = run.at(0.25).point(run.part("point_tip").unwrap()).unwrap();
    assert!(tip.abs_diff_eq([33.0, 3.0].into(), 1e-3), "{tip}");
}

#[test]
fn a_shape_tween_is_live_and_its_neighbour_is_not() {
    let mut tags = vec![
        block(1, [0.0, 0.0, 60.0, 60.0], RED),
        tween(2, [([0.0, 0.0, 9.0, 9.0], RED), ([5.0, 5.0, 20.0, 20.0], BLUE)]),
        place(1, 1),
        place(2, 2),
    ];
    for ratio in [0, 30_000, 60_000] {
        tags.extend([
            change(2, PlaceObjectAction::Modify, |place| place.ratio = Some(ratio)),
            Tag::ShowFrame,
        ]);
    }
    let library = read(Options::new().puppets(), &movie(&tags)).unwrap();
    let puppet = library.puppet("movie").unwrap();
    let parts =
        Vec::from_iter(puppet.parts().map(|part| (part.source, part.sprites.len(), part.live_reasons)));
    assert_eq!(parts, [("symbol 1", 1, vec![]), ("symbol 2", 3, vec!["it is a shape tween"])]);
}

#[test]
fn frame_by_frame_drawings_are_live_and_those_that_are_held_are_still() {
    let parts_with = |hold: usize| {
        let mut tags = Vec::from_iter((1..=3).map(|id| block(id, [0.0, 0.0, f64::from(id) * 8.0, 8.0], RED)));
        tags.push(place(1, 1));
        for (id, x) in [(1, 0.0), (2, 5.0), (3, 10.0), (2, 15.0)] {
            tags.push(change(1, PlaceObjectAction::Replace(id), |place| place.matrix = at(x, 0.0)));
            tags.extend((0..hold).map(|_| Tag::ShowFrame));
        }
        let library = read(Options::new().puppets(), &movie(&tags)).unwrap();
        let puppet = library.puppet("movie").unwrap();
        // A drawing does not slide towards the place of the next.
        let bounds = puppet.at(hold as f32 * 0.2 - 0.05).bounds();
        assert_eq!((bounds.min.x, bounds.max.x, library.sprites().count()), (5.0, 21.0, 3));
        Vec::from_iter(puppet.parts().map(|part| part.live_reasons.join("")))
    };
    assert_eq!(parts_with(1), ["it is one drawing of a frame-by-frame animation"; 4]);
    assert_eq!(parts_with(4), [""; 4]);
}

#[test]
fn an_opaque_background_stays_upright_and_changes_its_colour() {
    let mut tags = vec![
        block(1, [0.0, 0.0, 16.0, 6.0], RED),
        place_with(1, 1, |place| place.background_color = Some(BLUE)),
        place_with(2, 1, |place| place.background_color = Some(BLUE)),
    ];
    for frame in 0..8u8 {
        let turned = at(20.0, 16.0).unwrap() * Matrix::rotate(f32::from(frame) * 0.3);
        tags.push(change(1, PlaceObjectAction::Modify, |place| place.matrix = Some(turned)));
        tags.push(change(2, PlaceObjectAction::Modify, |place| {
            place.matrix = Some(at(40.0, 40.0).unwrap() * Matrix::rotate(0.7));
            place.background_color = Some(Color { r: 0, g: frame * 30, b: 0, a: 255 });
        }));
        tags.push(Tag::ShowFrame);
    }
    for mut gpu in gpus() {
        assert_same_as_frames(&mut gpu, "background", &tags, &[0, 2, 7]);
    }
}
