//! The passes and copies of a workload, as plain data.

use std::ops::Range;

use glam::UVec2;
use spritekiln_core::internal::PixelRect;

use super::textures::{ScratchTexture, TextureKind};
use crate::gpu::variant::Variant;

const BYTES_PER_TEXEL: u64 = 4;

/// One render pass, or some copies. A submission can end after any step.
pub(crate) struct Step {
    /// Stages count down, and the finished tiles are stage 0.
    pub stage: u32,
    pub action: Action,
}

pub(crate) enum Action {
    Pass(Pass),
    CopyBitmaps { copies: Vec<BitmapCopy>, target: ScratchTexture },
    CopyToPages { copies: Vec<PageCopy>, source: ScratchTexture, mip_level: u32 },
}

/// Part of a bitmap, on its way from the workload's pixels to a scratch texture.
pub(crate) struct BitmapCopy {
    pub layout: wgpu::TexelCopyBufferLayout,
    pub target: PixelRect,
}

/// A finished tile, on its way to the atlas.
pub(crate) struct PageCopy {
    pub source: PixelRect,
    pub page: u32,
    pub page_origin: UVec2,
}

/// Every pass clears its target, so that a GPU which draws in tiles has nothing to load.
pub(crate) struct Pass {
    pub kind: PassKind,
    pub target: ScratchTexture,
    pub draw_calls: Vec<DrawCall>,
    /// About how many texels it reads or writes.
    pub fill: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PassKind {
    /// It draws on a multisampled texture, which is resolved to the target.
    Meshes {
        has_stencil: bool,
    },
    Filters {
        is_linear: bool,
    },
    Downsample,
}

/// All that a draw call is given, but for its triangles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct DrawState {
    pub variant: Variant,
    /// The offsets of its record and of its kernel's parameters.
    pub uniforms: Option<[u32; 2]>,
    pub inputs: Option<[ScratchTexture; 2]>,
    /// Whether it paints only the samples that the stencil buffer selects.
    pub is_stenciled: bool,
}

pub(crate) struct DrawCall {
    pub state: DrawState,
    pub indices: Range<u32>,
}

impl Pass {
    pub fn new(kind: PassKind, target: ScratchTexture) -> Self {
        Self { kind, target, draw_calls: Vec::new(), fill: target.size.as_u64vec2().element_product() }
    }

    /// Neighbours with one state share a draw call.
    pub fn draw(&mut self, state: DrawState, indices: Range<u32>) {
        match self.draw_calls.last_mut() {
            Some(last) if last.state == state && last.indices.end == indices.start => {
                last.indices.end = indices.end
            }
            _ => self.draw_calls.push(DrawCall { state, indices }),
        }
    }

    pub fn multisampled(&self) -> Option<ScratchTexture> {
        let is_multisampled = matches!(self.kind, PassKind::Meshes { .. });
        is_multisampled.then_some(ScratchTexture::first(TextureKind::Multisampled, self.target.size))
    }

    pub fn stencil(&self) -> Option<ScratchTexture> {
        let has_stencil = self.kind == PassKind::Meshes { has_stencil: true };
        has_stencil.then_some(ScratchTexture::first(TextureKind::Stencil, self.target.size))
    }
}

impl Step {
    /// The textures that it writes or copies from. Those that its draws read were written by earlier steps.
    pub fn textures(&self) -> [Option<ScratchTexture>; 3] {
        match &self.action {
            Action::Pass(pass) => [Some(pass.target), pass.multisampled(), pass.stencil()],
            Action::CopyBitmaps { target: texture, .. } | Action::CopyToPages { source: texture, .. } => {
                [Some(*texture), None, None]
            }
        }
    }

    /// What its copies read. A pass loads nothing.
    pub fn bytes_loaded(&self) -> u64 {
        let texels: u64 = match &self.action {
            Action::Pass(_) => 0,
            Action::CopyBitmaps { copies, .. } => copies.iter().map(|copy| copy.target.area()).sum(),
            Action::CopyToPages { copies, .. } => copies.iter().map(|copy| copy.source.area()).sum(),
        };
        texels * BYTES_PER_TEXEL
    }

    pub fn bytes_stored(&self) -> u64 {
        match &self.action {
            Action::Pass(pass) => pass.target.bytes(),
            _ => self.bytes_loaded(),
        }
    }
}
