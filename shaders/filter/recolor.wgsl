// 0: the weights of A·B, A and B, and whether B is only a shape for the colour in 3
// 1: the weights of A·αB and B·αA
// 2: a constant
@fragment
fn composite(in: Fragment) -> @location(0) vec4f {
    let k = parameter(in, 0u);
    let f = parameter(in, 1u);
    let a = input_here(in, 0u);
    var b = input_here(in, 1u);
    b = select(b, parameter(in, 3u) * b.a, k.w == 1.0);
    return stored(in, k.x * a * b + (k.y + f.x * b.a) * a + (k.z + f.y * a.a) * b + parameter(in, 2u));
}

// 0: the mode, and whether the backdrop is left out of the result
@fragment
fn blend(in: Fragment) -> @location(0) vec4f {
    let backdrop = input_here(in, 1u);
    let source = mixed_source(u32(parameter(in, 0u).x), input_here(in, 0u), backdrop);
    return stored(in, source + backdrop * (1.0 - source.a) * (1.0 - parameter(in, 0u).y));
}

fn straight_input(in: Fragment) -> vec4f {
    let color = input_here(in, 0u);
    return vec4f(unpremultiply(color), color.a);
}

fn stored_from_straight(in: Fragment, color: vec4f) -> vec4f {
    return stored(in, vec4f(saturate(color.rgb), 1.0) * saturate(color.a));
}

// 0 to 4: the columns
@fragment
fn color_matrix(in: Fragment) -> @location(0) vec4f {
    let matrix = mat4x4f(parameter(in, 0u), parameter(in, 1u), parameter(in, 2u), parameter(in, 3u));
    return stored_from_straight(in, matrix * straight_input(in) + parameter(in, 4u));
}

// 0 to 255: what each level becomes
@fragment
fn transfer(in: Fragment) -> @location(0) vec4f {
    let level = straight_input(in) * 255.0;
    var color: vec4f;
    for (var channel = 0; channel < 4; channel++) {
        let low = min(u32(level[channel]), 254u);
        let ends = vec2f(parameter(in, low)[channel], parameter(in, low + 1u)[channel]);
        let along = level[channel] - f32(low);
        // A step in the table stays a step.
        color[channel] = mix(ends.x, ends.y, select(along, round(along), abs(ends.y - ends.x) > 0.05));
    }
    return stored_from_straight(in, color);
}

// Paints a filter's result. Its record is the map from pixels to the filter's grid, one input, and
// whether to read whole pixels of that grid.
@fragment
fn filtered(in: Fragment) -> @location(0) vec4f {
    let point = mapped_point(in);
    let place = select(point, floor(point) + 0.5, word(in.record + 6u).x == 1.0);
    return sample_input(input(in, 0u), place, abs(in.second.xy) + abs(in.second.zw), false) * in.opacity;
}
