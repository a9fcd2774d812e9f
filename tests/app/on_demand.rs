//! An app that draws only when something has changed.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use spritekiln::app::Event;
use spritekiln::prelude::*;

use crate::stage::{app, disc_library, replay};

fn on_demand() -> App {
    app().on_demand(true)
}

#[test]
fn an_idle_app_draws_no_frame_and_input_draws_one() {
    let frames = Cell::new(0);
    let mut game = replay(on_demand(), |_| frames.set(frames.get() + 1));
    game.play(600).unwrap();
    assert_eq!(frames.take(), 1);
    game.tap(Key::KeyA).point_at([5.0, 5.0]).play(600).unwrap();
    assert_eq!(frames.take(), 1);
}

#[test]
fn a_delayed_frame_comes_on_time_with_a_short_delta() {
    let times = RefCell::new(Vec::new());
    let mut game = replay(on_demand(), |frame| {
        times.borrow_mut().push(((frame.seconds() * 60.0).round(), (frame.delta() * 60.0).round()));
        frame.request_redraw_after(f32::INFINITY);
        if frame.input().key_pressed(Key::Space) {
            frame.request_redraw_after(2.0);
        }
    });
    game.tap(Key::Space).play(30).unwrap().tap(Key::KeyA).play(600).unwrap();
    assert_eq!(times.take(), [(1.0, 1.0), (31.0, 1.0), (121.0, 1.0)]);
}

#[test]
fn an_animation_runs_for_as_long_as_it_asks() {
    let frames = Cell::new(0);
    let mut game = replay(on_demand(), |frame| {
        frames.set(frames.get() + 1);
        if frames.get() < 10 {
            frame.request_redraw();
        }
    });
    game.play(10).unwrap();
    assert_eq!(frames.get(), 10);
    game.play(100).unwrap();
    assert_eq!(frames.get(), 10);
}

#[test]
fn another_thread_can_ask_for_a_frame() {
    let frames = Cell::new(0);
    let mut game = replay(on_demand(), |_| frames.set(frames.get() + 1));
    let waker = game.play(10).unwrap().frame().waker();
    std::thread::spawn(move || waker.wake()).join().unwrap();
    game.play(10).unwrap();
    assert_eq!(frames.get(), 2);
}

#[test]
fn a_press_reaches_a_long_fixed_step_with_no_more_input() {
    let presses = Cell::new(0);
    let mut game = replay(on_demand().fixed_step(0.2), |frame| {
        while frame.step() {
            presses.set(presses.get() + frame.input().key_presses().count());
        }
    });
    game.play(100).unwrap().tap(Key::Space).play(100).unwrap();
    assert_eq!(presses.get(), 1);
}

#[test]
fn frames_go_on_until_a_zoom_or_a_growth_is_sharp_and_then_stop() {
    for is_zoom in [true, false] {
        let (library, disc) = disc_library();
        let frames = Cell::new(0);
        let mut factor = 1.0;
        let update = |frame: &mut Frame| {
            frames.set(frames.get() + 1);
            factor *= 1.3_f32.powf(frame.input().wheel().y);
            frame.set_camera(frame.screen().zoomed(if is_zoom { factor } else { 1.0 }));
            frame.draw(Sprite::new(disc).at([50.0, 50.0]).scaled(if is_zoom { 1.0 } else { factor }));
        };
        let mut game = on_demand().replay(library, [200, 200], update).unwrap();
        game.play(60).unwrap().scroll([0.0, 1.0]).play(1).unwrap();
        assert_eq!(game.frame().stats().wrong_scale, 1);
        frames.set(0);
        assert_eq!(game.play(60).unwrap().frame().stats().wrong_scale, 0);
        assert!(frames.take() < 10);
        game.play(600).unwrap();
        assert_eq!(frames.get(), 0);
    }
}

#[test]
fn a_scene_that_is_too_large_for_the_atlas_still_comes_to_rest() {
    let (library, disc) = disc_library();
    let frames = Cell::new(0);
    let update = |frame: &mut Frame| {
        frames.set(frames.get() + 1);
        for step in 0..8 {
            frame.draw(Sprite::new(disc).at([50.0, 50.0]).scaled(5.0 * 0.7_f32.powi(step)));
        }
    };
    let app = on_demand().bake_options(BakeOptions::default().budget(1 << 20, OverBudget::LowerScale));
    let mut game = app.replay(library, [1000, 1000], update).unwrap();
    assert!(game.play(120).unwrap().frame().stats().wrong_scale > 0);
    frames.set(0);
    game.play(600).unwrap();
    assert_eq!(frames.get(), 0);
}

#[test]
fn saving_a_file_wakes_the_app_and_reloads_it() {
    let square = |fill: &str| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="{fill}"/></svg>"#
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("square.svg");
    std::fs::write(&path, square("red")).unwrap();
    let mut reloader = Reloader::new().unwrap();
    let mut library = Library::new();
    library.add(reloader.watch(&path, |path| svg::load(path)).unwrap()).unwrap();
    let reloads = Cell::new(0);
    let update = |frame: &mut Frame| reloads.set(reloads.get() + frame.reload(&mut reloader).len());
    let mut game = on_demand().replay(library, [100, 100], update).unwrap();
    game.play(60).unwrap();
    std::fs::write(&path, square("blue")).unwrap();
    for _ in 0..3000 {
        if reloads.get() > 0 {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
        game.play(1).unwrap();
    }
    panic!("the file was never reloaded");
}

#[test]
fn closing_ends_the_game_unless_it_wants_to_confirm() {
    assert!(replay(on_demand(), |_| {}).request_close().has_exited());
    let requests = Cell::new(0);
    let mut game = replay(on_demand().confirm_close(true), |frame| {
        requests.set(requests.get() + usize::from(frame.input().events().contains(&Event::CloseRequested)));
    });
    assert!(!game.play(5).unwrap().request_close().play(5).unwrap().has_exited());
    assert_eq!(requests.get(), 1);
}
