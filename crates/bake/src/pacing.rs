//! How much a bake gives the GPU at one time.

/// Whether a bake may block its thread, and how long it may keep it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pacing {
    /// A whole bake, which waits whenever the GPU falls behind.
    Blocking,
    /// A whole bake in the middle of a game's frame.
    InFrame,
    /// One slice, which leaves the rest of the frame to the game, on the GPU too.
    Slice,
}

impl Pacing {
    /// The most render passes in a submission. Metal has a fixed number of command buffers, wgpu takes some for each
    /// pass, and running out loses the device.
    pub fn max_passes(self) -> usize {
        if self == Self::Slice { 24 } else { 64 }
    }

    /// A submission takes no more passes once it fills about this many texels, far below what makes a watchdog fire.
    pub fn max_fill(self) -> u64 {
        if self == Self::Slice { 8 << 20 } else { 64 << 20 }
    }

    /// Tiles share a workload up to about this many bytes.
    pub fn max_upload_bytes(self) -> usize {
        if self == Self::Slice { 1 << 20 } else { 4 << 20 }
    }
}
