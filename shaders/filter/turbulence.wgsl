// 0: the scale and offset from the filter's grid to the first octave's lattice
// 1: for stitching, the period and the lattice point at which it starts again
// 2: the number of octaves, whether the noise is fractal, and whether it is stitched
// then three words for each lattice point: its shuffled index, and x and y of its slopes

fn shuffled(in: Fragment, index: i32) -> i32 {
    return i32(parameter(in, 3u + u32(index & 255) * 3u).x);
}

// What one corner of a lattice cell adds to each of the four channels.
fn corner_value(in: Fragment, point: vec2f, corner: vec2f, stitch: vec4f) -> vec4f {
    let lattice = vec2i(select(corner, corner - stitch.xy, corner >= stitch.zw));
    let first = 3u + u32(shuffled(in, shuffled(in, lattice.x) + lattice.y)) * 3u;
    let offset = point - corner;
    return parameter(in, first + 1u) * offset.x + parameter(in, first + 2u) * offset.y;
}

fn noise(in: Fragment, point: vec2f, stitch: vec4f) -> vec4f {
    let cell = floor(point);
    let along = smoothstep(vec2f(0.0), vec2f(1.0), point - cell);
    let top = mix(corner_value(in, point, cell, stitch), corner_value(in, point, cell + vec2f(1.0, 0.0), stitch), along.x);
    let bottom = mix(corner_value(in, point, cell + vec2f(0.0, 1.0), stitch), corner_value(in, point, cell + 1.0, stitch), along.x);
    return mix(top, bottom, along.y);
}

@fragment
fn turbulence(in: Fragment) -> @location(0) vec4f {
    let map = parameter(in, 0u);
    let rules = parameter(in, 2u);
    let point = (own_texel(in) + 0.5) * map.xy + map.zw;
    let stitch = parameter(in, 1u) * rules.z;
    var sum = vec4f(0.0);
    for (var octave = 0.0; octave < rules.x; octave += 1.0) {
        let scale = f32(1u << u32(octave));
        let value = noise(in, point * scale, stitch * scale);
        sum += select(abs(value), value, rules.y == 1.0) / scale;
    }
    let color = saturate(select(sum, sum * 0.5 + 0.5, rules.y == 1.0));
    return stored(in, vec4f(color.rgb, 1.0) * color.a);
}
