//! Colours in 8-bit sRGB.

/// An sRGB colour with straight alpha, as an art tool shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self([0; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// A colour with its alpha.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self([red, green, blue, alpha])
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb(red, green, blue)
    }

    /// The same colour with another alpha, from 0 to 1.
    #[inline]
    #[must_use]
    pub const fn with_alpha(mut self, alpha: f32) -> Self {
        self.0[3] = (alpha * 255.0 + 0.5) as u8;
        self
    }

    /// The colour that lies `amount` of the way to `other`, from 0 to 1.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f32::from(self.0[channel]);
            let to = f32::from(other.0[channel]);
            (from + (to - from) * amount + 0.5) as u8
        }))
    }

    /// Alpha, from 0 to 1.
    pub const fn alpha(self) -> f32 {
        self.0[3] as f32 / 255.0
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        self.0
    }

    /// Red, green, blue and alpha, each from 0 to 1.
    pub fn to_f32(self) -> [f32; 4] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }
}

impl From<[u8; 4]> for Color {
    fn from(rgba: [u8; 4]) -> Self {
        Self(rgba)
    }
}
