//! Translates one entry point with naga, as each of wgpu's back ends would.

use std::error::Error;

use naga::back::{glsl, hlsl, msl, spv};
use naga::proc::BoundsCheckPolicies;
use naga::valid::ModuleInfo;
use naga::{EntryPoint, Module};

/// The oldest Metal Shading Language that has an instance index.
const MSL_VERSION: (u8, u8) = (1, 2);
const WEBGL2_VERSION: glsl::Version = glsl::Version::Embedded { version: 300, is_webgl: true };

type Translated = Result<(), Box<dyn Error>>;

/// What a back end compiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// SPIR-V 1.0, for Vulkan.
    SpirV,
    /// The Metal Shading Language.
    Msl,
    /// HLSL of shader model 5.1, which is what FXC takes.
    Hlsl,
    /// GLSL ES 3.0, for WebGL2.
    GlslEs,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 4] = [Self::SpirV, Self::Msl, Self::Hlsl, Self::GlslEs];
    /// The languages that have storage buffers.
    pub const WITH_STORAGE_BUFFERS: [Self; 3] = [Self::SpirV, Self::Msl, Self::Hlsl];

    pub(super) fn translate(
        self,
        module: &Module,
        info: &ModuleInfo,
        entry_point: &EntryPoint,
    ) -> Translated {
        match self {
            Self::SpirV => to_spir_v(module, info, entry_point),
            Self::Msl => to_msl(module, info, entry_point),
            Self::Hlsl => to_hlsl(module, info, entry_point),
            Self::GlslEs => to_glsl_es(module, info, entry_point),
        }
    }
}

fn to_spir_v(module: &Module, info: &ModuleInfo, entry_point: &EntryPoint) -> Translated {
    let pipeline =
        spv::PipelineOptions { shader_stage: entry_point.stage, entry_point: entry_point.name.clone() };
    spv::write_vec(module, info, &spv::Options::default(), Some(&pipeline))?;
    Ok(())
}

fn to_msl(module: &Module, info: &ModuleInfo, entry_point: &EntryPoint) -> Translated {
    let options = msl::Options { lang_version: MSL_VERSION, ..Default::default() };
    let chosen = Some((entry_point.stage, entry_point.name.clone()));
    let pipeline = msl::PipelineOptions { entry_point: chosen, ..Default::default() };
    let (_, translation) = msl::write_string(module, info, &options, &pipeline)?;
    // The writer succeeds even if it has left an entry point out.
    for name in translation.entry_point_names {
        name?;
    }
    Ok(())
}

fn to_hlsl(module: &Module, info: &ModuleInfo, entry_point: &EntryPoint) -> Translated {
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let chosen = Some((entry_point.stage, entry_point.name.clone()));
    let pipeline = hlsl::PipelineOptions { entry_point: chosen, ..Default::default() };
    let mut writer = hlsl::Writer::new(String::new(), &options, &pipeline);
    let reflection = writer.write(module, info, None)?;
    // The writer succeeds even if it has left an entry point out.
    for name in reflection.entry_point_names {
        name?;
    }
    Ok(())
}

fn to_glsl_es(module: &Module, info: &ModuleInfo, entry_point: &EntryPoint) -> Translated {
    let options = glsl::Options { version: WEBGL2_VERSION, ..Default::default() };
    let pipeline = glsl::PipelineOptions {
        shader_stage: entry_point.stage,
        entry_point: entry_point.name.clone(),
        multiview: None,
    };
    let policies = BoundsCheckPolicies::default();
    let mut writer = glsl::Writer::new(String::new(), module, info, &options, &pipeline, policies)?;
    writer.write()?;
    Ok(())
}
