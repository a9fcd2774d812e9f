// An effect's record:
// first: the step from this pixel to its texel of the result, and the size of that texel
// second.x: whether the effect works in linear light
// then four words for each of two inputs, then the effect's own parameters

struct Input {
    texel: vec2f,
    shift: vec2f,
    window: vec4f,
    clip: vec4f,
    to_store: vec2f,
    is_linear: bool,
    is_alpha_only: bool,
}

fn input(in: Fragment, index: u32) -> Input {
    let first = in.record + 2u + index * 4u;
    let grid = word(first);
    let store = word(first + 3u);
    return Input(grid.xy, grid.zw, word(first + 1u), word(first + 2u), store.xy, store.z == 1.0, store.w == 1.0);
}

fn parameter(in: Fragment, index: u32) -> vec4f {
    return word(in.record + 10u + index);
}

// The index of the texel being made.
fn own_texel(in: Fragment) -> vec2f {
    return floor(in.position.xy) + in.first.xy;
}

fn is_inside(at: vec2f, area: vec4f) -> bool {
    return all(at >= area.xy) && all(at < area.zw);
}

// One texel, premultiplied, in the input's own colour space.
fn texel(source: Input, at: vec2f) -> vec4f {
    let place = clamp(at, source.window.xy, max(source.window.zw - 1.0, source.window.xy));
    let stored = textureLoad(pictures, vec2i(place + source.to_store), 0);
    let color = select(select(stored.rgb, stored.rgb * stored.rgb, source.is_linear), vec3f(0.0), source.is_alpha_only);
    return select(vec4f(0.0), vec4f(color, stored.a), is_inside(at, source.window));
}

// The input around a point of the filter's grid, for a pixel of size `span`.
fn sample_input(source: Input, point: vec2f, span: vec2f, is_linear: bool) -> vec4f {
    let overlap = min(point + span * 0.5, source.clip.zw) - max(point - span * 0.5, source.clip.xy);
    let coverage = saturate(overlap / span);
    // A picture ends at its clip, and must not fade towards the clear texels beyond it.
    let inset = min(min(source.texel, span), source.clip.zw - source.clip.xy) * 0.5;
    let held = clamp(point, source.clip.xy + inset, max(source.clip.zw - inset, source.clip.xy + inset));
    let at = (held - source.shift) / source.texel - 0.5;
    let corner = floor(at);
    let along = at - corner;
    var color = texel(source, corner);
    if any(along != vec2f(0.0)) {
        let below = mix(texel(source, corner + vec2f(0.0, 1.0)), texel(source, corner + 1.0), along.x);
        color = mix(mix(color, texel(source, corner + vec2f(1.0, 0.0)), along.x), below, along.y);
    }
    if is_linear != source.is_linear {
        let straight = unpremultiply(color);
        color = vec4f(select(to_srgb(straight), to_linear(straight), is_linear), 1.0) * color.a;
    }
    return color * coverage.x * coverage.y;
}

// An input at the pixel being made.
fn input_here(in: Fragment, index: u32) -> vec4f {
    return sample_input(input(in, index), (own_texel(in) + 0.5) * in.first.zw, in.first.zw, in.second.x == 1.0);
}

// A premultiplied result as it is stored. Its colour is scaled to the alpha that 8 bits will hold,
// or a faint pixel would change its hue.
fn stored(in: Fragment, result: vec4f) -> vec4f {
    let alpha = round(saturate(result.a) * 255.0) / 255.0;
    let color = unpremultiply(saturate(result)) * alpha;
    return vec4f(select(color, sqrt(color), in.second.x == 1.0), alpha);
}
