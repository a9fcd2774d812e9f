// The blend modes of layers and of filters: those of Compositing and Blending Level 1, and then two of Flash's.
// The tessellate crate's `blend_mode_number` gives these numbers. 0 is the normal mode.

const BLEND_MULTIPLY = 1u;
const BLEND_SCREEN = 2u;
const BLEND_OVERLAY = 3u;
const BLEND_DARKEN = 4u;
const BLEND_LIGHTEN = 5u;
const BLEND_COLOR_DODGE = 6u;
const BLEND_COLOR_BURN = 7u;
const BLEND_HARD_LIGHT = 8u;
const BLEND_SOFT_LIGHT = 9u;
const BLEND_DIFFERENCE = 10u;
const BLEND_EXCLUSION = 11u;
const BLEND_HUE = 12u;
const BLEND_SATURATION = 13u;
const BLEND_COLOR = 14u;
const BLEND_LUMINOSITY = 15u;
const BLEND_MINUS = 17u;
const BLEND_INVERT = 18u;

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

fn color_dodge(source: vec3f, backdrop: vec3f) -> vec3f {
    return min(backdrop / max(1.0 - source, vec3f(1e-5)), vec3f(1.0));
}

fn color_burn(source: vec3f, backdrop: vec3f) -> vec3f {
    // A backdrop that is white but for rounding error must stay white.
    let darkness = max(1.0 - backdrop - 1e-6, vec3f(0.0));
    return 1.0 - min(darkness / max(source, vec3f(1e-5)), vec3f(1.0));
}

fn hard_light(source: vec3f, backdrop: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - source) * (1.0 - backdrop), 2.0 * source * backdrop, source <= vec3f(0.5));
}

fn soft_light(source: vec3f, backdrop: vec3f) -> vec3f {
    let lifted = select(sqrt(backdrop), ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop, backdrop <= vec3f(0.25));
    return backdrop + (2.0 * source - 1.0) * select(lifted - backdrop, backdrop * (1.0 - backdrop), source <= vec3f(0.5));
}

// Both colours are straight.
fn blend_colors(mode: u32, source: vec3f, backdrop: vec3f) -> vec3f {
    switch mode {
        case BLEND_MULTIPLY: { return source * backdrop; }
        case BLEND_SCREEN: { return source + backdrop - source * backdrop; }
        case BLEND_OVERLAY: { return hard_light(backdrop, source); }
        case BLEND_DARKEN: { return min(source, backdrop); }
        case BLEND_LIGHTEN: { return max(source, backdrop); }
        case BLEND_COLOR_DODGE: { return color_dodge(source, backdrop); }
        case BLEND_COLOR_BURN: { return color_burn(source, backdrop); }
        case BLEND_HARD_LIGHT: { return hard_light(source, backdrop); }
        case BLEND_SOFT_LIGHT: { return soft_light(source, backdrop); }
        case BLEND_DIFFERENCE: { return abs(source - backdrop); }
        case BLEND_EXCLUSION: { return source + backdrop - 2.0 * source * backdrop; }
        case BLEND_HUE: { return with_luminosity(with_saturation(source, backdrop), backdrop); }
        case BLEND_SATURATION: { return with_luminosity(with_saturation(backdrop, source), backdrop); }
        case BLEND_COLOR: { return with_luminosity(source, backdrop); }
        case BLEND_LUMINOSITY: { return with_luminosity(backdrop, source); }
        case BLEND_MINUS: { return max(backdrop - source, vec3f(0.0)); }
        case BLEND_INVERT: { return 1.0 - backdrop; }
        default: { return source; }
    }
}

// The source, with its colour blended as far as there is a backdrop. Both are premultiplied.
fn mixed_source(mode: u32, source: vec4f, backdrop: vec4f) -> vec4f {
    let straight = unpremultiply(source);
    let mixed = blend_colors(mode, straight, unpremultiply(backdrop));
    return vec4f(mix(straight, mixed, backdrop.a), 1.0) * source.a;
}
