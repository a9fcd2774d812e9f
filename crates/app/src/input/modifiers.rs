//! Shift, Control, Alt and the logo key.

/// The modifiers that are held, on either side of the keyboard. AltGr, which only picks a character, is none.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn pace(input: &Input) -> f32 {
///     if input.modifiers().shift { 2.0 } else { 1.0 }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Modifiers {
    /// Shift.
    pub shift: bool,
    /// Control.
    pub control: bool,
    /// Alt, which Apple calls Option.
    pub alt: bool,
    /// The Windows key, or Apple's Command key.
    pub logo: bool,
    /// The key for shortcuts: Command on Apple's devices, in a browser too, and Control elsewhere.
    pub command: bool,
}

impl Modifiers {
    /// Whether Control, Alt or the logo key is held. A key is then part of a shortcut, and should not steer a game.
    pub fn is_shortcut(self) -> bool {
        self.control || self.alt || self.logo
    }
}
