//! Values that change over a particle's life.

use glam::Vec4;

/// The most keys of a curve. The shader has room for no more.
pub const MAX_KEYS: usize = 16;

/// Keys at even steps from birth to death, with straight lines between them. There is one at least.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(Vec<Vec4>);

impl Curve {
    /// No keys give a curve of ones, and too many are thinned to an even [`MAX_KEYS`].
    pub(super) fn new(keys: impl IntoIterator<Item = Vec4>) -> Self {
        let all = Self(keys.into_iter().collect());
        match all.0.len() {
            0 => Self(vec![Vec4::ONE]),
            1..=MAX_KEYS => all,
            _ => Self((0..MAX_KEYS).map(|key| all.at(key as f32 / (MAX_KEYS - 1) as f32)).collect()),
        }
    }

    /// The keys, from birth to death.
    pub fn keys(&self) -> &[Vec4] {
        &self.0
    }

    /// The value at a share of the life, from 0 to 1.
    pub(super) fn at(&self, share: f32) -> Vec4 {
        let last = self.0.len() - 1;
        let place = share * last as f32;
        let before = (place as usize).min(last);
        self.0[before].lerp(self.0[(before + 1).min(last)], place - before as f32)
    }
}
