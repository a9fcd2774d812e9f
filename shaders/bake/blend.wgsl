// The blend modes of Compositing and Blending Level 1, numbered in its order, and then three of Flash's.

const PLUS = 16u;

fn luminosity(color: vec3f) -> f32 {
    return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn lowest(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn highest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn with_luminosity(color: vec3f, model: vec3f) -> vec3f {
    let grey = luminosity(model);
    let chroma = color - luminosity(color);
    let room = vec2f(grey, 1.0 - grey) / max(vec2f(-lowest(chroma), highest(chroma)), vec2f(1e-6));
    return grey + chroma * min(1.0, min(room.x, room.y));
}

fn with_saturation(color: vec3f, model: vec3f) -> vec3f {
    return (color - lowest(color)) * (highest(model) - lowest(model)) / max(highest(color) - lowest(color), 1e-6);
}

fn hard_light(top: vec3f, under: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - top) * (1.0 - under), 2.0 * top * under, top <= vec3f(0.5));
}

fn soft_light(top: vec3f, under: vec3f) -> vec3f {
    let lifted = select(sqrt(under), ((16.0 * under - 12.0) * under + 4.0) * under, under <= vec3f(0.25));
    return under + (2.0 * top - 1.0) * select(lifted - under, under * (1.0 - under), top <= vec3f(0.5));
}

fn blend_colors(mode: u32, top: vec3f, under: vec3f) -> vec3f {
    switch mode {
        case 1u: { return top * under; }
        case 2u: { return top + under - top * under; }
        case 3u: { return hard_light(under, top); }
        case 4u: { return min(top, under); }
        case 5u: { return max(top, under); }
        case 6u: { return min(under / max(1.0 - top, vec3f(1e-5)), vec3f(1.0)); }
        case 7u: { return 1.0 - min(max(1.0 - under - 1e-6, vec3f(0.0)) / max(top, vec3f(1e-5)), vec3f(1.0)); }
        case 8u: { return hard_light(top, under); }
        case 9u: { return soft_light(top, under); }
        case 10u: { return abs(top - under); }
        case 11u: { return top + under - 2.0 * top * under; }
        case 12u: { return with_luminosity(with_saturation(top, under), under); }
        case 13u: { return with_luminosity(with_saturation(under, top), under); }
        case 14u: { return with_luminosity(top, under); }
        case 15u: { return with_luminosity(under, top); }
        case 17u: { return max(under - top, vec3f(0.0)); }
        case 18u: { return 1.0 - under; }
        default: { return top; }
    }
}

// The source, with its colour blended as far as there is a backdrop. Both are premultiplied.
fn mixed_source(mode: u32, source: vec4f, backdrop: vec4f) -> vec4f {
    let top = unpremultiply(source);
    return vec4f(mix(top, blend_colors(mode, top, unpremultiply(backdrop)), backdrop.a), 1.0) * source.a;
}
