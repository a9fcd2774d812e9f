// Whether the target holds linear light, as sRGB and float formats do.
override LINEAR_TARGET: bool;

const NEAREST = 0x80000000u;

struct View {
    // From the world to clip space.
    axes: vec4f,
    origin: vec2f,
    // The size of a texel, in pages.
    texel: vec2f,
    // Of the viewport, in pixels.
    half_size: vec2f,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;

struct Instance {
    @location(0) axes: vec4f,
    @location(1) position: vec2f,
    // The multiply colour, the add colour, and what to sample.
    @location(2) look: vec3u,
}

// Small quads cost mostly the set-up of their varyings, so there are only two.
struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    // The instance's look, and the bits of the mip level.
    @location(1) @interpolate(flat, either) look: vec4u,
}

// `corner` is in the sprite's own space.
fn corner_of(sprite: Instance, corner: vec2f, texel: vec2f) -> Fragment {
    let world = sprite.axes.xy * corner.x + sprite.axes.zw * corner.y + sprite.position;
    let clip = view.axes.xy * world.x + view.axes.zw * world.y + view.origin;
    return Fragment(vec4f(clip, 0.0, 1.0), texel, vec4u(sprite.look, 0u));
}

// `art` is premultiplied sRGB.
fn shade(art: vec4f, in: Fragment) -> vec4f {
    let multiply = unpack_color(in.look.x);
    let add = unpack_color(in.look.y);
    let lit = min(art.rgb * multiply.rgb + add.rgb * (add.a * art.a), vec3f(art.a));
    if LINEAR_TARGET {
        // Linearising premultiplied values would darken every edge.
        return vec4f(to_linear(unpremultiply(vec4f(lit, art.a))), 1.0) * art.a * multiply.a;
    }
    return vec4f(lit, art.a) * multiply.a;
}
