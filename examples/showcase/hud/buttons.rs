//! The row of buttons along the bottom. It offers whatever can be done now.

use spritekiln::Result;
use spritekiln::prelude::*;

use super::super::battle::Phase;
use super::super::battle::soldier::Weapon;
use super::super::game::{Command, State};
use super::super::scene::figures::Figures;
use super::{CREAM, GOLD, INK, MARGIN, draw_panel};

pub const HEIGHT: f32 = 64.0;
const MAX_WIDTH: f32 = 104.0;
const GAP: f32 = 6.0;
const ICON_SIDE: f32 = 36.0;
const LIT: Color = Color::hex(0x5b3fa8);

pub struct Icons {
    horn: SpriteId,
    fast: SpriteId,
    pause: SpriteId,
    lens: SpriteId,
    flame: SpriteId,
}

impl Icons {
    pub fn new(library: &Library) -> Result<Self> {
        let [horn, fast, pause, lens, flame] =
            library.sprites_named(["horn", "fast", "pause", "lens", "flame"])?;
        Ok(Self { horn, fast, pause, lens, flame })
    }
}

pub struct Button {
    pub command: Command,
    pub key: Key,
    pub area: Rect,
    key_name: &'static str,
    label: &'static str,
    price: Option<u32>,
    is_affordable: bool,
    is_lit: bool,
}

pub fn row(state: &State, is_close: bool, screen: Rect) -> Vec<Button> {
    let battle = &state.battle;
    let priced = |command: Command, price: u32| Button {
        price: Some(price),
        is_affordable: price <= battle.gold,
        ..Button::new(command)
    };
    let lit = |command: Command, is_lit: bool| Button { is_lit, ..Button::new(command) };

    let post = state.plot.filter(|_| !battle.is_over()).map(|plot| &battle.posts[plot]);
    let mut row = Vec::new();
    match post {
        Some(None) => row.extend(Weapon::ALL.map(|weapon| priced(Command::Hire(weapon), weapon.price()))),
        Some(Some(soldier)) => {
            row.extend(soldier.promotion_price().map(|price| priced(Command::Promote, price)))
        }
        None => {}
    }
    if matches!(post, Some(Some(_))) || is_close {
        row.push(lit(Command::Look, is_close));
    }
    match battle.phase {
        Phase::Calm => row.push(lit(Command::SoundHorn, true)),
        Phase::Wave => {
            row.extend([lit(Command::ToggleFast, state.is_fast), lit(Command::TogglePause, state.is_paused)])
        }
        Phase::Won | Phase::Lost => row.push(lit(Command::PlayAgain, true)),
    }

    let count = row.len() as f32;
    let pitch = ((screen.size().x - 2.0 * MARGIN + GAP) / count).min(MAX_WIDTH + GAP);
    for (index, button) in row.iter_mut().enumerate() {
        let x = screen.center().x + (index as f32 - (count - 1.0) / 2.0) * pitch;
        button.area = Rect::centered([x, screen.max.y - MARGIN - HEIGHT / 2.0], [pitch - GAP, HEIGHT]);
    }
    row
}

impl Button {
    fn new(command: Command) -> Self {
        let (label, key, key_name) = match command {
            Command::Hire(Weapon::Bow) => ("Bow", Key::Digit1, "1"),
            Command::Hire(Weapon::Mortar) => ("Mortar", Key::Digit2, "2"),
            Command::Hire(Weapon::Staff) => ("Frost", Key::Digit3, "3"),
            Command::Promote => ("Promote", Key::KeyU, "U"),
            Command::Look => ("Look", Key::KeyL, "L"),
            Command::SoundHorn => ("Horn", Key::KeyH, "H"),
            Command::ToggleFast => ("Fast", Key::KeyF, "F"),
            Command::TogglePause => ("Pause", Key::KeyP, "P"),
            Command::PlayAgain => ("Play again", Key::KeyR, "R"),
        };
        Self {
            command,
            key,
            area: Rect::EMPTY,
            key_name,
            label,
            price: None,
            is_affordable: true,
            is_lit: false,
        }
    }

    pub fn draw(&self, frame: &mut Frame, font: &Font, icons: &Icons, figures: &Figures) {
        let area = self.area;
        let opacity = if self.is_affordable { 1.0 } else { 0.4 };
        draw_panel(frame, area, if self.is_lit { LIT } else { INK });

        let icon = match self.command {
            Command::Hire(weapon) => figures.weapons[weapon as usize],
            Command::Promote => figures.hats[2],
            Command::Look => icons.lens,
            Command::SoundHorn => icons.horn,
            Command::ToggleFast => icons.fast,
            Command::TogglePause => icons.pause,
            Command::PlayAgain => icons.flame,
        };
        // A weapon is long and thin, so it lies across its square.
        let sprite =
            Sprite::new(icon).rotated(if matches!(self.command, Command::Hire(_)) { 0.7 } else { 0.0 });
        let bounds = frame.library()[icon].bounds().transformed(sprite.transform());
        let scale = ICON_SIDE / bounds.size().max_element();
        let place = vec2(area.center().x, area.min.y + 24.0) - bounds.center() * scale;
        frame.draw(sprite.at(place).scaled(scale).tinted(Color::WHITE.with_alpha(opacity)));

        let mut label = |string: &str, size: f32, anchor: Vec2, color: Color| {
            let text = TextStyle::new(font, size).weight(700.0).anchor(anchor).layout(string);
            let inside = area.expanded([-6.0, -2.0]);
            frame.draw(Sprite::new(&text).at(inside.min + inside.size() * anchor).tinted(color));
        };
        label(self.label, 15.0, vec2(0.5, 1.0), CREAM.with_alpha(opacity));
        label(self.key_name, 12.0, vec2(0.0, 0.0), CREAM.with_alpha(0.5));
        if let Some(price) = self.price {
            label(&price.to_string(), 15.0, vec2(1.0, 0.0), GOLD.with_alpha(opacity));
        }
    }
}
