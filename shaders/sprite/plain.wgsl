// Draws a batch that holds nothing but plain sprites.

// A multisampled pixel on a quad's edge is shaded at its centre, which can be outside the quad.
const CLAMP_TO_REGION = false;
const HAS_MIPS = false;

// Small quads cost mostly the set-up of their varyings, so there are only two.
struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    // The style's upper half holds the mip level, in 256ths.
    @location(1) @interpolate(flat, either) look: vec4u,
}

fn place_corner(index: u32, sprite: Instance) -> Fragment {
    let quad = data_word(regions, first_word(sprite.look));
    let texels = data_word(regions, first_word(sprite.look) + 1u);
    let corner = corner_of(quad, index);
    let world = sprite.axes.xy * corner.x + sprite.axes.zw * corner.y + sprite.position;
    var look = sprite.look;
    if HAS_MIPS && (look.w & NEAREST) == 0u {
        let pixels = vec2f(length(in_pixels(sprite.axes.xy)), length(in_pixels(sprite.axes.zw)));
        let density = (texels.zw - texels.xy) / ((quad.zw - quad.xy) * max(pixels, vec2f(1e-6)));
        look.w |= u32(max(log2(max(density.x, density.y)), 0.0) * 256.0 + 0.5) << 16u;
    }
    return Fragment(clip_position(in_pixels(world) + view.origin), corner_of(texels, index), look);
}

@fragment
fn paint(in: Fragment) -> @location(0) vec4f {
    var texel = in.texel;
    if CLAMP_TO_REGION {
        let texels = data_word(regions, first_word(in.look) + 1u);
        texel = clamp(texel, texels.xy, texels.zw);
    }
    // GL cannot read one texture through two samplers, so nearest sampling aims at texel centres.
    texel = select(texel, floor(texel) + 0.5, (in.look.w & NEAREST) != 0u);
    var level = 0.0;
    if HAS_MIPS {
        level = f32(in.look.w >> 16u) / 256.0;
    }
    return shade(textureSampleLevel(pages, bilinear, texel * view.texel, in.look.z >> 20u, level), in.look);
}
