// Art from the atlas. `texture.wgsl` has the same three functions.

@group(1) @binding(0) var regions: texture_2d<f32>;
@group(1) @binding(1) var pages: texture_2d_array<f32>;
@group(1) @binding(2) var bilinear: sampler;

fn art_region(appearance: Appearance) -> RegionParameters {
    return load_region(regions, region_index(appearance));
}

fn art_mip_levels() -> f32 {
    return view.mip_levels;
}

// The edge of `texels` is in the gutter, so all that lies outside is clear.
fn sample_art(appearance: Appearance, texel: vec2f, texels: Aabb, mip_level: f32) -> vec4f {
    let inside = clamp(texel, texels.min, texels.max);
    return textureSampleLevel(pages, bilinear, inside * view.texel_size, region_page(appearance), mip_level);
}
