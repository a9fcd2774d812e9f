use crate::Color;

/// Colours to swap as art is baked, for teams and themes.
///
/// It applies to fills, strokes, gradient stops, patterns, floods and shadows, and not to bitmaps or
/// masks. A colour matches by its red, green and blue, and keeps its own transparency.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct ColorMap {
    swaps: Vec<(Color, Color)>,
}

impl ColorMap {
    /// A map that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a swap. If a colour is given twice, the last swap counts.
    pub fn swap(mut self, from: Color, to: Color) -> Self {
        self.swaps.push((from.with_alpha(1.0), to));
        self
    }

    /// What a colour becomes.
    pub fn apply(&self, color: Color) -> Color {
        let swap = self.swaps.iter().rfind(|(from, _)| *from == color.with_alpha(1.0));
        swap.map_or(color, |(_, to)| to.with_alpha(to.alpha() * color.alpha()))
    }
}

/// Combines [`ColorMap`]s.
pub trait ColorMapExt {
    /// This map, with the swaps of `fallback` for the colours that it leaves alone.
    fn or(&self, fallback: &Self) -> Self;
}

#[doc(hidden)]
impl ColorMapExt for ColorMap {
    fn or(&self, fallback: &Self) -> Self {
        Self { swaps: [&fallback.swaps[..], &self.swaps].concat() }
    }
}
