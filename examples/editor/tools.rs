//! What the pointer and the keys do on the map. None of this asks egui anything: what it takes never comes here.

use spritekiln::app::{Cursor, Event};
use spritekiln::prelude::*;

use super::Editor;
use super::scene::Piece;
use super::view::View;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    /// Each click places this sprite.
    Place(SpriteId),
    /// The selected piece follows the pointer, at this offset from it.
    Move(Vec2),
    /// This point of the map follows the pointer.
    Pan(Vec2),
}

impl Editor {
    pub fn use_tool(&mut self, frame: &Frame) {
        let input = frame.input();
        for event in input.events() {
            let camera = self.view.camera(frame);
            match event {
                Event::ButtonPressed(press) => {
                    if let Some(position) = press.position {
                        self.press(press.button, input.point_in(position, &camera), frame.library());
                    }
                }
                Event::PointerMoved(position) => self.drag_to(input.point_in(*position, &camera)),
                Event::ButtonReleased(_) | Event::ButtonCancelled(_)
                    if !matches!(self.tool, Tool::Place(_)) =>
                {
                    self.tool = Tool::Select;
                }
                Event::KeyPressed(press) => match press.logical_key {
                    Key::Delete | Key::Backspace => self.scene.remove_selected(),
                    Key::Escape => self.tool = Tool::Select,
                    Key::Home => self.view = View::whole(),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    fn press(&mut self, button: Button, point: Vec2, library: &Library) {
        if button != Button::Left {
            self.tool = Tool::Pan(point);
        } else if let Tool::Place(sprite) = self.tool {
            let entry = self.palette.entries.iter().find(|entry| entry.sprite == sprite);
            self.scene.add(Piece::new(entry.map_or("", |entry| &entry.name), sprite, point));
        } else {
            self.scene.selected = self.scene.piece_at(point, library);
            self.tool = match self.scene.selected_mut() {
                Some(piece) => Tool::Move(piece.position - point),
                None => Tool::Pan(point),
            };
        }
    }

    fn drag_to(&mut self, point: Vec2) {
        match (self.tool, self.scene.selected_mut()) {
            (Tool::Move(offset), Some(piece)) => piece.position = point + offset,
            (Tool::Pan(held), _) => self.view.center += held - point,
            _ => {}
        }
    }

    /// Sets the cursor, and shows what a click would place.
    pub fn draw_tool(&self, frame: &mut Frame, camera: &Camera) {
        let pointer = frame.input().pointer_in(camera);
        let is_on_piece = pointer.is_some_and(|point| self.scene.piece_at(point, frame.library()).is_some());
        frame.set_cursor(match self.tool {
            Tool::Place(_) => Cursor::Crosshair,
            Tool::Move(_) => Cursor::Move,
            Tool::Pan(_) => Cursor::Grabbing,
            Tool::Select if is_on_piece => Cursor::Pointer,
            Tool::Select => Cursor::Grab,
        });
        if let (Tool::Place(sprite), Some(point)) = (self.tool, pointer) {
            frame.draw(Sprite::new(sprite).at(point).tinted(Color::WHITE.with_alpha(0.6)));
        }
    }
}
