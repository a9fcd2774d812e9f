// Art from the atlas. `texture.wgsl` has the same functions.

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

// For a mesh, whose region is where its list of pieces starts.
fn sample_art_at_uv(appearance: Appearance, uv: vec2f, uv_per_pixel: vec2f) -> vec4f {
    return sample_pieces(appearance.region, uv, uv_per_pixel);
}
