//! Clips. A frame holds a number, which is a sprite's position or a frame of a puppet's timeline.

use spritekiln_core::internal::{ArtExt, ClipExt, NumberedClip};
use spritekiln_core::{Art, Clip, SpriteId};

use crate::codec::{Decoded, invalid, require, stored_struct};

pub(crate) struct StoredClip {
    /// Each is the step from the number before it, which is mostly 1, and the seconds that it lasts.
    frames: Vec<(i32, f32)>,
    /// Each with the position of its frame.
    labels: Vec<(usize, String)>,
    /// It is 0 for a clip that loops.
    plays: u16,
    is_ping_pong: bool,
}

stored_struct!(StoredClip { frames, labels, plays, is_ping_pong }, |clip| {
    clip.labels.iter().all(|(position, _)| *position < clip.frames.len())
});

impl StoredClip {
    pub fn of(clip: &Clip, mut number_of: impl FnMut(SpriteId) -> usize) -> Self {
        Self::with_numbers(clip, |position| number_of(clip.frames()[position].sprite))
    }

    pub fn numbered(clip: &Clip) -> Self {
        Self::with_numbers(clip, |position| clip.number_of_frame(position) as usize)
    }

    fn with_numbers(clip: &Clip, mut number_at: impl FnMut(usize) -> usize) -> Self {
        let (frames, labels) = Default::default();
        let mut stored =
            Self { frames, labels, plays: clip.plays().unwrap_or(0), is_ping_pong: clip.is_ping_pong() };
        let mut last_number = 0;
        for (position, frame) in clip.frames()[..clip.forward_len()].iter().enumerate() {
            let number = number_at(position) as i32;
            stored.frames.push((number - last_number, frame.seconds));
            stored.labels.extend(frame.labels.iter().map(|label| (position, label.clone())));
            last_number = number;
        }
        stored
    }

    /// Each frame's number, which must be under `count`, and its seconds.
    pub fn frames(&self, count: usize) -> Decoded<Vec<(usize, f32)>> {
        let mut number: i64 = 0;
        let mut frames = Vec::with_capacity(self.frames.len());
        for &(step, seconds) in &self.frames {
            number += i64::from(step);
            require((0..count as i64).contains(&number), "a clip")?;
            frames.push((number as usize, seconds));
        }
        Ok(frames)
    }

    /// Gives a clip of these frames its labels and its way of playing.
    pub fn finish(self, plain: Clip) -> Clip {
        let clip = plain.with_labels(self.labels).repeated(self.plays);
        if self.is_ping_pong { clip.ping_pong() } else { clip }
    }

    pub fn add_to(self, art: &mut Art, name: String) -> Decoded<()> {
        let frames = self.frames(art.sprites().len())?;
        art.add_clip(name, frames, |plain| self.finish(plain)).map_err(|_| invalid("a clip"))
    }

    pub fn into_numbered(self) -> Decoded<Clip> {
        let plain = Clip::numbered(self.frames(i32::MAX as usize)?).map_err(|error| error.to_string())?;
        Ok(self.finish(plain))
    }
}
