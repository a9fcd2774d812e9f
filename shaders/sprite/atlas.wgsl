// Art from the atlases of sprites and of glyphs.

@group(1) @binding(0) var regions: texture_2d<f32>;
@group(1) @binding(1) var pages: texture_2d_array<f32>;
@group(1) @binding(2) var glyph_regions: texture_2d<f32>;
@group(1) @binding(3) var glyph_pages: texture_2d_array<f32>;
@group(1) @binding(4) var bilinear: sampler;

fn region_word(look: vec4u, word: u32) -> vec4f {
    if (look.w & FORM) == GLYPH {
        return data_word(glyph_regions, first_word(look) + word);
    }
    return data_word(regions, first_word(look) + word);
}

fn mip_levels(look: vec4u) -> f32 {
    return select(view.mip_levels, 0.0, (look.w & FORM) == GLYPH);
}

// The edge of `texels` is in the gutter, so all that lies outside is clear.
fn sample_page(look: vec4u, texel: vec2f, texels: vec4f, level: f32) -> vec4f {
    let inside = clamp(texel, texels.xy, texels.zw);
    if (look.w & FORM) == GLYPH {
        return textureSampleLevel(glyph_pages, bilinear, inside * view.glyph_texel, look.z >> 20u, 0.0);
    }
    return textureSampleLevel(pages, bilinear, inside * view.texel, look.z >> 20u, level);
}
