// Whether the target holds linear light, as sRGB and float formats do.
override LINEAR_TARGET: bool;
// A multisampled pixel on a quad's edge is shaded at its centre, which can be outside the quad.
override CLAMP_TO_REGION: bool;

struct View {
    // From the world to clip space.
    axes: vec4f,
    origin: vec2f,
    // The size of a texel, in pages.
    texel: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;
// Two texels to a region: its quad around the pivot in design units, and its place in a page.
@group(0) @binding(1) var regions: texture_2d<f32>;
@group(0) @binding(2) var pages: texture_2d_array<f32>;
@group(0) @binding(3) var bilinear: sampler;

struct Instance {
    @location(0) axes: vec4f,
    @location(1) position: vec2f,
    @location(2) multiply: vec4f,
    @location(3) add: vec4f,
    // From the lowest bit: 20 of region, 11 of page, 1 of nearest sampling.
    @location(4) art: u32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) multiply: vec4f,
    @location(2) @interpolate(flat, either) add: vec3f,
    @location(3) @interpolate(flat, either) art: u32,
}

fn region_word(art: u32, word: u32) -> vec4f {
    let index = (art & 0xfffffu) * 2u + word;
    return textureLoad(regions, vec2u(index & 1023u, index >> 10u), 0);
}

@vertex
fn place(@builtin(vertex_index) index: u32, sprite: Instance) -> Fragment {
    // Selecting, not mixing, gives the pieces of split art exactly the same corners.
    let far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let quad = region_word(sprite.art, 0u);
    let texels = region_word(sprite.art, 1u);
    let corner = select(quad.xy, quad.zw, far);
    let world = sprite.axes.xy * corner.x + sprite.axes.zw * corner.y + sprite.position;
    return Fragment(
        vec4f(view.axes.xy * world.x + view.axes.zw * world.y + view.origin, 0.0, 1.0),
        select(texels.xy, texels.zw, far),
        sprite.multiply,
        sprite.add.rgb * sprite.add.a,
        sprite.art,
    );
}

@fragment
fn paint(in: Fragment) -> @location(0) vec4f {
    var texel = in.texel;
    if CLAMP_TO_REGION {
        let texels = region_word(in.art, 1u);
        texel = clamp(texel, texels.xy, texels.zw);
    }
    // GL cannot read one texture through two samplers, so nearest sampling aims at texel centres.
    texel = select(texel, floor(texel) + 0.5, in.art >= 0x80000000u);
    let art = textureSampleLevel(pages, bilinear, texel * view.texel, (in.art >> 20u) & 0x7ffu, 0.0);
    let lit = min(art.rgb * in.multiply.rgb + in.add * art.a, vec3f(art.a));
    if LINEAR_TARGET {
        // Linearising premultiplied values would darken every edge.
        return vec4f(to_linear(unpremultiply(vec4f(lit, art.a))), 1.0) * art.a * in.multiply.a;
    }
    return vec4f(lit, art.a) * in.multiply.a;
}
