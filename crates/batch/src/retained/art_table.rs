//! The table that gives each art of a layer or an emitter its region in a view. `art_table.wgsl` reads it.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use spritekiln_atlas::internal::{Crowd, DATA_WIDTH, GpuContext, MAX_DATA_ROWS, NoEntry, Usage};
use spritekiln_core::internal::{LibrarySnapshot, Phases, SpriteArt, SpriteKind, SpriteStyle};
use spritekiln_core::{Asset, Rect, Sampling, SpriteId};

use super::ViewContext;
use super::holder::Holder;
use crate::buffers::word_texture::WordTexture;
use crate::instance::level::ShaderLevel;
use crate::instance::style::PackedStyle;

pub(super) const MAX_TEXELS: usize = DATA_WIDTH * MAX_DATA_ROWS;
/// The atlas keeps art in one piece up to this many pixels. Of larger art it must know which parts are in sight.
const MAX_WHOLE_PIXELS: f32 = 1000.0;
/// The frames of a clip all count as shown while they come to no more pixels than this. The table then stays the same
/// as the clip plays.
const MAX_SMALL_CLIP_PIXELS: f32 = (1 << 20) as f32;

/// A still, or one frame of a clip. Its twin in `art_table.wgsl` describes the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct ArtFrame {
    region_number: u32,
    style: PackedStyle,
    start_phase: u32,
    end_phase: u32,
}

/// The texel before a clip's frames. Its twin in `art_table.wgsl` describes the fields.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct ArtClip {
    padding: u32,
    plays: u32,
    frame_count: u32,
    resting_frame: u32,
}

/// Who makes the instances of some sprites. Where some need one and some another, the greater does for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Route {
    /// Nobody, since the atlas does not have their art.
    Missing,
    /// The vertex shader.
    Gpu(ShaderLevel),
    /// The builder.
    Cpu,
}

/// How large some art is, in all its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ArtExtent {
    /// The farthest that it paints from its pivot, along each axis.
    pub reach: Vec2,
    /// The longest side of what it paints.
    pub side: f32,
}

impl ArtExtent {
    fn of(art: &SpriteArt, style: SpriteStyle, library: &LibrarySnapshot) -> Self {
        if style.is(SpriteKind::Solid) || style.is(SpriteKind::Tile) {
            return Self { reach: Vec2::splat(0.5), side: 1.0 };
        }
        let mut extent = Self::default();
        for frame in 0..art.frame_count() {
            let Some((_, asset)) = library.asset_at(art.sprite_of(frame).index()) else { continue };
            let bounds = painted_bounds(asset);
            extent.reach = extent.reach.max(bounds.min.abs()).max(bounds.max.abs());
            extent.side = extent.side.max(bounds.size().max_element());
        }
        extent
    }
}

/// The box around all that an asset paints, around its pivot.
fn painted_bounds(asset: &Asset) -> Rect {
    asset.drawing().bounds().translated(-asset.origin()).union(asset.bounds())
}

/// Some art in one style, and its place in a table.
#[derive(Clone, Debug)]
pub(super) struct StyledArt {
    pub art: SpriteArt,
    pub style: SpriteStyle,
    pub extent: ArtExtent,
    pub first_texel: usize,
}

impl StyledArt {
    pub fn new(art: SpriteArt, style: SpriteStyle, first_texel: usize, library: &LibrarySnapshot) -> Self {
        Self { extent: ArtExtent::of(&art, style, library), art, style, first_texel }
    }

    /// Measures the art again, and returns whether it has changed.
    pub fn measure(&mut self, library: &LibrarySnapshot) -> bool {
        let old = self.extent;
        self.extent = ArtExtent::of(&self.art, self.style, library);
        self.extent != old
    }

    pub fn texel_count(&self) -> usize {
        match &self.art {
            SpriteArt::Still(_) => 1,
            SpriteArt::Animated(clip) => 1 + clip.frames().len(),
        }
    }

    /// The longest side of a crowd's largest sprite, in pixels.
    fn pixels(&self, crowd: &Crowd, view: &ViewContext<'_>) -> f32 {
        self.extent.side * crowd.largest.max_element() * view.camera.pixels_per_unit().abs()
    }

    /// Whether the atlas can easily hold all its frames at a crowd's size.
    pub fn is_small(&self, crowd: &Crowd, view: &ViewContext<'_>) -> bool {
        self.pixels(crowd, view).powi(2) * self.art.frame_count() as f32 <= MAX_SMALL_CLIP_PIXELS
    }
}

#[derive(Debug, Default)]
pub(super) struct ArtTable {
    texels: Vec<ArtFrame>,
    /// What the texture holds, so that only a change is sent.
    sent: Vec<ArtFrame>,
    texture: Option<WordTexture>,
}

impl ArtTable {
    /// Starts a table that draws nothing. What is not shown again must not keep its region, which may be reused.
    pub fn clear(&mut self, texel_count: usize) {
        self.texels.clear();
        self.texels.resize(texel_count, ArtFrame::zeroed());
    }

    /// Notes in the view that a crowd shows some frames of an art, and enters their regions. A still has frame 0.
    pub fn show(
        &mut self,
        styled: &StyledArt,
        frames: impl Iterator<Item = usize> + Clone,
        crowd: &Crowd,
        holder: &Holder<'_>,
        view: &mut ViewContext<'_>,
    ) -> Route {
        if !styled.style.is(SpriteKind::Solid) && styled.pixels(crowd, view) > MAX_WHOLE_PIXELS {
            return Route::Cpu;
        }
        // The atlas has no scale for a size that has underflowed, and such sprites cover no pixel.
        if !crowd.largest.min_element().is_normal() {
            return Route::Gpu(ShaderLevel::Tinted);
        }
        let first_frame = self.enter_timing(styled);
        let style = holder.style_for(styled.style);
        let usage = Usage::of(style, holder.detail);
        // The sprites are shared out among the frames, so that the counters count each of them once.
        let frame_count = frames.clone().count() as u32;
        let mut route = Route::Missing;
        for (number, frame) in (0..).zip(frames) {
            let count = crowd.count / frame_count + u32::from(number < crowd.count % frame_count);
            let texel = &mut self.texels[first_frame + frame];
            route = route.max(texel.show(
                styled.art.sprite_of(frame),
                style,
                usage,
                &Crowd { count, ..*crowd },
                view,
            ));
        }
        route
    }

    /// Enters when each frame of a clip shows, and returns the index of the art's first frame.
    fn enter_timing(&mut self, styled: &StyledArt) -> usize {
        let SpriteArt::Animated(clip) = &styled.art else { return styled.first_texel };
        let phases = Phases(clip);
        let frame_count = clip.frames().len();
        self.texels[styled.first_texel] = bytemuck::cast(ArtClip {
            padding: 0,
            plays: clip.plays().map_or(0, u32::from),
            frame_count: frame_count as u32,
            resting_frame: phases.resting_frame() as u32,
        });
        let first_frame = styled.first_texel + 1;
        let mut start_phase = 0;
        for (frame, texel) in self.texels[first_frame..first_frame + frame_count].iter_mut().enumerate() {
            texel.start_phase = start_phase;
            texel.end_phase = phases.start_of(frame + 1);
            start_phase = texel.end_phase;
        }
        first_frame
    }

    /// Sends the texels that have changed. Returns the texture, and adds the bytes sent.
    pub fn upload(&mut self, gpu: &GpuContext, uploaded_bytes: &mut usize) -> WordTexture {
        let rows = self.texels.len().div_ceil(DATA_WIDTH);
        self.texture.take_if(|texture| texture.rows() < rows);
        let texture = self.texture.get_or_insert_with(|| {
            self.sent.clear();
            WordTexture::new(&gpu.device, "spritekiln art table", DATA_WIDTH, rows)
        });
        for (row, texels) in self.texels.chunks(DATA_WIDTH).enumerate() {
            let has_changed =
                |column: &usize| self.sent.get(row * DATA_WIDTH + column) != Some(&texels[*column]);
            let Some(first) = (0..texels.len()).find(has_changed) else { continue };
            let last = (first..texels.len()).rfind(has_changed).unwrap_or(first);
            *uploaded_bytes +=
                texture.write(&gpu.queue, UVec2::new(first as u32, row as u32), &texels[first..=last]);
        }
        std::mem::swap(&mut self.sent, &mut self.texels);
        texture.clone()
    }
}

impl ArtFrame {
    fn show(
        &mut self,
        id: SpriteId,
        style: SpriteStyle,
        usage: Usage,
        crowd: &Crowd,
        view: &mut ViewContext<'_>,
    ) -> Route {
        let (region, sampling) = if style.is(SpriteKind::Solid) {
            (0, Sampling::default())
        } else {
            match view.table.note_crowd(id, usage, crowd) {
                Ok((summary, &[region])) => (region, summary.sampling),
                Ok((_, [])) => return Route::Missing,
                Ok(_) | Err(NoEntry::Full) => return Route::Cpu,
                Err(_) if view.textures.has_sprite(id) => return Route::Cpu,
                Err(NoEntry::Missing) => return Route::Missing,
                Err(NoEntry::Empty) => return Route::Gpu(ShaderLevel::Tinted),
            }
        };
        self.region_number = region + 1;
        self.style = PackedStyle::new(style, sampling);
        Route::Gpu(self.style.level())
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader, VertexSource};

    use super::*;

    #[test]
    fn the_shaders_read_an_art_table_as_it_is_written() {
        let module = SpriteModule {
            vertex_source: VertexSource::Particles,
            ..SpriteModule::new(SpriteShader::Tinted)
        };
        let shader = Shader::parse(&module.wgsl());
        assert_eq!(
            shader.fields("ArtFrame"),
            rust_fields!(ArtFrame { region_number, style, start_phase, end_phase })
        );
        assert_eq!(shader.fields("ArtClip"), rust_fields!(ArtClip { plays, frame_count, resting_frame }));
    }
}
