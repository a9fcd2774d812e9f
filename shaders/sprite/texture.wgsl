// Art from a texture of the sprite's own. `atlas.wgsl` has the same `art` functions.

// This table has one region.
@group(1) @binding(0) var texture_regions: texture_2d<f32>;
@group(1) @binding(1) var sprite_texture: texture_2d<f32>;

// A texture has no pages, so an instance holds these flags in place of its page.
const TEXTURE_STRAIGHT_ALPHA = 1u;
const TEXTURE_LINEAR_LIGHT = 2u;

fn art_region(appearance: Appearance) -> RegionParameters {
    return load_region(texture_regions, 0u);
}

fn art_mip_levels() -> f32 {
    return 0.0;
}

// Reads one texel as premultiplied sRGB.
fn load_premultiplied(position: vec2f, flags: u32) -> vec4f {
    let last = vec2f(textureDimensions(sprite_texture)) - 1.0;
    let texel = saturate(textureLoad(sprite_texture, vec2i(clamp(position, vec2f(0.0), last)), 0));
    if flags == 0u {
        return texel;
    }
    let straight = select(unpremultiply(texel), texel.rgb, (flags & TEXTURE_STRAIGHT_ALPHA) != 0u);
    let srgb = select(straight, to_srgb(straight), (flags & TEXTURE_LINEAR_LIGHT) != 0u);
    return vec4f(srgb, 1.0) * texel.a;
}

// Filters by hand, because a sampler would mix in the colour of clear texels and cannot read every float format.
fn sample_art(appearance: Appearance, texel: vec2f, texels: Aabb, mip_level: f32) -> vec4f {
    if any(texel < texels.min - 0.5) || any(texel > texels.max + 0.5) {
        return vec4f(0.0);
    }
    let flags = region_page(appearance);
    let corner = floor(texel - 0.5);
    let weight = texel - 0.5 - corner;
    let top_left = load_premultiplied(corner, flags);
    let top_right = load_premultiplied(corner + vec2f(1.0, 0.0), flags);
    let bottom_left = load_premultiplied(corner + vec2f(0.0, 1.0), flags);
    let bottom_right = load_premultiplied(corner + 1.0, flags);
    let top = mix(top_left, top_right, weight.x);
    let bottom = mix(bottom_left, bottom_right, weight.x);
    return mix(top, bottom, weight.y);
}

fn sample_art_at_uv(appearance: Appearance, uv: vec2f, uv_per_pixel: vec2f) -> vec4f {
    let region = art_region(appearance);
    let texel = texel_at_uv(region, repeated_uv(uv), 0.0, !has_sampling(appearance, SAMPLING_SMOOTH));
    return sample_art(appearance, texel, region.texels, 0.0);
}
