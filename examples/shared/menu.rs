//! The title, the pause and the game over that the three games share.

use spritekiln::prelude::*;

const NIGHT: Color = Color::hex(0x0d0b1e);
const GOLD: Color = Color::hex(0xffd45c);
const BLUR_RADIUS: f32 = 6.0;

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
    finished_games: u64,
}

impl Menu {
    pub fn new(title: &'static str, help: &'static str, size: Vec2) -> spritekiln::Result<Self> {
        let font = Font::parse(notosans::BOLD_TTF)?;
        Ok(Self { font, phase: Phase::Title, title, help, size, finished_games: 0 })
    }

    pub fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    pub fn end(&mut self, headline: &'static str) {
        self.phase = Phase::Over(headline);
        self.finished_games += 1;
    }

    fn pause_button(&self) -> Rect {
        Rect::new([self.size.x - 56.0, 8.0], [48.0, 48.0])
    }

    /// If a game starts in this frame, returns the seed for it.
    pub fn update(&mut self, frame: &Frame) -> Option<u64> {
        let (input, before) = (frame.input(), self.phase);
        let click = input.pointer().filter(|_| input.button_pressed(Button::Left));
        let pauses = input.key_pressed(Key::Escape) || input.key_pressed(Key::KeyP);
        let enters = input.key_pressed(Key::Enter) || input.key_pressed(Key::NumpadEnter);
        self.phase = match before {
            Phase::Playing if pauses || !input.has_focus() => Phase::Paused,
            Phase::Playing if click.is_some_and(|point| self.pause_button().contains(point)) => Phase::Paused,
            Phase::Paused if pauses => Phase::Playing,
            _ if click.is_some() || enters => Phase::Playing,
            phase => phase,
        };
        let starts_game = matches!(before, Phase::Title | Phase::Over(_)) && self.is_playing();
        starts_game.then_some(frame.seed().wrapping_add(self.finished_games))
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
                (headline, format!("Score: {score}"), "Press Enter or tap to play again")
            }
            Phase::Playing => {
                for side in [-6.0, 6.0] {
                    let bar = Rect::centered(self.pause_button().center() + Vec2::X * side, [7.0, 22.0]);
                    frame.draw(Sprite::rect(bar.expanded([2.0; 2])).tinted(NIGHT.with_alpha(0.6)).layer(99));
                    frame.draw(Sprite::rect(bar).layer(99));
                }
                return;
            }
        };
        frame.draw(Sprite::rect(frame.screen().visible_area()).tinted(NIGHT.with_alpha(0.78)).layer(99));
        let pulse = GOLD.with_alpha(0.75 + 0.25 * (frame.seconds() * 4.0).cos());
        for (string, size, y, color) in
            [(headline, 68.0, -110.0, GOLD), (&body, 23.0, 0.0, Color::WHITE), (prompt, 23.0, 110.0, pulse)]
        {
            let style = TextStyle::new(&self.font, size)
                .wrap(self.size.x - 40.0)
                .align(Align::Center)
                .anchor([0.5; 2]);
            frame.draw(
                Sprite::new(&style.layout(string)).at(self.size / 2.0 + Vec2::Y * y).tinted(color).layer(99),
            );
        }
    }
}
