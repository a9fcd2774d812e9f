//! Who gets the input, between egui and the game.

use std::cell::{Cell, RefCell};

use spritekiln::app::{Cursor, Event, Replay, egui};
use spritekiln::prelude::*;

use crate::stage::{app, replay};

/// The panel covers the left 50 units, with a button and a text field.
const BUTTON: [f32; 2] = [20.0, 15.0];
const FIELD: [f32; 2] = [20.0, 50.0];
const PANEL: [f32; 2] = [20.0, 90.0];
const WORLD: [f32; 2] = [80.0, 50.0];

#[derive(Default)]
struct Tool {
    is_hidden: Cell<bool>,
    clicks: Cell<u32>,
    text: RefCell<String>,
    frames: Cell<u32>,
    /// What the game's fixed steps have seen, other than the pointer's moves.
    events: RefCell<Vec<Event>>,
    swipes: RefCell<Vec<Vec2>>,
}

impl Tool {
    fn start(&self, app: App) -> Replay<'_> {
        let mut game = replay(app, |frame| self.update(frame));
        play(&mut game);
        game
    }

    fn update(&self, frame: &mut Frame) {
        self.frames.set(self.frames.get() + 1);
        while frame.step() {
            let input = frame.input();
            let is_move = |event: &&Event| matches!(event, Event::PointerMoved(_) | Event::PointerLeft);
            self.events.borrow_mut().extend(input.events().iter().filter(|event| !is_move(event)).cloned());
            self.swipes.borrow_mut().extend(input.drag().filter(|_| input.button_released(Button::Left)));
        }
        frame.set_cursor(Cursor::Crosshair);
        if !self.is_hidden.get() {
            frame
                .egui(|ui, _| {
                    _ = egui::Panel::left("panel")
                        .exact_size(50.0)
                        .resizable(false)
                        .show(ui, |ui| self.show(ui))
                })
                .unwrap();
        }
    }

    fn show(&self, ui: &mut egui::Ui) {
        let around = |center: [f32; 2]| egui::Rect::from_center_size(center.into(), egui::vec2(24.0, 20.0));
        if ui.put(around(BUTTON), egui::Button::new("")).clicked() {
            self.clicks.set(self.clicks.get() + 1);
        }
        ui.put(around(FIELD), egui::TextEdit::singleline(&mut *self.text.borrow_mut()));
    }

    fn keys(&self) -> Vec<Key> {
        let key_of = |event| if let Event::KeyPressed(press) = event { Some(press.key) } else { None };
        self.events.take().into_iter().filter_map(key_of).collect()
    }
}

/// Steps are rarer than frames here, so input waits for them.
fn slow_steps() -> App {
    app().fixed_step(0.05)
}

fn play<'a, 'b>(game: &'a mut Replay<'b>) -> &'a mut Replay<'b> {
    game.play(6).unwrap()
}

#[test]
fn clicks_and_the_wheel_on_a_panel_do_not_reach_the_game() {
    let tool = Tool::default();
    let mut game = tool.start(slow_steps());
    play(game.click(BUTTON).click(PANEL).scroll([0.0, 1.0]));
    play(game.click(BUTTON));
    assert_eq!(tool.events.take(), []);
    assert!(tool.clicks.get() >= 1);
    assert_eq!((game.frame().input().pointer(), game.cursor()), (None, Cursor::Default));

    play(game.click(WORLD).scroll([0.0, 1.0]));
    assert!(matches!(
        tool.events.take()[..],
        [Event::ButtonPressed(_), Event::ButtonReleased(_), Event::Wheel(_)]
    ));
    assert_eq!((game.frame().input().pointer(), game.cursor()), (Some(WORLD.into()), Cursor::Crosshair));
    assert_eq!(game.frame().egui_free_area(), Rect::new([50.0, 0.0], [50.0, 100.0]));
}

#[test]
fn a_drag_belongs_to_whoever_it_began_on() {
    let tool = Tool::default();
    let mut game = tool.start(slow_steps());
    play(game.point_at(WORLD).press_button(Button::Left));
    play(play(game.point_at(BUTTON)).release_button(Button::Left));
    assert_eq!(tool.swipes.take(), [Vec2::from(BUTTON) - Vec2::from(WORLD)]);
    assert_eq!(tool.clicks.get(), 0);

    tool.events.take();
    play(play(game.press_button(Button::Left)).point_at(WORLD));
    assert_eq!(game.frame().input().pointer(), None);
    play(game.release_button(Button::Left));
    assert_eq!((tool.events.take(), game.frame().input().pointer()), (vec![], Some(WORLD.into())));
}

#[test]
fn a_focused_field_takes_keys_text_compositions_and_the_clipboard() {
    let tool = Tool::default();
    let mut game = tool.start(slow_steps());
    play(game.press(Key::KeyW));
    assert_eq!(tool.keys(), [Key::KeyW]);
    // The first letter comes before egui has seen the click.
    play(game.click(FIELD).tap(Key::KeyA).type_text("ab"));
    play(game.tap(Key::Backspace).ime_preedit("ni", Some(2..2)));
    assert!(game.caret().unwrap().center().distance(FIELD.into()) < 20.0);
    play(game.ime_commit("é").set_clipboard("!").chord([Key::ControlLeft, Key::KeyV]));
    assert_eq!(*tool.text.borrow(), "aé!");
    // Select all, on an AZERTY keyboard.
    play(game.press(Key::ControlLeft).press_labelled(Key::KeyQ, 'a').release(Key::KeyQ));
    play(game.tap(Key::KeyC).release(Key::ControlLeft).release(Key::KeyW));
    assert_eq!(game.clipboard(), Some("aé!"));
    assert_eq!(tool.events.take(), [Event::KeyReleased(Key::KeyW)]);

    // The Enter that ends the edit stays egui's while it repeats.
    play(play(game.press(Key::Enter)).repeat(Key::Enter).release(Key::Enter).tap(Key::KeyD));
    assert_eq!((tool.keys(), game.caret()), (vec![Key::KeyD], None));
}

#[test]
fn keys_after_a_click_on_a_button_and_tab_stay_the_games() {
    let tool = Tool::default();
    let mut game = tool.start(slow_steps());
    play(game.click(BUTTON).tap(Key::KeyA).tap(Key::Tab));
    play(game.tap(Key::KeyB));
    assert_eq!(tool.keys(), [Key::KeyA, Key::Tab, Key::KeyB]);
    play(play(play(game.click(FIELD)).click(WORLD)).tap(Key::KeyC));
    assert_eq!(tool.keys(), [Key::KeyC]);
}

#[test]
fn egui_has_no_shortcut_that_ends_the_game() {
    let tool = Tool::default();
    let mut game = tool.start(slow_steps());
    assert!(!play(game.chord([Key::ControlLeft, Key::KeyQ])).has_exited());
}

#[test]
fn one_finger_can_steer_while_another_presses_a_button() {
    let tool = Tool::default();
    let mut game = tool.start(slow_steps());
    play(game.start_touch(1, WORLD));
    play(play(game.start_touch(2, BUTTON)).end_touch(2));
    assert_eq!(tool.clicks.take(), 1);
    play(play(game.start_touch(3, BUTTON)).cancel_touch(3));
    assert_eq!(tool.clicks.take(), 0);
    assert!(matches!(tool.events.take()[..], [Event::TouchStarted(_), Event::ButtonPressed(_)]));
    assert_eq!(game.frame().input().pointer(), Some(WORLD.into()));
}

#[test]
fn a_hidden_egui_takes_nothing_and_remembers_nothing() {
    let tool = Tool::default();
    let mut game = tool.start(slow_steps());
    play(game.click(FIELD));
    tool.is_hidden.set(true);
    assert_eq!(play(&mut game).frame().input().pointer(), Some(FIELD.into()));
    play(game.click(BUTTON).tap(Key::KeyA).type_text("a"));
    assert_eq!((tool.swipes.take().len(), tool.keys()), (1, vec![Key::KeyA]));
    tool.is_hidden.set(false);
    play(&mut game);
    assert_eq!((tool.clicks.get(), tool.text.take()), (0, String::new()));
}

#[test]
fn on_demand_egui_sleeps_but_blinks_its_caret_and_wakes_for_another_thread() {
    let tool = Tool::default();
    let mut game = tool.start(app().on_demand(true));
    let frames_in_ten_seconds = |game: &mut Replay| {
        game.play(120).unwrap();
        tool.frames.set(0);
        game.play(600).unwrap();
        tool.frames.get()
    };
    assert_eq!(frames_in_ten_seconds(game.point_at(BUTTON)), 0);
    let blinking = frames_in_ten_seconds(game.click(FIELD));
    assert!((19..100).contains(&blinking), "{blinking}");
    assert_eq!(frames_in_ten_seconds(game.tap(Key::Escape)), 0);

    let context = RefCell::new(None);
    let frames = Cell::new(0);
    let mut game = replay(app().on_demand(true), |frame| {
        frames.set(frames.get() + 1);
        frame.egui(|ui, _| *context.borrow_mut() = Some(ui.ctx().clone())).unwrap();
    });
    game.play(60).unwrap();
    frames.set(0);
    let context = context.take().unwrap();
    std::thread::spawn(move || context.request_repaint_after_secs(0.5)).join().unwrap();
    game.play(20).unwrap();
    assert_eq!(frames.get(), 0);
    game.play(20).unwrap();
    assert_eq!(frames.get(), 1);
}

#[test]
fn whatever_the_input_the_game_ends_up_holding_nothing() {
    let tool = Tool::default();
    let mut game = tool.start(slow_steps());
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..20 {
        for _ in 0..30 {
            let point = [BUTTON, FIELD, PANEL, WORLD][random.usize(..4)];
            let key = [Key::KeyA, Key::Tab, Key::Enter][random.usize(..3)];
            let finger = random.u64(..2);
            match random.u32(..12) {
                0 => game.point_at(point),
                1 => game.press_button(Button::Left),
                2 => game.release_button(Button::Left),
                3 => game.press(key),
                4 => game.release(key),
                5 => game.end_touch(finger).start_touch(finger, point),
                6 => game.end_touch(finger),
                7 => game.cancel_touch(finger),
                8 => game.set_focus(random.bool()),
                _ => game.play(1).unwrap(),
            };
            tool.is_hidden.set(random.u32(..10) == 0);
        }
        game.release_button(Button::Left).end_touch(0).end_touch(1);
        let input = play(game.release(Key::KeyA).release(Key::Tab).release(Key::Enter)).frame().input();
        assert!(!input.button_down(Button::Left) && input.touches().next().is_none());
        assert!([Key::KeyA, Key::Tab, Key::Enter].iter().all(|key| !input.key_down(*key)));
    }
}
