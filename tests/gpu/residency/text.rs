//! Glyphs share the pool, and follow the same rules as sprites.

use super::host::Host;
use super::*;
use crate::compare::*;
use crate::gpu::gpus;

#[test]
fn z8_labels_are_stretched_while_the_camera_zooms_and_are_exact_at_rest() {
    let style = TextStyle::new(&Font::default(), 12.0);
    let labels = Vec::from_iter((0..200).map(|number| style.layout(&format!("Harbour {number}"))));
    let draw = |frame: &mut Frame, zoom: f32| {
        frame.set_camera(frame.screen().zoomed(zoom));
        for (label, at) in labels.iter().zip(0..) {
            frame.draw(Sprite::new(label).at(vec2((at % 10) as f32 * 80.3, (at / 10) as f32 * 25.0)));
        }
    };
    let mut game = game(&Library::new(), [800, 500], |frame| draw(frame, 1.0 + frame.seconds().min(2.0)));
    let stats = play(&mut game, 150);
    let bakes = stats[..120].iter().filter(|stats| stats.baked_texels > 0).count();
    assert!(bakes <= 8 && stats[60].wrong_scale > 100 && is_idle(&stats[149]), "{bakes}");
    assert_alike(
        "z8",
        &first_picture(&Library::new(), [800, 500], |frame| draw(frame, 3.0)),
        &game.picture().unwrap(),
        ROUNDING,
    );
}

#[test]
fn z8_thousands_of_new_glyphs_are_coarse_at_first_and_then_baked_a_slice_at_a_time() {
    let style = TextStyle::new(&Font::default(), 16.0);
    let characters =
        (0x21..0x2b00).filter_map(char::from_u32).map(|character| style.layout(&character.to_string()));
    let glyphs = Vec::from_iter(characters.filter(|text| text.missing().is_empty()).take(3000));
    let place = |at: u32| vec2((at % 55) as f32, (at / 55) as f32) * 16.0 + 8.0;
    let list = DrawList::from_iter(glyphs.iter().zip(0..).map(|(text, at)| Sprite::new(text).at(place(at))));
    let (library, mut host) = (Library::new(), Host::new(gpus().next().unwrap(), 960));
    host.keep_baked(&library, 1.0);
    let first = host.prepare(&[(&list, host.camera())]);
    assert!(first.missing == 0 && first.quads > 2800 && first.wrong_scale > 2000, "{first:?}");
    let coarse = host.picture();

    host.keep_baked(&library, 1.0);
    let second = host.prepare(&[(&list, host.camera())]);
    assert!(second.baked_texels < first.baked_texels / 10, "{second:?}");
    let sharp = host.settle(&library, &list, host.camera());
    assert!((coverage(&coarse) / coverage(&sharp) - 1.0).abs() < 0.03);
}

#[test]
fn z9_forty_views_with_their_own_text_bake_nothing_after_the_first_frame() {
    let font = Font::default();
    let texts = (0..40).map(|view| TextStyle::new(&font, 60.0 + view as f32).layout(&format!("View {view}")));
    let texts = Vec::from_iter(texts);
    let cameras = Vec::from_iter(
        (0..40).map(|view| Camera::with_scale(1.0, [448, 448]).looking_at([200.0, view as f32])),
    );
    let mut game = game(&Library::new(), [448, 448], |frame| {
        for (text, camera) in texts.iter().zip(&cameras) {
            frame.set_camera(*camera);
            frame.draw(Sprite::new(text));
        }
    });
    assert!(play(&mut game, 40)[1..].iter().all(is_idle));

    let lists = Vec::from_iter(texts.iter().map(|text| DrawList::from_iter([Sprite::new(text)])));
    let views = Vec::from_iter(lists.iter().zip(cameras.iter().copied()));
    let mut host = Host::new(gpus().next().unwrap(), 448);
    assert!(host.prepare(&views).baked_texels > 0);
    for _ in 0..40 {
        host.gpu.queue.submit([]);
        assert!(is_idle(&host.prepare(&views)));
    }
}

#[test]
fn text_that_pulses_is_stretched_and_soon_bakes_nothing() {
    let text = TextStyle::new(&Font::default(), 30.0).layout("Pulse");
    let mut game = game(&Library::new(), [200, 80], |frame| {
        frame.draw(Sprite::new(&text).scaled(1.5 + (frame.seconds() * 7.0).sin() / 2.0));
    });
    let bakes = play(&mut game, 400).iter().skip(200).filter(|stats| stats.baked_texels > 0).count();
    assert!(bakes < 20, "{bakes}");
}

#[test]
fn text_stays_sharp_far_above_512_pixels() {
    let text = TextStyle::new(&Font::default(), 10.0).layout("I");
    let camera = Camera::with_scale(1000.0, [64, 8]).looking_at([0.981, 5.0]);
    let picture = gpus().next().unwrap().draw([Sprite::new(&text)], camera, Color::BLACK);
    let row = Vec::from_iter((0..64).map(|x| picture[(x, 4)][0]));
    assert!(
        row[0] == 0 && row[63] == 255 && row.iter().filter(|value| (1..255).contains(*value)).count() <= 2,
        "{row:?}"
    );
}

#[test]
fn text_has_room_beside_a_whole_bake_that_fills_its_budget() {
    let (library, ids) = badges(30);
    let text = TextStyle::new(&Font::default(), 40.0).layout("Room");
    let camera = Camera::with_scale(1.0, [128, 64]);
    for mut gpu in gpus() {
        let expected = gpu.draw([Sprite::new(&text)], camera, BLUE);
        let bytes = BakeOptions::new(1.0).measure(&library).unwrap().bytes;
        gpu.headless.bake(&library, BakeOptions::new(1.0).budget(bytes, OverBudget::Fail)).unwrap();
        let regions = gpu.headless.renderer().regions(ids[7]).to_vec();
        assert_alike("room", &expected, &gpu.draw([Sprite::new(&text)], camera, BLUE), ROUNDING);
        assert_eq!(gpu.headless.renderer().regions(ids[7]), regions);
    }
}
