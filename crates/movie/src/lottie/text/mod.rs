//! Text layers, whose letters are laid out already.

mod animator;
mod baseline;
mod document;
mod draw;
mod layout;
mod selector;

pub use self::animator::{Animator, Attribute, Look};
pub use self::baseline::{Baseline, TextPath};
pub use self::document::Document;
pub use self::layout::{Grouping, Layout, Line, PlacedLetter, Unit, UnitCounts};
pub use self::selector::{RangeShape, Selector};
use crate::lottie::Property;

/// Glyphs are kept at this font size, as Lottie's embedded ones are.
pub const EM: f64 = 100.0;

pub struct Text {
    pub documents: Vec<Document>,
    /// The index of the document that shows.
    pub document_index: Property,
    pub animators: Vec<Animator>,
    /// Where the anchor of each letter's group lies, in percent of half the group's width and of the font's ascent.
    pub alignment: Property,
    pub path: Option<TextPath>,
}

impl Text {
    pub fn properties(&self) -> Vec<&Property> {
        let mut properties = vec![&self.document_index, &self.alignment];
        properties.extend(self.animators.iter().flat_map(Animator::properties));
        properties.extend(self.path.iter().flat_map(TextPath::properties));
        properties
    }
}
