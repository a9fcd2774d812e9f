//! Tells taps from drags, and moves the view by the mouse, fingers and keys.

use spritekiln::app::{Event, KeyPress};
use spritekiln::prelude::*;

use super::view::View;

/// A press that moves further than this many logical pixels is a drag.
const TAP_SLOP: f32 = 10.0;
const ZOOM_PER_NOTCH: f32 = 1.35;
/// Held arrows cross the window's short side this many times a second.
const KEY_PAN_SPEED: f32 = 1.0;

/// What the player asks of the game itself.
pub enum Request {
    /// At a point of the design area.
    Tap(Vec2),
    Key(Key),
}

#[derive(Clone, Copy, Default)]
enum Press {
    #[default]
    None,
    /// Down since it was at this point.
    Still(Vec2),
    /// Last seen at this point.
    Dragging(Vec2),
    /// A second finger has joined it.
    Pinching,
}

#[derive(Default)]
pub struct Controls {
    press: Press,
    fingers: usize,
}

impl Controls {
    /// Moves the view, and returns the rest of the frame's input in its order.
    pub fn update(&mut self, frame: &Frame, view: &mut View) -> Vec<Request> {
        let input = frame.input();
        let slop = TAP_SLOP * frame.scale_factor() / frame.screen().pixels_per_unit();
        let requests =
            input.events().iter().filter_map(|event| self.follow(event, input, slop, view)).collect();
        let camera = view.camera();
        if let Some(pinch) = input.pinch() {
            let held = input.point_in(pinch.center - pinch.pan, &camera);
            view.drag(held, input.point_in(pinch.center, &camera), pinch.zoom);
        }
        if input.wheel().y != 0.0 {
            let pointer = input.pointer_in(&camera).unwrap_or(camera.center());
            view.zoom_around(pointer, ZOOM_PER_NOTCH.powf(input.wheel().y));
        }
        if !input.modifiers().is_shortcut() {
            pan_by_keys(frame, view);
        }
        requests
    }

    fn follow(&mut self, event: &Event, input: &Input, slop: f32, view: &mut View) -> Option<Request> {
        match (event, self.press) {
            (Event::KeyPressed(press), _) if !press.modifiers.is_shortcut() => return press_key(press, view),
            (Event::TouchStarted(_), _) => {
                self.fingers += 1;
                if self.fingers > 1 {
                    self.press = Press::Pinching;
                }
            }
            (Event::TouchEnded(_) | Event::TouchCancelled(_), _) => {
                self.fingers = self.fingers.saturating_sub(1)
            }
            (Event::ButtonPressed(press), _) if press.button == Button::Left => {
                self.press = Press::Still(press.position?)
            }
            (Event::PointerMoved(point), Press::Still(start)) if point.distance(start) <= slop => {}
            (Event::PointerMoved(point), Press::Still(last) | Press::Dragging(last)) => {
                let camera = view.camera();
                view.drag(input.point_in(last, &camera), input.point_in(*point, &camera), 1.0);
                self.press = Press::Dragging(*point);
            }
            (Event::ButtonReleased(release), press) if release.button == Button::Left => {
                self.press = Press::None;
                if let Press::Still(point) = press {
                    return Some(Request::Tap(point));
                }
            }
            (Event::ButtonCancelled(Button::Left), _) => self.press = Press::None,
            _ => {}
        }
        None
    }
}

/// A letter goes by what is printed on its key. A digit goes by its place, since some layouts type digits with Shift.
fn press_key(press: &KeyPress, view: &mut View) -> Option<Request> {
    let center = view.camera().center();
    match (press.key, press.character) {
        (Key::Digit1 | Key::Digit2 | Key::Digit3, _) if !press.is_repeat => {
            return Some(Request::Key(press.key));
        }
        (_, Some('+' | '=')) => view.zoom_around(center, ZOOM_PER_NOTCH),
        (_, Some('-')) => view.zoom_around(center, 1.0 / ZOOM_PER_NOTCH),
        _ if !press.is_repeat => return Some(Request::Key(press.logical_key)),
        _ => {}
    }
    None
}

fn pan_by_keys(frame: &Frame, view: &mut View) {
    let direction = frame.input().direction();
    if direction != Vec2::ZERO {
        let camera = view.camera();
        let speed = KEY_PAN_SPEED * camera.visible_area().size().min_element();
        view.drag(camera.center() + direction * speed * frame.delta(), camera.center(), 1.0);
    }
}
