//! Makes clips of Aseprite's tags, whether they come from its JSON or from its own files.

use spritekiln_files::limits;

use super::frame::SheetClip;

/// A named run of frames in one Aseprite file.
pub(super) struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// With 0 the tag loops.
    pub repeats: u16,
}

impl Tag {
    /// A tag's name, or one made from its place among the tags.
    pub fn name_or_number(name: &str, number: usize) -> String {
        if name.is_empty() { format!("tag_{number}") } else { name.to_owned() }
    }

    /// What messages call the tag.
    pub fn element(&self) -> String {
        format!("tag {}", self.name)
    }

    pub fn frame_count(&self) -> usize {
        self.last - self.first + 1
    }

    /// Makes a clip of the frames at the positions in `span`, which is not empty.
    /// `frames_left` is how many more frames the clips of this sheet may have.
    pub fn clip(&self, span: &[usize], frames_left: &mut usize) -> Result<SheetClip, String> {
        // Aseprite counts each sweep of a ping-pong as one repeat, so a finite one is written out and played once.
        let is_finite_ping_pong = self.is_ping_pong && self.repeats > 0;
        let sweeps = if is_finite_ping_pong { usize::from(self.repeats) } else { 1 };
        *frames_left = frames_left
            .checked_sub(span.len().saturating_mul(sweeps))
            .ok_or_else(|| format!("the clips have more than the limit of {} frames", limits::CLIP_FRAMES))?;

        let mut sweep = span.to_vec();
        if self.is_reversed {
            sweep.reverse();
        }
        let mut frames = sweep.clone();
        for _ in 1..sweeps {
            // The frame at a turn shows once.
            sweep.reverse();
            frames.extend(&sweep[1..]);
        }
        let name = self.name.clone();
        if is_finite_ping_pong {
            Ok(SheetClip { name, frames, is_ping_pong: false, plays: 1 })
        } else {
            Ok(SheetClip { name, frames, is_ping_pong: self.is_ping_pong, plays: self.repeats })
        }
    }
}
