// Switches are turned on in the text, since Safari draws nothing if a stage is given an override that it does not use.
// Whether the target holds linear light, as sRGB and float formats do.
const LINEAR_TARGET = false;

// The fields of a style, and their values.
const SAMPLING = 3u;
const NEAREST = 1u;
const CRISP = 2u;
const BLEND = 56u;
const ADD = 8u;
const COPY = 40u;
const FORM = 448u;
const SOLID = 64u;
const PANEL = 128u;
const TILED = 192u;
const GLYPH = 320u;
const TILE = 384u;
const DETAIL_SHIFT = 9u;

struct View {
    // From the world to pixels of the viewport.
    axes: vec4f,
    origin: vec2f,
    // From those to clip space.
    to_clip: vec2f,
    // The size of a texel, in pages of the atlas and of the glyphs.
    texel: vec2f,
    glyph_texel: vec2f,
    mip_levels: f32,
    snaps: f32,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;

struct Instance {
    @location(0) axes: vec4f,
    @location(1) position: vec2f,
    // The multiply colour, the add colour, 20 bits of region under the page, and the style.
    @location(2) look: vec4u,
}

fn data_word(data: texture_2d<f32>, index: u32) -> vec4f {
    return textureLoad(data, vec2u(index & 1023u, index >> 10u), 0);
}

fn first_word(look: vec4u) -> u32 {
    return (look.z & 0xfffffu) * 8u;
}

fn in_pixels(world: vec2f) -> vec2f {
    return view.axes.xy * world.x + view.axes.zw * world.y;
}

fn clip_position(pixel: vec2f) -> vec4f {
    return vec4f(pixel * view.to_clip + vec2f(-1.0, 1.0), 0.0, 1.0);
}

// Selecting a corner, not mixing it, gives the pieces of split art exactly the same ones.
fn corner_of(area: vec4f, index: u32) -> vec2f {
    return select(area.xy, area.zw, vec2((index & 1u) != 0u, (index & 2u) != 0u));
}

// `art` is premultiplied sRGB. What was drawn off screen can hold more light than alpha.
fn shade(art: vec4f, look: vec4u) -> vec4f {
    let multiply = unpack_color(look.x);
    let add = unpack_color(look.y);
    var lit = min(art.rgb * multiply.rgb + add.rgb * (add.a * art.a), max(art.rgb, vec3f(art.a)));
    if LINEAR_TARGET {
        // Linearising premultiplied values would darken every edge.
        let cover = max(max(lit.r, lit.g), max(lit.b, art.a));
        lit = to_linear(unpremultiply(vec4f(lit, cover))) * cover;
    }
    // Light with no alpha is added, so additive sprites need no pipeline of their own.
    return vec4f(lit, select(art.a, 0.0, (look.w & BLEND) == ADD)) * multiply.a;
}
