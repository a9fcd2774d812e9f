//! WebGL2 has no storage buffers, so arrays of structs travel to the sprite shaders in RGBA32F textures.

/// Texels in a row of a data texture. `data_texture.wgsl` has the same constant.
pub const DATA_WIDTH: usize = 1024;
/// A texel of a data texture is four floats.
pub const DATA_TEXEL_BYTES: usize = size_of::<[f32; 4]>();
/// Bytes in a row of a data texture.
pub const DATA_ROW_BYTES: usize = DATA_WIDTH * DATA_TEXEL_BYTES;
/// The most rows of a data texture. Every device has textures of this height.
pub const MAX_DATA_ROWS: usize = 2048;

/// Describes a data texture of this many rows.
pub fn data_texture(label: &str, rows: usize) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: DATA_WIDTH as u32, height: rows as u32, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

/// A view of a whole texture, with a label.
pub fn labelled_view(texture: &wgpu::Texture, label: &str) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() })
}

#[cfg(test)]
mod tests {
    use spritekiln_core::internal::Aabb;
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    #[test]
    fn the_shaders_agree_on_the_width_and_on_a_rectangle() {
        let shader = Shader::parse(&SpriteModule::new(SpriteShader::Tinted).wgsl());
        assert_eq!(shader.constant("DATA_WIDTH") as usize, DATA_WIDTH);
        assert_eq!(shader.fields("Aabb"), rust_fields!(Aabb { min, max }));
        assert_eq!(shader.size_of("Aabb"), DATA_TEXEL_BYTES);
    }
}
