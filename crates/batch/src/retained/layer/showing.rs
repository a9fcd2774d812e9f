//! Draws a layer once: tells the atlas what is near the view, and says who draws each block.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use spritekiln_core::BlendMode;
use spritekiln_core::internal::{
    BLOCK_SPRITES, Content, Detail, Placement, SpriteArt, SpriteStyle, Ticks, touch,
};
use spritekiln_shaders::sprite::VertexSource;

use super::contents::{BlockCopy, Contents};
use super::records::ROWS_PER_TEXTURE;
use super::summary::{ArtCrowd, sprite_bounds};
use super::survey::Survey;
use crate::buffers::uniforms::Parameters;
use crate::instance::level::ShaderLevel;
use crate::retained::art_table::{ArtTable, Route};
use crate::retained::holder::{Holder, Placing};
use crate::retained::{ListResources, Part, RetainedSource, ViewContext};

/// The uniform of a layer. Its twin is in `retained/layer.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct LayerParameters {
    placing: Placing,
    /// In ticks, with the low word first.
    time: [u32; 2],
    padding: [u32; 2],
}

/// Neighbouring positions of a layer that are drawn alike.
#[derive(Clone, Debug)]
struct Stretch {
    positions: Range<usize>,
    /// Where the vertex shader finds them. A stretch with no place is one sprite, for the builder.
    place: Option<GpuPlace>,
}

#[derive(Clone, Copy, Debug)]
struct GpuPlace {
    texture: usize,
    /// The index in that texture of the record at the first position.
    first_record: usize,
    level: ShaderLevel,
    blend: BlendMode,
    /// The positions that hold a sprite.
    sprites: usize,
}

impl Stretch {
    /// Adds the next stretch to this one if one draw call can draw both, and returns whether it did.
    fn take(&mut self, next: &Self) -> bool {
        let (Some(place), Some(next_place)) = (&mut self.place, next.place) else { return false };
        let is_next = self.positions.end == next.positions.start
            && place.texture == next_place.texture
            && place.first_record + self.positions.len() == next_place.first_record;
        if !is_next || place.level != next_place.level || place.blend != next_place.blend {
            return false;
        }
        self.positions.end = next.positions.end;
        place.sprites += next_place.sprites;
        true
    }
}

/// All that a showing depends on besides the layer and the view.
#[derive(Debug, PartialEq)]
struct Occasion {
    time: Ticks,
    /// The holder's, with no layer and no number of a detail.
    placement: Placement,
    detail: Option<Detail>,
}

impl Occasion {
    fn new(time: Ticks, holder: &Holder<'_>) -> Self {
        let placement =
            Placement { layer: 0, style: holder.placement.style.without_detail(), ..holder.placement };
        Self { time, placement, detail: holder.detail.map(|_| holder.detail_for(&Detail::default())) }
    }
}

#[derive(Debug, Default)]
pub(super) struct Showing {
    occasion: Option<Occasion>,
    survey: Survey,
    table: ArtTable,
    /// The route of each crowd of the survey.
    routes: Vec<Route>,
    /// In the order of their positions.
    stretches: Vec<Stretch>,
    /// The revision that they were found in, if any block is the builder's.
    revision_of_sprites: Option<u64>,
    /// The index of the source for the layer's first texture. The others follow it.
    first_source: usize,
    /// A buffer that is kept for its memory.
    frames: Vec<usize>,
}

impl Showing {
    pub fn is_for(&self, time: Ticks, holder: &Holder<'_>) -> bool {
        self.occasion == Some(Occasion::new(time, holder))
    }

    pub fn prepare(
        &mut self,
        contents: &Contents,
        time: Ticks,
        holder: &Holder<'_>,
        view: &mut ViewContext<'_>,
        resources: &mut ListResources,
        parts: &mut Vec<Part>,
    ) {
        self.occasion = Some(Occasion::new(time, holder));
        let is_surveyed_anew =
            self.survey.follow(contents, holder.sight(view.camera, contents.largest_scale));
        let has_new_routes = self.fill_table(contents, time, holder, view);
        // The builder's sprites are culled one by one, so any edit can change which they are.
        let is_edited = self.revision_of_sprites.is_some_and(|revision| revision != contents.revision);
        if is_surveyed_anew || has_new_routes || is_edited {
            self.find_stretches(contents);
        }
        let missing =
            self.survey.crowds.iter().zip(&self.routes).filter(|(_, route)| **route == Route::Missing);
        parts.push(Part::LeftOut {
            missing: missing.map(|(crowd, _)| crowd.count()).sum(),
            invalid: contents.invalid,
        });

        let art_table = self.table.upload(view.gpu, &mut resources.uploaded_bytes);
        let time = [time.0 as u32, (time.0 >> u32::BITS) as u32];
        let parameters = resources.add_parameters(Parameters::new(&LayerParameters {
            placing: holder.placing(),
            time,
            padding: [0; 2],
        }));
        self.first_source = resources.sources.len();
        for records in &contents.records.textures {
            resources.add_source(RetainedSource {
                vertex_source: VertexSource::RetainedLayer,
                parameters,
                records: records.clone(),
                art_table: art_table.clone(),
            });
        }
    }

    /// Shows the art of each crowd of the survey, and returns whether any has another route than before.
    fn fill_table(
        &mut self,
        contents: &Contents,
        time: Ticks,
        holder: &Holder<'_>,
        view: &mut ViewContext<'_>,
    ) -> bool {
        self.table.clear(contents.arts.texel_count());
        self.routes.resize(self.survey.crowds.len(), Route::Missing);
        let mut has_new_routes = false;
        for (sprites, old_route) in self.survey.crowds.iter().zip(&mut self.routes) {
            let styled = &contents.arts.list[sprites.art as usize];
            let crowd = sprites.stretched(holder.stretch(sprites.is_upright()));
            self.frames.clear();
            match (&styled.art, &sprites.playheads) {
                // Of a large clip, only the frames that show are asked for. The atlas bakes ahead of those.
                (SpriteArt::Animated(clip), Some(playheads)) if !styled.is_small(&crowd, view) => {
                    self.frames.extend(playheads.iter().map(|playhead| playhead.frame(clip, time)));
                }
                (art, _) => self.frames.extend(0..art.frame_count()),
            }
            let route = self.table.show(styled, self.frames.iter().copied(), &crowd, holder, view);
            has_new_routes |= route != *old_route;
            *old_route = route;
        }
        has_new_routes
    }

    fn find_stretches(&mut self, contents: &Contents) {
        self.stretches.clear();
        self.revision_of_sprites = None;
        for &position in &self.survey.blocks {
            let copy = &contents.blocks[position];
            let first = position * BLOCK_SPRITES;
            match self.route_of(copy) {
                Route::Missing => {}
                Route::Gpu(level) => {
                    let is_drawn = |crowd: &&ArtCrowd| self.route_of_crowd(crowd) != Route::Missing;
                    let place = GpuPlace {
                        texture: copy.row / ROWS_PER_TEXTURE,
                        first_record: copy.row % ROWS_PER_TEXTURE * BLOCK_SPRITES,
                        level: level.max(ShaderLevel::of_flash(copy.summary.has_flash)),
                        blend: copy.summary.blend.unwrap_or_default(),
                        sprites: copy.summary.crowds.iter().filter(is_drawn).map(ArtCrowd::count).sum(),
                    };
                    let stretch = Stretch { positions: first..first + BLOCK_SPRITES, place: Some(place) };
                    let is_taken = self.stretches.last_mut().is_some_and(|last| last.take(&stretch));
                    if !is_taken {
                        self.stretches.push(stretch);
                    }
                }
                Route::Cpu => {
                    self.revision_of_sprites = Some(contents.revision);
                    for (index, (sprite, &art)) in
                        copy.block.sprites.iter().zip(&copy.art_indices).enumerate()
                    {
                        // Missing art has been counted already.
                        let is_missing = art.is_some_and(|art| self.route_of_art(art) == Route::Missing);
                        if !is_missing && touch(sprite_bounds(sprite, art, &contents.arts), self.survey.area)
                        {
                            self.stretches
                                .push(Stretch { positions: first + index..first + index + 1, place: None });
                        }
                    }
                }
            }
        }
    }

    fn route_of(&self, copy: &BlockCopy) -> Route {
        if !copy.summary.suits_gpu() {
            return Route::Cpu;
        }
        copy.summary.crowds.iter().map(|crowd| self.route_of_crowd(crowd)).max().unwrap_or(Route::Missing)
    }

    fn route_of_crowd(&self, crowd: &ArtCrowd) -> Route {
        self.route_of_art(crowd.art)
    }

    /// An art that is nowhere near the view is not in the table either.
    fn route_of_art(&self, art: u32) -> Route {
        self.survey.crowd_of_art[art as usize]
            .map_or(Route::Missing, |position| self.routes[position as usize])
    }

    /// Adds the parts for some positions of the layer.
    pub fn add_parts(
        &self,
        contents: &Contents,
        positions: &Range<u32>,
        holder: &Holder<'_>,
        parts: &mut Vec<Part>,
    ) {
        let Some(Occasion { time, .. }) = self.occasion else { return };
        let wanted = positions.start as usize..positions.end as usize;
        let first = self.stretches.partition_point(|stretch| stretch.positions.end <= wanted.start);
        for stretch in
            self.stretches[first..].iter().take_while(|stretch| stretch.positions.start < wanted.end)
        {
            let start = stretch.positions.start.max(wanted.start);
            let end = stretch.positions.end.min(wanted.end);
            let Some(place) = stretch.place else {
                parts.push(sprite_part(contents, start, time));
                continue;
            };
            let first_quad = place.first_record + start - stretch.positions.start;
            parts.push(Part::Quads {
                source: self.first_source + place.texture,
                quads: first_quad..first_quad + end - start,
                level: place.level.max(holder.level()),
                blend: holder.style_for(SpriteStyle::default().with_blend(place.blend)).blend(),
                sprites: place.sprites.min(end - start),
            });
        }
    }
}

/// The sprite at a position, for the builder.
fn sprite_part(contents: &Contents, position: usize, time: Ticks) -> Part {
    let sprite = &contents.blocks[position / BLOCK_SPRITES].block.sprites[position % BLOCK_SPRITES];
    match &sprite.content {
        Content::Playing(clip, playhead) => {
            let id = clip.frames()[playhead.frame(clip, time)].sprite;
            Part::Sprite(Placement { id, ..sprite.placement }, None)
        }
        Content::Detailed(detail) => Part::Sprite(sprite.placement, Some(detail.clone())),
        Content::Still | Content::Vacant => Part::Sprite(sprite.placement, None),
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    #[test]
    fn the_shader_reads_a_layer_as_it_is_written() {
        let module = SpriteModule {
            vertex_source: VertexSource::RetainedLayer,
            ..SpriteModule::new(SpriteShader::Tinted)
        };
        let fields = rust_fields!(LayerParameters { placing, time });
        assert_eq!(Shader::parse(&module.wgsl()).fields("LayerParameters"), fields);
    }
}
