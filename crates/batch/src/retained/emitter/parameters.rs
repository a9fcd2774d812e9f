//! The uniform of an emitter.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use spritekiln_core::EmitterShape;
use spritekiln_core::internal::{EmitterState, MAX_KEYS, SpriteArt};

use super::SizeLevels;
use crate::retained::holder::{Holder, Placing};

const SHAPE_DISC: u32 = 1;
const SHAPE_RING: u32 = 2;
const SHAPE_RECT: u32 = 3;
const IS_OUTWARDS: u32 = 1;
const IS_FACING_MOTION: u32 = 2;
const IS_CLIP_OVER_LIFE: u32 = 4;

/// Its twin is in `retained/particles.wgsl`. The fields with no comment are those of the emitter's style.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct EmitterParameters {
    placing: Placing,
    color_keys: [Vec4; MAX_KEYS],
    size_keys: [f32; MAX_KEYS],
    /// How far the shape reaches along each axis.
    half_size: Vec2,
    life: Vec2,
    speed: Vec2,
    rotation: Vec2,
    spin: Vec2,
    size: Vec2,
    gravity: Vec2,
    direction: f32,
    spread: f32,
    drag: f32,
    /// The length of one run of the clip, if there is one.
    clip_seconds: f32,
    /// The scale of a particle that just fits the first size level of the art table.
    top_level_scale: f32,
    last_level: u32,
    texels_per_level: u32,
    last_color_key: u32,
    last_size_key: u32,
    shape: u32,
    flags: u32,
    seed: u32,
    /// The low 32 bits of the serial of quad 0.
    first_serial: u32,
    /// In ticks.
    now: u32,
    ring_rows: u32,
    padding: [u32; 3],
}

impl EmitterParameters {
    pub fn new(
        emitter: &EmitterState,
        holder: &Holder<'_>,
        levels: SizeLevels,
        texels_per_level: usize,
        ring_rows: usize,
    ) -> Self {
        let style = &*emitter.style;
        let colors = style.color_over_life.keys();
        let sizes = style.size_over_life.keys();
        let flag = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        Self {
            placing: holder.placing(),
            color_keys: std::array::from_fn(|key| colors.get(key).copied().unwrap_or_default()),
            size_keys: std::array::from_fn(|key| sizes.get(key).map_or(0.0, |size| size.x)),
            half_size: style.half_size(),
            life: style.life,
            speed: style.speed,
            rotation: style.rotation,
            spin: style.spin,
            size: style.size,
            gravity: style.gravity,
            direction: style.direction,
            spread: style.spread,
            drag: style.drag,
            clip_seconds: match &style.art {
                SpriteArt::Still(_) => 1.0,
                SpriteArt::Animated(clip) => clip.seconds(),
            },
            top_level_scale: levels.top / levels.stretch,
            last_level: levels.count - 1,
            texels_per_level: texels_per_level as u32,
            last_color_key: colors.len() as u32 - 1,
            last_size_key: sizes.len() as u32 - 1,
            shape: match style.shape {
                EmitterShape::Disc(_) => SHAPE_DISC,
                EmitterShape::Ring(_) => SHAPE_RING,
                _ => SHAPE_RECT,
            },
            flags: flag(style.is_outwards, IS_OUTWARDS)
                | flag(style.is_facing_motion, IS_FACING_MOTION)
                | flag(style.is_clip_over_life, IS_CLIP_OVER_LIFE),
            seed: style.seed,
            first_serial: emitter.births.serials().start as u32,
            now: emitter.now,
            ring_rows: ring_rows as u32,
            padding: [0; 3],
        }
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader, VertexSource};

    use super::*;

    #[test]
    fn the_shader_reads_an_emitter_as_it_is_written() {
        let module = SpriteModule {
            vertex_source: VertexSource::Particles,
            ..SpriteModule::new(SpriteShader::Tinted)
        };
        let shader = Shader::parse(&module.wgsl());
        let fields = rust_fields!(EmitterParameters {
            placing,
            color_keys,
            size_keys,
            half_size,
            life,
            speed,
            rotation,
            spin,
            size,
            gravity,
            direction,
            spread,
            drag,
            clip_seconds,
            top_level_scale,
            last_level,
            texels_per_level,
            last_color_key,
            last_size_key,
            shape,
            flags,
            seed,
            first_serial,
            now,
            ring_rows,
        });
        assert_eq!(shader.fields("EmitterParameters"), fields);
        let constants = [
            ("SHAPE_DISC", SHAPE_DISC),
            ("SHAPE_RING", SHAPE_RING),
            ("SHAPE_RECT", SHAPE_RECT),
            ("IS_OUTWARDS", IS_OUTWARDS),
            ("IS_FACING_MOTION", IS_FACING_MOTION),
            ("IS_CLIP_OVER_LIFE", IS_CLIP_OVER_LIFE),
        ];
        for (name, value) in constants {
            assert_eq!(shader.constant(name), value, "{name}");
        }
    }
}
