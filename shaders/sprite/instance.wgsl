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
    @location(2) multiply: vec4f,
    @location(3) add: vec4f,
    @location(4) art: u32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) multiply: vec4f,
    // The mip level rides in w.
    @location(2) @interpolate(flat, either) add: vec4f,
    @location(3) @interpolate(flat, either) art: u32,
}

// `corner` is in the sprite's own space.
fn corner_of(sprite: Instance, corner: vec2f, texel: vec2f) -> Fragment {
    let world = sprite.axes.xy * corner.x + sprite.axes.zw * corner.y + sprite.position;
    return Fragment(
        vec4f(view.axes.xy * world.x + view.axes.zw * world.y + view.origin, 0.0, 1.0),
        texel,
        sprite.multiply,
        vec4f(sprite.add.rgb * sprite.add.a, 0.0),
        sprite.art,
    );
}

// `art` is premultiplied sRGB.
fn shade(art: vec4f, in: Fragment) -> vec4f {
    let lit = min(art.rgb * in.multiply.rgb + in.add.rgb * art.a, vec3f(art.a));
    if LINEAR_TARGET {
        // Linearising premultiplied values would darken every edge.
        return vec4f(to_linear(unpremultiply(vec4f(lit, art.a))), 1.0) * art.a * in.multiply.a;
    }
    return vec4f(lit, art.a) * in.multiply.a;
}
