// A multisampled pixel on a quad's edge is shaded at its centre, which can be outside the quad.
override CLAMP_TO_REGION: bool;
override HAS_MIPS: bool;

// Two texels to a region: its quad around the pivot in design units, and its place in a page.
@group(1) @binding(0) var regions: texture_2d<f32>;
@group(1) @binding(1) var pages: texture_2d_array<f32>;
@group(1) @binding(2) var bilinear: sampler;

// What an instance samples, from the lowest bit: 20 of region, 11 of page, 1 of nearest sampling.
fn region_word(art: u32, word: u32) -> vec4f {
    let index = (art & 0xfffffu) * 2u + word;
    return textureLoad(regions, vec2u(index & 1023u, index >> 10u), 0);
}

@vertex
fn place(@builtin(vertex_index) index: u32, sprite: Instance) -> Fragment {
    // Selecting, not mixing, gives the pieces of split art exactly the same corners.
    let far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let quad = region_word(sprite.look.z, 0u);
    let texels = region_word(sprite.look.z, 1u);
    var out = corner_of(sprite, select(quad.xy, quad.zw, far), select(texels.xy, texels.zw, far));
    if HAS_MIPS {
        let to_clip = mat2x2f(view.axes.xy, view.axes.zw);
        let pixels = vec2f(length(to_clip * sprite.axes.xy * view.half_size), length(to_clip * sprite.axes.zw * view.half_size));
        let density = (texels.zw - texels.xy) / ((quad.zw - quad.xy) * max(pixels, vec2f(1e-6)));
        out.look.w = bitcast<u32>(max(log2(max(density.x, density.y)), 0.0));
    }
    return out;
}

@fragment
fn paint(in: Fragment) -> @location(0) vec4f {
    var texel = in.texel;
    if CLAMP_TO_REGION {
        let texels = region_word(in.look.z, 1u);
        texel = clamp(texel, texels.xy, texels.zw);
    }
    // GL cannot read one texture through two samplers, so nearest sampling aims at texel centres.
    texel = select(texel, floor(texel) + 0.5, in.look.z >= NEAREST);
    var level = 0.0;
    if HAS_MIPS {
        level = select(bitcast<f32>(in.look.w), 0.0, in.look.z >= NEAREST);
    }
    return shade(textureSampleLevel(pages, bilinear, texel * view.texel, (in.look.z >> 20u) & 0x7ffu, level), in);
}
