//! The chat: a field to type in, and the messages that were sent.

use std::collections::VecDeque;

use spritekiln::Result;
use spritekiln::prelude::*;

use super::{GOLD, PALE};

const PANEL: Rect = Rect { min: vec2(640.0, 20.0), max: vec2(940.0, 580.0) };
const LOG: Rect = Rect { min: vec2(658.0, 66.0), max: vec2(922.0, 516.0) };
const FIELD_BOX: Rect = Rect { min: vec2(654.0, 526.0), max: vec2(926.0, 566.0) };
const MESSAGE_GAP: f32 = 8.0;
const MAX_MESSAGES: usize = 30;
const MAX_MESSAGE_LENGTH: usize = 200;
/// The sender and the words are placeholders, so that no player can type a tag.
const MESSAGE: &str = "[name]{sender}[/name] {words}";
const FIRST_MESSAGES: [(&str, &str); 3] =
    [("Ranger", "anyone near the smithy? 👀"), ("Bard", "on my way 🎻🎶"), ("Cook", "مرحبا يا أصدقاء")];

pub struct Chat {
    style: TextStyle,
    markup: Markup,
    panel: SpriteId,
    title: Text,
    field: TextField,
    /// The newest is first.
    messages: VecDeque<Text>,
}

impl Chat {
    pub fn new(font: &Font, markup: &Markup, panel: SpriteId) -> Result<Self> {
        let style = TextStyle::new(font, 17.0).color(PALE);
        let field = TextField::new(&style, FIELD_BOX.expanded([-10.0, 0.0]))
            .max_length(MAX_MESSAGE_LENGTH)
            .placeholder("Say something…")
            .clears_on_submit();
        let title =
            markup.parse("[b]Party[/b]  [size=14][size=130%][icon=enter_key][/size] to chat[/size]")?;
        let mut chat = Self {
            title: TextStyle::new(font, 20.0).layout_rich(&title),
            style: style.wrap(LOG.size().x),
            markup: markup.clone(),
            panel,
            field,
            messages: VecDeque::new(),
        };
        for (sender, words) in FIRST_MESSAGES {
            chat.add_message(sender, words)?;
        }
        Ok(chat)
    }

    fn add_message(&mut self, sender: &str, words: &str) -> Result<()> {
        let message = self.markup.format(MESSAGE, &[("sender", &sender), ("words", &words)])?;
        self.messages.push_front(self.style.layout_rich(&message));
        self.messages.truncate(MAX_MESSAGES);
        Ok(())
    }

    /// Returns whether the frame's keys were meant for the chat.
    pub fn update(&mut self, frame: &mut Frame) -> Result<bool> {
        let response = frame.edit_text(&mut self.field);
        for words in response.submitted.iter().filter(|words| !words.trim().is_empty()) {
            self.add_message("You", words)?;
        }
        if !response.took_keys && frame.input().key_pressed(Key::Enter) {
            self.field.set_focus(true);
        }
        Ok(response.took_keys)
    }

    pub fn draw(&self, frame: &mut Frame) {
        frame.draw(Sprite::panel(self.panel, PANEL));
        frame.draw(Sprite::new(&self.title).at(PANEL.min + vec2(18.0, 14.0)).tinted(PALE));
        frame.scissored(LOG, |frame| {
            let mut top = LOG.max.y;
            for message in &self.messages {
                top -= message.size().y + MESSAGE_GAP;
                frame.draw(Sprite::new(message).at([LOG.min.x, top]));
            }
        });
        let border = if self.field.has_focus() { GOLD } else { Color::hex(0x4d4668) };
        frame.draw(
            Sprite::new(Shape::rounded_rect(FIELD_BOX.size(), 8.0)).at(FIELD_BOX.center()).tinted(border),
        );
        let inside = Shape::rounded_rect(FIELD_BOX.size() - 3.0, 6.5);
        frame.draw(Sprite::new(inside).at(FIELD_BOX.center()).tinted(Color::hex(0x0d0b18)));
        frame.draw(&self.field);
    }
}
