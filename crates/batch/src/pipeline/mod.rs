//! The render pipelines that draw batches on one kind of target, and the cache of their variants.

pub mod bindings;
mod blend_state;
mod build;
pub mod target;
mod vertex_source;

use std::sync::{Arc, Weak};

use spritekiln_atlas::internal::{GpuContext, catch_gpu_errors};
use spritekiln_core::internal::{EffectId, EffectSource, GenerationalId};
use spritekiln_core::{BlendMode, Error, Result};
use spritekiln_shaders::sprite::{SpriteShader, VertexSource};

use self::bindings::BindGroupLayouts;
use self::target::Target;
use crate::buffers::triangles;
use crate::instance::level::ShaderLevel;
use crate::surfaces::chain::BuiltInEffects;
use crate::textures::Textures;

/// The modes that have pipelines. Additive sprites use the normal one.
const BLEND_MODES: [BlendMode; 6] = [
    BlendMode::Normal,
    BlendMode::Multiply,
    BlendMode::Screen,
    BlendMode::Erase,
    BlendMode::Copy,
    BlendMode::Invert,
];

/// The shader of a level, for art from an atlas with or without mip levels.
pub(crate) fn shader_for(level: ShaderLevel, has_mips: bool) -> SpriteShader {
    match level {
        ShaderLevel::Tinted => SpriteShader::Tinted,
        ShaderLevel::Plain => SpriteShader::Plain { has_mips },
        ShaderLevel::Shaped => SpriteShader::Shaped,
        ShaderLevel::Distance => SpriteShader::Distance,
        ShaderLevel::Full => SpriteShader::Full,
        ShaderLevel::Masked => SpriteShader::Masked,
    }
}

/// Draws batches on one kind of target. Each variant is built on first use.
#[derive(Debug)]
pub struct SpritePipeline {
    /// Tells a batch whether its buffers were made for this pipeline.
    pub(crate) id: GenerationalId,
    pub(crate) gpu: GpuContext,
    pub(crate) vertex_source: VertexSource,
    /// The most quads that one batch can hold on this device.
    pub(crate) max_quads: usize,
    /// The most vertices of paths and meshes that it can hold.
    pub(crate) max_vertices: usize,
    pub(crate) layouts: BindGroupLayouts,
    pub(crate) effects: BuiltInEffects,
    /// The variants that were built since this was last taken.
    pub(crate) new_objects: usize,
    target: Target,
    variants: Vec<Variant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VariantKey {
    /// The pipeline's own target, or that of its surfaces.
    pub target: Target,
    pub source: VertexSource,
    pub shader: SpriteShader,
    pub blend: BlendMode,
    pub effect: Option<EffectId>,
}

#[derive(Debug)]
struct Variant {
    key: VariantKey,
    /// Tells when the game has dropped the effect, without keeping it alive.
    effect: Option<Weak<EffectSource>>,
    /// The device's refusal is kept too, so that the variant is not compiled again in every frame.
    pipeline: Result<wgpu::RenderPipeline, String>,
}

impl Variant {
    fn is_effect_dropped(&self) -> bool {
        self.effect.as_ref().is_some_and(|effect| effect.upgrade().is_none())
    }

    fn pipeline(&self) -> Result<wgpu::RenderPipeline> {
        self.pipeline.clone().map_err(|cause| Error::Platform { cause })
    }
}

impl SpritePipeline {
    /// Builds the cheapest variant, to learn whether the device can draw on the target.
    ///
    /// # Errors
    /// The device cannot blend into the target.
    pub fn new(gpu: &GpuContext, target: Target, textures: &Textures) -> Result<Self> {
        let vertex_source = vertex_source::choose(&gpu.device);
        let mut pipeline = Self {
            id: GenerationalId::unique(),
            gpu: gpu.clone(),
            vertex_source,
            max_quads: vertex_source::max_quads(vertex_source, &gpu.device),
            layouts: BindGroupLayouts::new(&gpu.device, vertex_source, textures.layout.clone()),
            max_vertices: triangles::max_vertices(&gpu.device),
            effects: BuiltInEffects::new(),
            new_objects: 0,
            target,
            variants: Vec::new(),
        };
        let cheapest = shader_for(pipeline.least_level(), false);
        pipeline.variant(pipeline.plain_key(vertex_source, cheapest), None)?;
        Ok(pipeline)
    }

    /// The attachments that it draws on.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The format of that target.
    pub fn format(&self) -> wgpu::TextureFormat {
        self.target.format
    }

    /// The cheapest shader that can draw on the target.
    pub(crate) fn least_level(&self) -> ShaderLevel {
        if self.target.samples == 1 && !self.target.is_linear {
            ShaderLevel::Tinted
        } else {
            ShaderLevel::Plain
        }
    }

    /// How many variants have been built.
    pub fn built_count(&self) -> usize {
        self.variants.len()
    }

    /// How many of the variants with no effect have not.
    pub fn missing_count(&self) -> usize {
        self.missing().count()
    }

    /// Builds one of those, if there is any.
    ///
    /// # Errors
    /// The device refuses it.
    pub fn build_one(&mut self) -> Result<()> {
        let Some(key) = self.missing().next() else { return Ok(()) };
        self.variant(key, None).map(drop)
    }

    /// The key of a variant for the host's pass, with normal blending and no effect.
    fn plain_key(&self, source: VertexSource, shader: SpriteShader) -> VariantKey {
        VariantKey { target: self.target, source, shader, blend: BlendMode::Normal, effect: None }
    }

    /// Only plain sprites often have another blend mode than the normal one, so the others' are left out.
    fn missing(&self) -> impl Iterator<Item = VariantKey> {
        let levels = [ShaderLevel::Tinted, ShaderLevel::Plain, ShaderLevel::Shaped, ShaderLevel::Full];
        let levels = levels.into_iter().filter(|level| *level >= self.least_level());
        let shaders =
            levels.map(|level| shader_for(level, false)).chain([shader_for(ShaderLevel::Plain, true)]);
        let mut keys = Vec::new();
        for shader in shaders {
            let blends = BLEND_MODES
                .into_iter()
                .filter(|blend| *blend != BlendMode::Copy || shader == SpriteShader::Full);
            keys.extend(
                blends.map(|blend| VariantKey { blend, ..self.plain_key(self.vertex_source, shader) }),
            );
            for source in [VertexSource::RetainedLayer, VertexSource::Particles] {
                keys.push(self.plain_key(source, shader));
            }
        }
        keys.extend(
            [SpriteShader::Distance, SpriteShader::Masked, SpriteShader::Light]
                .map(|shader| self.plain_key(self.vertex_source, shader)),
        );
        keys.push(self.plain_key(VertexSource::Triangles, SpriteShader::Mesh));
        keys.into_iter().filter(|key| self.variants.iter().all(|variant| variant.key != *key))
    }

    /// Finds a variant, or builds it. Building one also frees the variants of effects that were dropped. `effect` is
    /// the one that the key names.
    pub(crate) fn variant(
        &mut self,
        key: VariantKey,
        effect: Option<&Arc<EffectSource>>,
    ) -> Result<wgpu::RenderPipeline> {
        if let Some(variant) = self.variants.iter().find(|variant| variant.key == key) {
            return variant.pipeline();
        }
        self.variants.retain(|variant| !variant.is_effect_dropped());
        let built = catch_gpu_errors(&self.gpu.device, || Ok(self.build(key, effect.map(Arc::as_ref))));
        let variant = Variant {
            key,
            effect: effect.map(Arc::downgrade),
            pipeline: built.map_err(|error| error.to_string()),
        };
        let pipeline = variant.pipeline();
        self.variants.push(variant);
        self.new_objects += 1;
        pipeline
    }
}
