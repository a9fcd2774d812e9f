// SVG's Perlin noise. The table holds the 256 points of the lattice.

const LATTICE_POINT_TEXELS = 3u;
const LATTICE_MASK = 255;

struct TurbulenceParameters {
    @align(16) lattice_scale: vec2f,
    lattice_offset: vec2f,
    stitch_period: vec2f,
    stitch_wrap: vec2f,
    octaves: u32,
    is_fractal: u32,
}

@group(0) @binding(1) var<uniform> parameters: TurbulenceParameters;

struct LatticePoint {
    gradient_x: vec4f,
    gradient_y: vec4f,
    permutation: u32,
}

fn load_lattice_point(first: u32) -> LatticePoint {
    return LatticePoint(table_floats(first, 0u), table_floats(first, 1u), table_texel(first, 2u).x);
}

// The lattice as one octave sees it.
struct Octave {
    stitch_period: vec2f,
    stitch_wrap: vec2f,
}

fn lattice_point(index: i32) -> LatticePoint {
    return load_lattice_point(record.table_start + u32(index & LATTICE_MASK) * LATTICE_POINT_TEXELS);
}

// What one corner of a lattice cell adds to each of the four channels.
fn corner_value(octave: Octave, point: vec2f, corner: vec2f) -> vec4f {
    let stitched = vec2i(select(corner, corner - octave.stitch_period, corner >= octave.stitch_wrap));
    let column = i32(lattice_point(stitched.x).permutation);
    let index = i32(lattice_point(column + stitched.y).permutation);
    let gradients = lattice_point(index);
    let offset = point - corner;
    return gradients.gradient_x * offset.x + gradients.gradient_y * offset.y;
}

fn noise(octave: Octave, point: vec2f) -> vec4f {
    let cell = floor(point);
    let along = smoothstep(vec2f(0.0), vec2f(1.0), point - cell);
    let top_left = corner_value(octave, point, cell);
    let top_right = corner_value(octave, point, cell + vec2f(1.0, 0.0));
    let bottom_left = corner_value(octave, point, cell + vec2f(0.0, 1.0));
    let bottom_right = corner_value(octave, point, cell + 1.0);
    return mix(mix(top_left, top_right, along.x), mix(bottom_left, bottom_right, along.x), along.y);
}

@fragment
fn turbulence(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let is_fractal = parameters.is_fractal != 0u;
    let point = (output_texel(position) + 0.5) * parameters.lattice_scale + parameters.lattice_offset;
    var sum = vec4f(0.0);
    for (var number = 0u; number < parameters.octaves; number++) {
        let scale = f32(1u << number);
        let octave = Octave(parameters.stitch_period * scale, parameters.stitch_wrap * scale);
        let value = noise(octave, point * scale);
        sum += select(abs(value), value, is_fractal) / scale;
    }
    let color = saturate(select(sum, sum * 0.5 + 0.5, is_fractal));
    return encode_result(vec4f(color.rgb, 1.0) * color.a);
}
