//! The copies, passes and draw calls of a submission, as plain data.

use std::ops::Range;

use spritekiln_core::internal::PixelRect;

use crate::gpu::shader::Shader;

/// Work that depends only on earlier stages. Its copies come before its passes.
pub(crate) struct Stage {
    pub kind: StageKind,
    pub bitmap_copies: Vec<BitmapCopy>,
    pub passes: Vec<Pass>,
}

/// Stages run in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum StageKind {
    Surfaces { number: u32 },
    Tiles,
}

/// Part of a bitmap, on its way from the submission's pixels to the surface store.
pub(crate) struct BitmapCopy {
    pub layout: wgpu::TexelCopyBufferLayout,
    pub target: PixelRect,
}

pub(crate) struct Pass {
    pub destination: Destination,
    /// The side of the scratch tile that it draws on or reads.
    pub scratch_side: u32,
    pub draw_calls: Vec<DrawCall>,
}

/// Where a pass draws. One that draws on the scratch tile reads the surface store, and the others read that tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Destination {
    /// The scratch tile for meshes. It is cleared first and resolved afterwards.
    MultisampledTile,
    /// The scratch tile with one sample, for filter passes, which have no edges to multisample.
    Tile,
    /// The surface store.
    Store,
    Page {
        page: u32,
        mip_level: u32,
    },
}

pub(crate) struct DrawCall {
    pub shader: Shader,
    pub indices: Range<u32>,
}

impl Pass {
    pub fn new(destination: Destination, scratch_side: u32) -> Self {
        Self { destination, scratch_side, draw_calls: Vec::new() }
    }

    /// Adds indices that follow the last ones. Neighbours with one shader share a draw call.
    pub fn draw(&mut self, shader: Shader, indices: Range<u32>) {
        match self.draw_calls.last_mut() {
            Some(last) if last.shader == shader => last.indices.end = indices.end,
            _ => self.draw_calls.push(DrawCall { shader, indices }),
        }
    }
}
