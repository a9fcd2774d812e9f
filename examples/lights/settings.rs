//! The parts of the picture that keys switch on and off.

use spritekiln::prelude::*;

#[derive(Clone, Copy, Debug)]
pub enum Feature {
    Lights,
    Shadows,
    Fog,
    Bloom,
    Grading,
    Vignette,
}

pub const SWITCHES: [(Feature, Key); 6] = [
    (Feature::Lights, Key::Digit1),
    (Feature::Shadows, Key::Digit2),
    (Feature::Fog, Key::Digit3),
    (Feature::Bloom, Key::Digit4),
    (Feature::Grading, Key::Digit5),
    (Feature::Vignette, Key::Digit6),
];

pub struct Settings {
    features: [bool; SWITCHES.len()],
    pub shows_statistics: bool,
}

impl Settings {
    pub fn new() -> Self {
        Self { features: [true; SWITCHES.len()], shows_statistics: false }
    }

    pub fn is_on(&self, feature: Feature) -> bool {
        self.features[feature as usize]
    }

    pub fn read_keys(&mut self, input: &Input) {
        for (feature, key) in SWITCHES {
            self.features[feature as usize] ^= input.key_pressed(key);
        }
        self.shows_statistics ^= input.key_pressed(Key::Tab);
    }
}
