//! The uniform that holds a batch's camera.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_atlas::internal::Pages;
use spritekiln_core::{Camera, Rect};

/// Clip space is two units across, and its y points up.
const CLIP_SPACE_SIZE: Vec2 = Vec2::new(2.0, -2.0);

/// What is the same for all the quads of a batch. Its twin is in `view.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct View {
    /// Where the world's x unit points, in pixels.
    x_axis: Vec2,
    /// Where the world's y unit points, in pixels.
    y_axis: Vec2,
    /// Where the world's origin is, in pixels from the top left of what is drawn on.
    origin: Vec2,
    /// The size of a pixel in clip space.
    pixel_to_clip: Vec2,
    /// The size of a texel of the atlas, in texture coordinates.
    texel_size: Vec2,
    /// The atlas's levels below the full size.
    mip_levels: f32,
    /// 1 if the camera snaps sprites to pixels, and otherwise 0.
    is_snapped: f32,
    /// The top left of what is drawn on, in pixels of the viewport. It is zero but for a surface.
    corner: Vec2,
    padding: Vec2,
}

const _: () = assert!(size_of::<View>().is_multiple_of(16), "WebGL2 needs a uniform of whole 16 bytes");

impl View {
    pub fn new(camera: &Camera, pages: &Pages) -> Self {
        let to_screen = camera.transform();
        let viewport = camera.viewport();
        Self {
            x_axis: to_screen.x_axis,
            y_axis: to_screen.y_axis,
            origin: to_screen.translation - viewport.min,
            pixel_to_clip: CLIP_SPACE_SIZE / viewport.size(),
            texel_size: pages.size().as_vec2().recip(),
            mip_levels: pages.mip_levels() as f32,
            is_snapped: if camera.is_snapped() { 1.0 } else { 0.0 },
            corner: Vec2::ZERO,
            padding: Vec2::ZERO,
        }
    }

    /// The view for a surface that holds an area of the viewport.
    pub fn of_area(&self, area: Rect) -> Self {
        Self {
            origin: self.origin - area.min,
            pixel_to_clip: CLIP_SPACE_SIZE / area.size(),
            corner: area.min,
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    #[test]
    fn the_shaders_read_a_view_as_it_is_written() {
        let shader = Shader::parse(&SpriteModule::new(SpriteShader::Tinted).wgsl());
        let fields = rust_fields!(View {
            x_axis,
            y_axis,
            origin,
            pixel_to_clip,
            texel_size,
            mip_levels,
            is_snapped,
            corner
        });
        assert_eq!(shader.fields("View"), fields);
        assert_eq!(shader.size_of("View"), size_of::<View>());
    }
}
