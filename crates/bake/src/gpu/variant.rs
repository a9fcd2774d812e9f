//! Names each of the bake's pipelines, and gives its fixed-function state.

use spritekiln_atlas::internal::Pages;
use spritekiln_tessellate::{FixedBlend, StencilRule};
use wgpu::{BlendComponent, BlendFactor, CompareFunction, StencilFaceState, StencilOperation, TextureFormat};

use super::shader::Shader;
use crate::workload::textures::MSAA_SAMPLES;

pub(super) const LINEAR_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub(super) const STENCIL_FORMAT: TextureFormat = TextureFormat::Stencil8;

/// The blends besides `Over`. The planner gives them only to solid shapes and to layers.
const MODE_BLENDS: [FixedBlend; 5] =
    [FixedBlend::Under, FixedBlend::Darken, FixedBlend::Screen, FixedBlend::Exclusion, FixedBlend::Plus];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub shader: Shader,
    pub output: Output,
}

/// What a pipeline does with its shader's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Output {
    /// It paints a multisampled target. An opaque colour has no blend, and so need not read that target.
    Mesh { blend: Option<FixedBlend>, has_stencil: bool },
    /// It paints nothing, and selects samples in the stencil buffer.
    Stencil(StencilRule),
    /// It replaces the pixels of a target with one sample.
    Image { is_linear: bool },
}

impl Variant {
    pub fn stencil(rule: StencilRule) -> Self {
        Self { shader: Shader::Solid, output: Output::Stencil(rule) }
    }

    /// All that any art can need.
    pub fn all() -> Vec<Self> {
        let image = |shader: Shader, is_linear: bool| Self { shader, output: Output::Image { is_linear } };
        let mut all = vec![image(Shader::Halve, false), image(Shader::Downsample, false)];
        for has_stencil in [false, true] {
            let mesh = |shader: Shader, blend: Option<FixedBlend>| Self {
                shader,
                output: Output::Mesh { blend, has_stencil },
            };
            all.push(mesh(Shader::Solid, None));
            all.extend(Shader::OF_MESHES.map(|shader| mesh(shader, Some(FixedBlend::Over))));
            for shader in [Shader::Solid, Shader::Layer] {
                all.extend(MODE_BLENDS.map(|blend| mesh(shader, Some(blend))));
            }
        }
        all.extend([StencilRule::NonZero, StencilRule::EvenOdd, StencilRule::Union].map(Self::stencil));
        for shader in Shader::OF_FILTERS {
            if shader != Shader::ToLinear {
                all.push(image(shader, false));
            }
            if shader != Shader::ToSrgb {
                all.push(image(shader, true));
            }
        }
        all
    }
}

impl Output {
    pub(super) fn sample_count(self) -> u32 {
        if matches!(self, Self::Image { .. }) { 1 } else { MSAA_SAMPLES }
    }

    pub(super) fn color_target(self) -> wgpu::ColorTargetState {
        let plain = wgpu::ColorTargetState::from(Pages::FORMAT);
        match self {
            Self::Mesh { blend, .. } => wgpu::ColorTargetState { blend: blend.map(blend_state), ..plain },
            Self::Stencil(_) => wgpu::ColorTargetState { write_mask: wgpu::ColorWrites::empty(), ..plain },
            Self::Image { is_linear: true } => LINEAR_FORMAT.into(),
            Self::Image { is_linear: false } => plain,
        }
    }

    pub(super) fn stencil_state(self) -> Option<wgpu::DepthStencilState> {
        // A test that always passes never replaces anything. But Vulkan wants the reference to be set for any stencil
        // test, and wgpu sets it only for a pipeline that seems to use it.
        let unfailing = StencilFaceState { fail_op: StencilOperation::Replace, ..StencilFaceState::IGNORE };
        let always = |pass_op: StencilOperation| StencilFaceState { pass_op, ..unfailing };
        let [front, back] = match self {
            Self::Mesh { has_stencil: false, .. } | Self::Image { .. } => return None,
            // With a reference of 0 this paints everywhere. With 1 it paints the selected samples, and clears them.
            Self::Mesh { has_stencil: true, .. } => {
                [StencilFaceState {
                    compare: CompareFunction::LessEqual,
                    pass_op: StencilOperation::Zero,
                    ..StencilFaceState::IGNORE
                }; 2]
            }
            Self::Stencil(StencilRule::NonZero) => {
                [always(StencilOperation::IncrementWrap), always(StencilOperation::DecrementWrap)]
            }
            Self::Stencil(StencilRule::EvenOdd) => [always(StencilOperation::Invert); 2],
            Self::Stencil(StencilRule::Union) => [always(StencilOperation::IncrementClamp); 2],
        };
        let all_bits = u8::MAX.into();
        let stencil = wgpu::StencilState { front, back, read_mask: all_bits, write_mask: all_bits };
        Some(wgpu::DepthStencilState::stencil(STENCIL_FORMAT, stencil))
    }
}

/// The formulas of Compositing and Blending Level 1, multiplied out for premultiplied colours.
fn blend_state(blend: FixedBlend) -> wgpu::BlendState {
    use BlendFactor::{Dst, One, OneMinusDst, OneMinusDstAlpha, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let sum = |src_factor: BlendFactor, dst_factor: BlendFactor| BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    let over = sum(One, OneMinusSrcAlpha);
    let [color, alpha] = match blend {
        FixedBlend::Over => [over; 2],
        FixedBlend::Under => [sum(OneMinusDstAlpha, One); 2],
        FixedBlend::Darken => [sum(Dst, OneMinusSrcAlpha), sum(Zero, One)],
        FixedBlend::Screen => [sum(One, OneMinusSrc), over],
        FixedBlend::Exclusion => [sum(OneMinusDst, OneMinusSrc), over],
        FixedBlend::Plus => [sum(One, One); 2],
    };
    wgpu::BlendState { color, alpha }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use spritekiln_shaders::portability;

    use super::*;

    #[test]
    fn every_module_translates_for_every_back_end_and_has_at_most_two_flat_varyings() {
        let modules: HashSet<&str> =
            Variant::all().iter().map(|variant| variant.shader.source().module).collect();
        assert_eq!(modules.len(), 19);
        for module in modules {
            portability::check(module).unwrap();
            assert!(portability::flat_varyings(module).unwrap() <= 2);
        }
    }
}
