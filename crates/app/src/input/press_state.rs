//! Tracks which keys or buttons are held, and which changed since the last frame.

use winit::event::ElementState;

/// The state of a set of keys or buttons. One that is tapped within a frame is both pressed and released.
#[derive(Debug)]
pub(super) struct PressState<T> {
    pub down: Vec<T>,
    pub pressed: Vec<T>,
    pub released: Vec<T>,
}

impl<T: Copy + PartialEq> PressState<T> {
    pub fn new() -> Self {
        Self { down: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }

    pub fn set(&mut self, button: T, state: ElementState) {
        let was_down = self.down.contains(&button);
        match state {
            ElementState::Pressed if !was_down => {
                self.down.push(button);
                self.pressed.push(button);
            }
            ElementState::Released if was_down => {
                self.down.retain(|other| *other != button);
                self.released.push(button);
            }
            // Auto-repeat, and the release of what was never seen to go down, change nothing.
            _ => {}
        }
    }

    pub fn release_all(&mut self) {
        self.released.append(&mut self.down);
    }

    pub fn end_frame(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}
