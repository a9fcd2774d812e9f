//! The GPU's copy of an emitter's births.

mod parameters;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use spritekiln_atlas::internal::{Crowd, GpuContext};
use spritekiln_core::DrawList;
use spritekiln_core::internal::{
    BLOCK_BIRTHS, Birth, Births, DrawListExt, EmitterState, GenerationalId, ParticleStyle, SpriteStyle, touch,
};
use spritekiln_shaders::sprite::VertexSource;

use self::parameters::EmitterParameters;
use super::art_table::{ArtTable, MAX_TEXELS, Route, StyledArt};
use super::holder::Holder;
use super::{ListResources, Part, RetainedSource, ViewContext};
use crate::buffers::uniforms::Parameters;
use crate::buffers::word_texture::WordTexture;

/// Particles that change size are baked at up to this many scales, each half of the one before.
const MAX_SIZE_LEVELS: u32 = 4;

/// A [`Birth`], as one texel. Its twin is in `retained/particles.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct BirthRecord {
    position: Vec2,
    rotation: f32,
    time: u32,
}

/// The scales that an emitter's art is baked at. Level 0 is the largest.
#[derive(Clone, Copy, Debug)]
struct SizeLevels {
    /// The smallest and the largest scale of any particle, in the world.
    smallest: f32,
    largest: f32,
    /// The power of 2 that level 0 reaches up to.
    top: f32,
    count: u32,
    /// From the scale of a particle to its scale in the world.
    stretch: f32,
}

impl SizeLevels {
    fn new(style: &ParticleStyle, holder: &Holder<'_>) -> Self {
        let stretch = holder.stretch(false).x;
        let [smallest, largest] = (style.scale_range() * stretch).to_array();
        let top = largest.log2().ceil().exp2();
        let halvings = (top / smallest).log2().ceil() as u32;
        Self { smallest, largest, top, count: halvings.clamp(1, MAX_SIZE_LEVELS), stretch }
    }

    fn crowd(self, level: u32, particles: u32) -> Crowd {
        let top = self.top / (1 << level) as f32;
        let count = particles / self.count + u32::from(level < particles % self.count);
        Crowd {
            smallest: Vec2::splat(self.smallest.max(top / 2.0)),
            largest: Vec2::splat(self.largest.min(top)),
            count,
        }
    }
}

#[derive(Debug)]
pub(super) struct EmitterCopy {
    pub lineage: GenerationalId,
    /// A row for each block of births. The rows are used round and round.
    ring: Option<WordTexture>,
    /// The serials that the ring holds.
    sent: Range<u64>,
    table: ArtTable,
    /// A buffer that is kept for its memory.
    records: Vec<BirthRecord>,
}

impl EmitterCopy {
    pub fn new(lineage: GenerationalId) -> Self {
        Self { lineage, ring: None, sent: 0..0, table: ArtTable::default(), records: Vec::new() }
    }

    pub fn draw(
        &mut self,
        emitter: &EmitterState,
        holder: &Holder<'_>,
        view: &mut ViewContext<'_>,
        resources: &mut ListResources,
        parts: &mut Vec<Part>,
    ) {
        let largest_scale = emitter.style.scale_range().y;
        let mut styled =
            StyledArt::new(emitter.style.art.clone(), SpriteStyle::default(), 0, view.table.library());
        let bounds = emitter.bounds().expanded([styled.extent.reach.length() * largest_scale; 2]);
        let levels = SizeLevels::new(&emitter.style, holder);
        if !levels.largest.is_normal()
            || !holder.sight(view.camera, largest_scale).is_some_and(|sight| touch(sight, bounds))
        {
            return;
        }
        let serials = emitter.births.serials();
        let count = (serials.end - serials.start) as usize;
        match self.fill_table(&mut styled, levels, count, holder, view) {
            Route::Missing => parts.push(Part::LeftOut { missing: count, invalid: 0 }),
            Route::Cpu => {
                let list: DrawList = emitter.particles().map(|particle| particle.sprite()).collect();
                parts.extend(list.placements().iter().map(|placement| Part::Sprite(*placement, None)));
            }
            Route::Gpu(level) => {
                let records = self.send_births(&emitter.births, view.gpu, &mut resources.uploaded_bytes);
                let art_table = self.table.upload(view.gpu, &mut resources.uploaded_bytes);
                let parameters =
                    EmitterParameters::new(emitter, holder, levels, styled.texel_count(), records.rows());
                let parameters = resources.add_parameters(Parameters::new(&parameters));
                let vertex_source = VertexSource::Particles;
                parts.push(Part::Quads {
                    source: resources.add_source(RetainedSource {
                        vertex_source,
                        parameters,
                        records,
                        art_table,
                    }),
                    quads: 0..count,
                    level: level.max(holder.level()),
                    blend: holder.placement.style.blend(),
                    sprites: count,
                });
            }
        }
    }

    /// Enters the art once for each size level. Particles are of all ages, so all its frames are shown.
    fn fill_table(
        &mut self,
        styled: &mut StyledArt,
        levels: SizeLevels,
        particles: usize,
        holder: &Holder<'_>,
        view: &mut ViewContext<'_>,
    ) -> Route {
        let texel_count = styled.texel_count() * levels.count as usize;
        // A few particles of a large clip show only a few of its frames, and the builder asks for no others.
        let is_sparse = particles < styled.art.frame_count() && !styled.is_small(&levels.crowd(0, 0), view);
        if texel_count > MAX_TEXELS || is_sparse {
            return Route::Cpu;
        }
        self.table.clear(texel_count);
        let mut route = Route::Missing;
        for level in 0..levels.count {
            styled.first_texel = styled.texel_count() * level as usize;
            let crowd = levels.crowd(level, particles as u32);
            route = route.max(self.table.show(styled, 0..styled.art.frame_count(), &crowd, holder, view));
            if route == Route::Cpu {
                break;
            }
        }
        route
    }

    /// Sends the births that the ring lacks. Returns the ring, and adds the bytes sent.
    fn send_births(&mut self, births: &Births, gpu: &GpuContext, uploaded_bytes: &mut usize) -> WordTexture {
        let serials = births.serials();
        let block_of = |serial: u64| serial / BLOCK_BIRTHS as u64;
        // Two serials share a texel only if they are a whole ring apart.
        let rows = ((serials.end - serials.start) as usize).div_ceil(BLOCK_BIRTHS);
        self.ring.take_if(|ring| ring.rows() < rows);
        let ring = self.ring.get_or_insert_with(|| {
            self.sent = 0..0;
            WordTexture::new(&gpu.device, "spritekiln particle births", BLOCK_BIRTHS, rows)
        });

        let mut serial = if self.sent.contains(&serials.start) { self.sent.end } else { serials.start };
        while serial < serials.end {
            let record =
                |&Birth { position, rotation, time }: &Birth| BirthRecord { position, rotation, time };
            self.records.clear();
            self.records.extend(births.block_from(serial).iter().map(record));
            let corner = UVec2::new(
                (serial % BLOCK_BIRTHS as u64) as u32,
                (block_of(serial) % ring.rows() as u64) as u32,
            );
            *uploaded_bytes += ring.write(&gpu.queue, corner, &self.records);
            serial += self.records.len() as u64;
        }
        self.sent = serials;
        ring.clone()
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    #[test]
    fn the_shader_reads_a_birth_as_it_is_written() {
        let module = SpriteModule {
            vertex_source: VertexSource::Particles,
            ..SpriteModule::new(SpriteShader::Tinted)
        };
        let shader = Shader::parse(&module.wgsl());
        assert_eq!(shader.fields("BirthRecord"), rust_fields!(BirthRecord { position, rotation, time }));
        assert_eq!(shader.constant("BLOCK_BIRTHS") as usize, BLOCK_BIRTHS);
    }
}
