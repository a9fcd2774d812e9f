//! The items of the table of movies, and the choice of those that a file's frames need.

use std::collections::BTreeSet;
use std::sync::Arc;

use spritekiln_movie::{lottie, swf};

use super::swf::{read_movie, write_movie};
use crate::codec::{Decoded, Reader, Writer, invalid};
use crate::tables::{Kind, TableWriters};

// The byte that a movie starts with.
const LOTTIE: u8 = 0;
const SWF: u8 = 1;

pub(crate) enum Movie {
    Lottie(Arc<lottie::Animation>),
    Swf(Arc<swf::Movie>),
}

impl Movie {
    pub fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        match reader.byte()? {
            LOTTIE => reader.get().map(Self::Lottie),
            SWF => read_movie(reader).map(Arc::new).map(Self::Swf),
            _ => Err(invalid("an animation")),
        }
    }
}

/// The movies that the frames of one file are of. A SWF has the characters that those frames start from.
#[derive(Default)]
pub(crate) struct UsedMovies(Vec<(Movie, BTreeSet<swf::CharacterId>)>);

impl UsedMovies {
    /// Returns the animation's position among those that are used.
    pub fn lottie(&mut self, animation: Arc<lottie::Animation>) -> usize {
        let known = self
            .0
            .iter()
            .rposition(|(used, _)| matches!(used, Movie::Lottie(used) if Arc::ptr_eq(used, &animation)));
        known.unwrap_or_else(|| self.push(Movie::Lottie(animation)))
    }

    /// The same for a SWF.
    pub fn swf(&mut self, movie: Arc<swf::Movie>, character: swf::CharacterId) -> usize {
        let known = self
            .0
            .iter()
            .rposition(|(used, _)| matches!(used, Movie::Swf(used) if Arc::ptr_eq(used, &movie)));
        let position = known.unwrap_or_else(|| self.push(Movie::Swf(movie)));
        self.0[position].1.insert(character);
        position
    }

    fn push(&mut self, movie: Movie) -> usize {
        self.0.push((movie, BTreeSet::new()));
        self.0.len() - 1
    }

    /// Returns the number of each in its table.
    pub fn add_to(self, tables: &mut TableWriters) -> Decoded<Vec<usize>> {
        let mut numbers = Vec::new();
        for (movie, roots) in self.0 {
            let mut writer = Writer::new(tables);
            match movie {
                Movie::Lottie(animation) => writer.put(&(LOTTIE, animation)),
                Movie::Swf(movie) => {
                    writer.byte(SWF);
                    write_movie(&movie, roots, &mut writer);
                }
            }
            let bytes = writer.finish()?;
            numbers.push(tables.add(Kind::Movies, bytes));
        }
        Ok(numbers)
    }
}
