//! The showcase, played with the mouse, with keys and with fingers.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use spritekiln::app::Replay;
use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;

use super::showcase::battle::soldier::Weapon::{self, Bow, Mortar, Staff};
use super::showcase::game::{Command, Game};
use super::showcase::{self, island};
use crate::compare::*;

/// The plots and weapons of a good defence, in the order that gold allows.
const DEFENCE: [(usize, Weapon); 10] = [
    (2, Mortar),
    (7, Mortar),
    (8, Bow),
    (5, Staff),
    (6, Staff),
    (9, Mortar),
    (3, Mortar),
    (4, Mortar),
    (0, Bow),
    (1, Bow),
];
/// Long enough for the view to end any flight.
const FLIGHT_FRAMES: u32 = 180;
const DOUBLE_CLICK_FRAMES: u32 = 22;

struct Player {
    replay: Replay<'static>,
    game: Rc<RefCell<Game>>,
}

impl Player {
    fn new(size: [u32; 2]) -> Self {
        let (app, library, game) = showcase::load().unwrap();
        assert_eq!(library.warnings(), []);
        let game = Rc::new(RefCell::new(game));
        let played = game.clone();
        let mut replay = app.replay(library, size, move |frame| played.borrow_mut().play(frame)).unwrap();
        replay.play(1).unwrap();
        Self { replay, game }
    }

    fn game(&self) -> Ref<'_, Game> {
        self.game.borrow()
    }

    fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.replay.play(1).unwrap();
            self.check_limits();
        }
    }

    fn check_limits(&self) {
        let stats = self.replay.frame().stats();
        assert!(stats.draw_calls < 30 && stats.atlas_bytes < 128 << 20, "{stats:?}");
        assert_eq!((stats.missing, stats.invalid), (0, 0));
        assert_eq!(self.replay.frame().bake_report().warnings, []);
    }

    fn keys(&mut self, keys: &[Key]) {
        for key in keys {
            self.replay.tap(*key).play(1).unwrap();
        }
    }

    /// A point of a camera's world, in the design area.
    fn on_screen(&self, camera: &Camera, point: Vec2) -> Vec2 {
        self.replay.frame().screen().pixel_to_world(camera.world_to_pixel(point))
    }

    fn plot(&self, plot: usize) -> Vec2 {
        self.on_screen(&self.game().view.camera(), self.game().island.plots[plot])
    }

    fn button(&self, command: Command) -> Option<Vec2> {
        let button = self.game().buttons().into_iter().find(|button| button.command == command)?;
        Some(self.on_screen(&self.game().hud.camera, button.area.center()))
    }

    /// Clicks a plot, and then a button if it is on offer.
    fn order(&mut self, plot: usize, command: Command) {
        self.replay.click(self.plot(plot)).play(1).unwrap();
        assert_eq!(self.game().state.plot, Some(plot));
        if let Some(button) = self.button(command) {
            self.replay.click(button);
            self.play(DOUBLE_CLICK_FRAMES);
        }
    }

    fn touch(&mut self, point: Vec2) {
        self.replay.start_touch(1, point).end_touch(1).play(1).unwrap();
    }

    fn finish_wave(&mut self) {
        for _ in 0..600 {
            self.play(10);
            if !self.replay.title().contains(": wave") {
                return;
            }
        }
        panic!("the wave did not end");
    }

    fn picture(&mut self) -> RgbaImage {
        let picture = self.replay.picture().unwrap();
        self.check_limits();
        picture
    }

    fn zoom(&self) -> f32 {
        let whole = Camera::expand(island::AREA.size(), self.replay.frame().screen().surface_size());
        self.game().view.camera().pixels_per_unit() / whole.pixels_per_unit()
    }
}

fn brightness(picture: &RgbaImage) -> f32 {
    picture.pixels().map(|pixel| f32::from(pixel[1])).sum::<f32>() / picture.pixels().len() as f32
}

#[test]
fn the_mouse_wins_it_within_the_limits_at_1920_by_1080() {
    let mut player = Player::new([1920, 1080]);
    player.replay.click([640.0, 482.0]).play(2).unwrap();
    let noon = player.picture();
    for wave in 1..=4 {
        assert_eq!(player.replay.title(), format!("Lantern Watch: before wave {wave}"));
        for (plot, weapon) in DEFENCE {
            player.order(plot, Command::Hire(weapon));
        }
        for (plot, _) in DEFENCE.repeat(2) {
            player.order(plot, Command::Promote);
        }
        player.order(2, Command::SoundHorn);
        if wave == 1 {
            player.order(2, Command::ToggleFast);
        }
        if wave == 4 {
            player.play(240);
            assert!(player.game().state.battle.horde.gloams.len() > 3000);
            assert!(brightness(&player.picture()) < 0.6 * brightness(&noon));
            player.order(2, Command::Look);
            for _ in 0..3 {
                player.play(20);
                player.picture();
            }
            player.play(100);
            assert!(player.zoom() > 30.0);
            player.picture();
        }
        player.finish_wave();
    }
    assert_eq!(player.replay.title(), "Lantern Watch: won");
    player.picture();
}

#[test]
fn keys_pause_it_lose_it_and_start_it_again() {
    let mut player = Player::new([640, 360]);
    player.keys(&[Key::Enter, Key::KeyN, Key::Digit1, Key::KeyH, Key::KeyF]);
    assert_eq!(player.game().state.battle.gold, 220 - Bow.price());
    player.play(30);
    player.keys(&[Key::KeyP]);
    let paused = player.picture();
    player.play(30);
    assert_alike("showcase-paused", &paused, &player.picture(), EXACT);

    player.keys(&[Key::KeyP]);
    player.finish_wave();
    assert_eq!(player.replay.title(), "Lantern Watch: lost");
    player.keys(&[Key::KeyR]);
    assert_eq!(player.replay.title(), "Lantern Watch: before wave 1");
    assert!(player.game().state.battle.posts.iter().all(Option::is_none));

    player.keys(&[Key::Equal; 6]);
    player.play(FLIGHT_FRAMES);
    player.replay.press(Key::ArrowRight).play(90).unwrap();
    assert!(player.zoom() > 2.0);
    assert!(player.game().view.camera().center().x > 1500.0);
}

#[test]
fn the_wheel_zooms_smoothly_around_the_pointer_and_a_drag_is_no_click() {
    let mut player = Player::new([640, 360]);
    player.keys(&[Key::Enter]);
    let plot = player.plot(2);
    player.replay.point_at(plot).scroll([0.0, 8.0]);
    for _ in 0..FLIGHT_FRAMES {
        let before = player.zoom();
        player.play(1);
        assert!((1.0..1.16).contains(&(player.zoom() / before)));
        assert!(player.plot(2).distance(plot) < 0.5);
    }
    assert!((player.zoom() - 1.35_f32.powi(8)).abs() < 1e-3);

    let step = vec2(-90.0, 40.0);
    player
        .replay
        .press_button(Button::Left)
        .point_at(plot + step)
        .release_button(Button::Left)
        .play(1)
        .unwrap();
    assert!(player.plot(2).distance(plot + step) < 0.5);
    assert_eq!(player.game().state.plot, None);
}

#[test]
fn fingers_play_it_on_a_phone() {
    let mut player = Player::new([780, 1560]);
    player.replay.set_scale_factor(2.0).play(1).unwrap();
    let hud = player.game().hud.camera;
    assert_eq!(hud.visible_area().size(), vec2(390.0, 780.0));
    player.touch(player.on_screen(&hud, hud.center() + Vec2::Y * 122.0));
    player.touch(player.button(Command::SoundHorn).unwrap());

    let [west, east] = [player.plot(2), player.plot(7)];
    let spread = east - west;
    player.replay.start_touch(1, west).start_touch(2, east).play(1).unwrap();
    player.replay.move_touch(1, west - spread / 2.0).move_touch(2, east + spread / 2.0).play(1).unwrap();
    player.replay.end_touch(1).end_touch(2).play(1).unwrap();
    assert!((player.zoom() - 2.0).abs() < 1e-3);
    assert!(player.plot(7).distance(east + spread / 2.0) < 0.5);
    assert_eq!(player.game().state.plot, None);

    player.touch(player.plot(7));
    let buttons = player.game().buttons();
    assert_eq!(buttons.len(), 5);
    assert!(
        buttons.iter().all(
            |button| button.area.size().min_element() >= 44.0 && hud.visible_area().encloses(button.area)
        )
    );
    player.touch(player.button(Command::Hire(Staff)).unwrap());
    assert_eq!(player.game().state.battle.posts[7].as_ref().map(|soldier| soldier.weapon), Some(Staff));
}

#[test]
fn a_double_click_buys_once_and_a_drag_onto_begin_does_not_begin() {
    let mut player = Player::new([640, 360]);
    player.replay.point_at([640.0, 426.0]).press_button(Button::Left).point_at([640.0, 482.0]);
    player.replay.release_button(Button::Left).play(2).unwrap();
    assert_eq!(player.replay.title(), "Lantern Watch");

    player.keys(&[Key::Enter, Key::KeyN]);
    let bow = player.button(Command::Hire(Bow)).unwrap() + Vec2::X * 30.0;
    player.replay.click(bow).play(5).unwrap().click(bow).play(DOUBLE_CLICK_FRAMES).unwrap();
    assert_eq!(player.game().state.battle.gold, 220 - Bow.price());
    player.replay.click(bow).play(1).unwrap();
    assert_eq!(player.game().state.battle.posts[0].as_ref().map(|soldier| soldier.rank), Some(1));
}

fn with_promoted_soldier() -> Player {
    let mut player = Player::new([640, 360]);
    player.replay.set_scale_factor(1.0).type_text("[b]Zoë {kills}").play(1).unwrap();
    player.keys(&[Key::Enter, Key::KeyN, Key::Digit2, Key::KeyU]);
    player
}

#[test]
fn the_captain_says_a_name_as_it_was_typed() {
    let mut player = with_promoted_soldier();
    player.play(FLIGHT_FRAMES);
    assert_matches_reference("showcase-briefing", "replay", &player.picture(), Outliers::at_most(300));
}

#[test]
fn a_close_look_shows_a_soldier_in_her_gear() {
    let mut player = with_promoted_soldier();
    player.keys(&[Key::KeyL]);
    player.play(FLIGHT_FRAMES);
    assert_matches_reference("showcase-face", "replay", &player.picture(), Outliers::at_most(100));
}
