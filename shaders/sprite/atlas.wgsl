// Art from the atlases of sprites and of glyphs. `texture.wgsl` has the same three functions.

@group(1) @binding(0) var regions: texture_2d<f32>;
@group(1) @binding(1) var pages: texture_2d_array<f32>;
@group(1) @binding(2) var glyph_regions: texture_2d<f32>;
@group(1) @binding(3) var glyph_pages: texture_2d_array<f32>;
@group(1) @binding(4) var bilinear: sampler;

fn art_region(appearance: Appearance) -> RegionParameters {
    if has_kind(appearance, KIND_GLYPH) {
        return load_region(glyph_regions, region_index(appearance));
    }
    return load_region(regions, region_index(appearance));
}

fn art_mip_levels(appearance: Appearance) -> f32 {
    return select(view.mip_levels, 0.0, has_kind(appearance, KIND_GLYPH));
}

// The edge of `texels` is in the gutter, so all that lies outside is clear.
fn sample_art(appearance: Appearance, texel: vec2f, texels: Aabb, mip_level: f32) -> vec4f {
    let inside = clamp(texel, texels.min, texels.max);
    let page = region_page(appearance);
    if has_kind(appearance, KIND_GLYPH) {
        return textureSampleLevel(glyph_pages, bilinear, inside * view.glyph_texel_size, page, 0.0);
    }
    return textureSampleLevel(pages, bilinear, inside * view.texel_size, page, mip_level);
}
