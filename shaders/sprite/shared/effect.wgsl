// Calls an effect, and holds what it reads. Each shader gives it an `art_at` of its own.

// What an effect is given. Users' code names these fields, so no top-level name may be the same as one of them.
struct Pixel {
    color: vec4f,
    uv: vec2f,
    size: vec2f,
    world: vec2f,
    parameters: vec4f,
}

var<private> current_extras: Extras;

// For effects: the second sprite at a point of its bounds, from 0 to 1.
fn second_at(uv: vec2f) -> vec4f {
    return sample_pieces(current_extras.second, uv, vec2f(0.0));
}

// Four of the effect's uniforms. Its `load_uniforms` gives them their names.
fn uniform_numbers(texel: u32) -> vec4f {
    return table_numbers(current_extras.uniforms, texel);
}

fn run_effect(pixel: Pixel, extras: Extras) -> vec4f {
    current_extras = extras;
    load_uniforms();
    return saturate(effect(pixel));
}
