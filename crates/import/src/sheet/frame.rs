//! The frames and clips that a sheet describes, whatever its format.

use glam::{IVec2, UVec2, Vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::PixelRect;

/// One frame of a sheet. Lengths are in pixels, from the top left of the untrimmed, upright frame.
#[derive(Clone, Default)]
pub(super) struct Frame {
    pub name: String,
    /// Where the frame's pixels are stored, from the top left of the sheet's image.
    pub area: PixelRect,
    /// Whether the pixels are stored a quarter turn clockwise.
    pub is_rotated: bool,
    /// Whether they are stored with a half turn besides.
    pub is_upside_down: bool,
    /// Where the stored pixels start in the frame, since packers trim clear edges.
    pub trim_offset: IVec2,
    /// The size before trimming.
    pub size: UVec2,
    pub pivot: Option<Vec2>,
    /// The middle part of a nine-slice.
    pub center: Option<Rect>,
    /// The duration, if the file gives one.
    pub seconds: Option<f32>,
    pub hit_boxes: Vec<(String, Rect)>,
    pub points: Vec<(String, Vec2)>,
}

impl Frame {
    /// An upright, untrimmed frame.
    pub fn new(name: String, area: PixelRect) -> Self {
        Self { name, area, size: area.size(), ..Self::default() }
    }
}

/// A clip whose frames are not sprites yet.
pub(super) struct SheetClip {
    pub name: String,
    /// Positions among all the frames of the sheet, in the order to play them.
    pub frames: Vec<usize>,
    pub is_ping_pong: bool,
    /// How many times the clip plays. With 0 it loops.
    pub plays: u16,
}

impl SheetClip {
    /// A clip that loops forwards.
    pub fn new(name: String, frames: Vec<usize>) -> Self {
        Self { name, frames, is_ping_pong: false, plays: 0 }
    }
}
