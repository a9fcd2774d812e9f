// Art from a texture of the sprite's own. Its table has one entry, and the bits of the page are flags.

@group(1) @binding(0) var regions: texture_2d<f32>;
@group(1) @binding(1) var picture: texture_2d<f32>;

const STRAIGHT_ALPHA = 1u;
const LINEAR_LIGHT = 2u;

fn region_word(look: vec4u, word: u32) -> vec4f {
    return data_word(regions, word);
}

fn mip_levels(look: vec4u) -> f32 {
    return 0.0;
}

fn premultiplied(at: vec2f, flags: u32) -> vec4f {
    let last = vec2f(textureDimensions(picture)) - 1.0;
    let texel = saturate(textureLoad(picture, vec2i(clamp(at, vec2f(0.0), last)), 0));
    if flags == 0u {
        return texel;
    }
    let color = select(unpremultiply(texel), texel.rgb, (flags & STRAIGHT_ALPHA) != 0u);
    return vec4f(select(color, to_srgb(color), (flags & LINEAR_LIGHT) != 0u), 1.0) * texel.a;
}

// A sampler would mix in the colour of clear texels, and cannot read every float format.
fn sample_page(look: vec4u, texel: vec2f, texels: vec4f, level: f32) -> vec4f {
    if any(texel < texels.xy - 0.5) || any(texel > texels.zw + 0.5) {
        return vec4f(0.0);
    }
    let flags = look.z >> 20u;
    let corner = floor(texel - 0.5);
    let along = texel - 0.5 - corner;
    let top = mix(premultiplied(corner, flags), premultiplied(corner + vec2f(1.0, 0.0), flags), along.x);
    let bottom = mix(premultiplied(corner + vec2f(0.0, 1.0), flags), premultiplied(corner + 1.0, flags), along.x);
    return mix(top, bottom, along.y);
}
