//! Resolves the references between characters, once all tags are read.

use std::collections::BTreeSet;
use std::mem;

use spritekiln_movie::swf::{Character, Movie, Timeline};
use swf::CharacterId;

use super::loader::{Loader, describe};
use crate::animation::find_cycles;

/// A shape's use of a bitmap, or a timeline's use of a character.
pub(super) struct Reference {
    pub from: CharacterId,
    pub to: CharacterId,
}

impl Loader<'_> {
    /// Breaks cycles, finds the length of each clip, and warns of characters that are missing.
    pub fn resolve_references(&mut self) {
        let cycles = find_cycles(self.movie.characters.keys().copied(), |id| children_of(&self.movie, id));
        self.break_cycles(&cycles.back_edges);

        let mut references = mem::take(&mut self.references);
        // A clip's length may depend on its children's, so the children come first.
        for id in cycles.post_order {
            let children = children_of(&self.movie, id);
            references.extend(children.iter().map(|&child| Reference { from: id, to: child }));
            if let Some(length) = clip_length(&self.movie, id, &children) {
                self.movie.clip_lengths.insert(id, length);
            }
        }

        for Reference { from, to } in references {
            if !self.movie.characters.contains_key(&to) {
                self.warn(from, format!("it uses symbol {to}, which the file does not hold"));
            }
        }
    }

    fn break_cycles(&mut self, back_edges: &BTreeSet<(CharacterId, CharacterId)>) {
        for (&parent, character) in &mut self.movie.characters {
            if let Character::MovieClip(timeline) = character {
                timeline.remove_characters(|child| back_edges.contains(&(parent, child)));
            }
        }
        for &(parent, child) in back_edges {
            self.warn(child, format!("it contains itself, so the copy in {} is left out", describe(parent)));
        }
    }
}

fn children_of(movie: &Movie, id: CharacterId) -> Vec<CharacterId> {
    movie.timeline(id).map(Timeline::characters).unwrap_or_default()
}

/// Returns `None` if neither the character nor anything in it moves.
fn clip_length(movie: &Movie, id: CharacterId, children: &[CharacterId]) -> Option<u32> {
    let timeline = movie.timeline(id)?;
    if timeline.frame_count > 1 {
        return Some(timeline.frame_count);
    }
    children.iter().filter_map(|child| movie.clip_lengths.get(child).copied()).max()
}
