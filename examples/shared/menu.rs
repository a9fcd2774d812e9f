//! The title, the pause and the game over that the three games share.

use spritekiln::app::Event;
use spritekiln::prelude::*;

use super::controls::{Action, Controls, Drag};
use super::hands::Hands;

const NIGHT: Color = Color::hex(0x0d0b1e);
const GOLD: Color = Color::hex(0xffd45c);
const BLUR_RADIUS: f32 = 6.0;
/// A result cannot be left for this long, since a player is still pressing as the game ends.
const RESULT_SECONDS: f32 = 1.0;
/// Android's Back key is `BrowserBack`.
const PAUSE_KEYS: [Key; 3] = [Key::Escape, Key::BrowserBack, Key::KeyP];
/// The least size of text that can be read, and of a button that a finger can hit, in logical pixels.
const MIN_TEXT_PIXELS: f32 = 15.0;
const MIN_BUTTON_PIXELS: f32 = 44.0;
const BUTTON_SIDE: f32 = 48.0;
const BUTTON_MARGIN: f32 = 8.0;
/// The headline and the prompt are this far from the middle, or further if the help needs the room.
const LINE_OFFSET: f32 = 110.0;
const HELP_CLEARANCE: f32 = 46.0;
const PLAY_KEYS: [Key; 2] = [Key::Enter, Key::NumpadEnter];

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Title,
    Playing,
    Paused,
    Over(&'static str),
}

pub struct Menu {
    pub font: Font,
    phase: Phase,
    title: &'static str,
    help: &'static str,
    size: Vec2,
    /// Design units to a logical pixel. It is large on a small screen.
    units_per_pixel: f32,
    /// In a wide window this lies past the design area, so the pause button keeps clear of the game.
    right_edge: f32,
    finished_games: u64,
    /// Seconds until the result can be left.
    result_wait: f32,
    hands: Hands,
    /// What the player has done in play, until the game takes it.
    actions: Vec<Action>,
}

impl Menu {
    pub fn new(
        title: &'static str,
        help: &'static str,
        size: Vec2,
        pack: &pack::Pack,
    ) -> spritekiln::Result<Self> {
        Ok(Self {
            font: Font::parse(pack.font("bold")?)?,
            phase: Phase::Title,
            title,
            help,
            size,
            units_per_pixel: 1.0,
            right_edge: size.x,
            finished_games: 0,
            result_wait: 0.0,
            hands: Hands::default(),
            actions: Vec::new(),
        })
    }

    pub fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    pub fn end(&mut self, headline: &'static str) {
        self.enter(Phase::Over(headline));
        self.result_wait = RESULT_SECONDS;
        self.actions.clear();
        self.finished_games += 1;
    }

    /// This size of text, or a larger one where the screen is too small for it.
    pub fn readable(&self, size: f32) -> f32 {
        size.max(MIN_TEXT_PIXELS * self.units_per_pixel)
    }

    fn pause_button(&self) -> Rect {
        let side = BUTTON_SIDE.max(MIN_BUTTON_PIXELS * self.units_per_pixel);
        Rect::new([self.right_edge - BUTTON_MARGIN - side, BUTTON_MARGIN], [side; 2])
    }

    /// Reads the frame's input. If a game starts in this frame, returns the seed for it.
    pub fn update(&mut self, frame: &Frame) -> Option<u64> {
        self.units_per_pixel = frame.scale_factor() / frame.screen().pixels_per_unit();
        self.right_edge = frame.screen().visible_area().max.x;
        let input = frame.input();
        let was_in_game = self.is_in_game();
        for event in input.events() {
            if let Some(action) = self.hands.follow(event) {
                self.act(action);
            }
            // A hidden page draws no frames, so the focus can go and come back between two of them.
            if self.is_playing() && *event == Event::Focused(false) {
                self.enter(Phase::Paused);
            }
        }
        if self.holds_result() {
            // A finger that goes down this early must not leave the result when it is lifted.
            self.hands.forget_drags();
            self.result_wait -= frame.delta();
        }
        if self.is_playing() && !input.has_focus() {
            self.enter(Phase::Paused);
        }
        let starts_game = self.is_in_game() && !was_in_game;
        starts_game.then_some(frame.seed().wrapping_add(self.finished_games))
    }

    /// The input that is meant for the game. Each action is given once, however many frames or steps go by.
    pub fn take_controls(&mut self) -> Controls {
        let steering_drags = self.hands.drags().filter(|drag| !self.began_on_pause_button(drag));
        let held_points = steering_drags.map(|drag| drag.position).collect();
        let held_keys = self.hands.keys().to_vec();
        Controls { actions: std::mem::take(&mut self.actions), held_keys, held_points }
    }

    fn is_in_game(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Paused)
    }

    fn holds_result(&self) -> bool {
        self.result_wait > 0.0
    }

    fn began_on_pause_button(&self, drag: &Drag) -> bool {
        self.pause_button().contains(drag.start)
    }

    fn act(&mut self, action: Action) {
        if self.is_playing() {
            self.act_in_play(action);
        } else if !self.holds_result() && self.leaves_menu(action) {
            self.enter(Phase::Playing);
        }
    }

    fn act_in_play(&mut self, action: Action) {
        match action {
            Action::Press(press) if PAUSE_KEYS.contains(&press.logical_key) => self.enter(Phase::Paused),
            Action::Lift(drag) if self.began_on_pause_button(&drag) => {
                if self.pause_button().contains(drag.position) {
                    self.enter(Phase::Paused);
                }
            }
            _ => self.actions.push(action),
        }
    }

    /// A finger counts when it is lifted, since the system may yet take it for a gesture of its own.
    fn leaves_menu(&self, action: Action) -> bool {
        match action {
            Action::Press(press) if PAUSE_KEYS.contains(&press.logical_key) => self.phase == Phase::Paused,
            Action::Press(press) => PLAY_KEYS.contains(&press.logical_key),
            Action::Lift(_) => true,
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        // The fingers that are down were meant for the phase before.
        self.hands.forget_drags();
    }

    /// Draws the game, and blurs it while the menu's words are over it. Play itself needs no extra pass.
    pub fn draw_behind(&self, frame: &mut Frame, draw_game: impl FnOnce(&mut Frame)) {
        if self.is_playing() {
            draw_game(frame);
        } else {
            frame.post_processed(&PostProcess::new().blur(BLUR_RADIUS), draw_game);
        }
    }

    pub fn draw(&self, frame: &mut Frame, score: u32) {
        frame.set_camera(frame.screen());
        let (headline, body, prompt) = match self.phase {
            Phase::Title => (self.title, self.help.to_owned(), "Press Enter or tap to play"),
            Phase::Paused => ("Paused", self.help.to_owned(), "Press Enter or tap to go on"),
            Phase::Over(headline) => {
                let prompt = if self.holds_result() { "" } else { "Press Enter or tap to play again" };
                (headline, format!("Score: {score}"), prompt)
            }
            Phase::Playing => return self.draw_pause_button(frame),
        };
        frame.draw(Sprite::rect(frame.screen().visible_area()).tinted(NIGHT.with_alpha(0.78)).layer(99));
        let pulse = GOLD.with_alpha(0.75 + 0.25 * (frame.seconds() * 4.0).cos());
        let body = self.lay_out(&body, 23.0);
        let offset = LINE_OFFSET.max(body.size().y / 2.0 + HELP_CLEARANCE);
        for (text, y, color) in [
            (self.lay_out(headline, 68.0), -offset, GOLD),
            (body, 0.0, Color::WHITE),
            (self.lay_out(prompt, 23.0), offset, pulse),
        ] {
            frame.draw(Sprite::new(&text).at(self.size / 2.0 + Vec2::Y * y).tinted(color).layer(99));
        }
    }

    fn lay_out(&self, string: &str, size: f32) -> Text {
        let style = TextStyle::new(&self.font, self.readable(size));
        let visible_width = 2.0 * self.right_edge - self.size.x;
        style.wrap(visible_width - 40.0).align(Align::Center).anchor([0.5; 2]).layout(string)
    }

    fn draw_pause_button(&self, frame: &mut Frame) {
        let button = self.pause_button();
        let scale = button.size().x / BUTTON_SIDE;
        for side in [-6.0, 6.0] {
            let bar = Rect::centered(button.center() + Vec2::X * side * scale, vec2(7.0, 22.0) * scale);
            frame.draw(Sprite::rect(bar.expanded([2.0 * scale; 2])).tinted(NIGHT.with_alpha(0.6)).layer(99));
            frame.draw(Sprite::rect(bar).layer(99));
        }
    }
}
