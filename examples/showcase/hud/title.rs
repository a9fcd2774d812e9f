//! The title screen, which asks for the player's name.

use spritekiln::app::{ButtonEvent, Event};
use spritekiln::prelude::*;

use super::super::TITLE;
use super::super::scene::figures::Figures;
use super::{CREAM, GOLD, INK, draw_panel};

const SIZE: Vec2 = vec2(344.0, 324.0);
/// These two are measured from the middle of the panel.
const FIELD: Rect = Rect { min: vec2(-150.0, 44.0), max: vec2(150.0, 88.0) };
const BEGIN: Rect = Rect { min: vec2(-150.0, 98.0), max: vec2(150.0, 146.0) };
const DEFAULT_NAME: &str = "Warden";

pub struct Title {
    field: TextField,
    heading: Text,
    question: Text,
    begin: Text,
    is_begin_held: bool,
}

impl Title {
    pub fn new(font: &Font) -> Self {
        let bold = |size: f32| TextStyle::new(font, size).weight(700.0).anchor([0.5; 2]);
        let style = TextStyle::new(font, 20.0).color(CREAM);
        let mut field = TextField::new(&style, FIELD).placeholder(DEFAULT_NAME).max_length(18);
        field.set_focus(true);
        Self {
            field,
            heading: bold(38.0).shadow([0.0, 3.0], 3.0, Color::BLACK).layout(TITLE),
            question: TextStyle::new(font, 16.0).anchor([0.5; 2]).layout("Who takes the watch tonight?"),
            begin: bold(20.0).layout("Begin"),
            is_begin_held: false,
        }
    }

    pub fn ask_name(&mut self, frame: &mut Frame, camera: &Camera, figures: &Figures) -> Option<String> {
        let center = camera.center();
        let field_area = FIELD.translated(center);
        let begin_area = BEGIN.translated(center);
        self.field.set_area(field_area.expanded([-14.0, 0.0]));
        frame.edit_text(&mut self.field);

        draw_panel(frame, Rect::centered(center, SIZE), INK);
        frame.draw(Sprite::new(figures.captain(frame.seconds())).at(center - Vec2::Y * 44.0).scaled(1.25));
        frame.draw(Sprite::new(&self.heading).at(center - Vec2::Y * 14.0).tinted(GOLD));
        frame.draw(Sprite::new(&self.question).at(center + Vec2::Y * 26.0).tinted(CREAM));
        draw_panel(frame, field_area, Color::BLACK);
        frame.draw(&self.field);
        draw_panel(frame, begin_area, GOLD);
        frame.draw(Sprite::new(&self.begin).at(begin_area.center()).tinted(INK));

        let input = frame.input();
        let is_on_begin = |event: &ButtonEvent| {
            event.position.is_some_and(|point| begin_area.contains(input.point_in(point, camera)))
        };
        let mut begins = false;
        for event in input.events() {
            match event {
                Event::KeyPressed(press) => begins |= matches!(press.key, Key::Enter | Key::NumpadEnter),
                Event::ButtonPressed(press) => self.is_begin_held = is_on_begin(press),
                Event::ButtonReleased(release) => begins |= self.is_begin_held && is_on_begin(release),
                _ => {}
            }
        }
        let name = self.field.string().trim();
        begins.then(|| if name.is_empty() { DEFAULT_NAME } else { name }.to_owned())
    }
}
