//! Tracks which keys or buttons are held, and which changed since the last frame.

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

    pub fn is_down(&self, button: T) -> bool {
        self.down.contains(&button)
    }

    pub fn press(&mut self, button: T) {
        self.hold(button);
        self.pressed.push(button);
    }

    /// Marks it as held, with no press: that happened in another window.
    pub fn hold(&mut self, button: T) {
        if !self.is_down(button) {
            self.down.push(button);
        }
    }

    pub fn release(&mut self, button: T) {
        self.down.retain(|other| *other != button);
        self.released.push(button);
    }

    /// Lets go with no release, and takes back the press if the game has not seen it yet.
    pub fn cancel(&mut self, button: T) {
        self.down.retain(|other| *other != button);
        if let Some(index) = self.pressed.iter().rposition(|other| *other == button) {
            self.pressed.remove(index);
        }
    }

    pub fn end_frame(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}
