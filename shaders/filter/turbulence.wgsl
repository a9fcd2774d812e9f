// SVG's Perlin noise. The table holds the 256 points of the lattice.

const TURBULENCE_PARAMETER_TEXELS = 3u;
const LATTICE_POINT_TEXELS = 3u;
const LATTICE_MASK = 255;

struct TurbulenceParameters {
    lattice_scale: vec2f,
    lattice_offset: vec2f,
    stitch_period: vec2f,
    stitch_wrap: vec2f,
    octaves: u32,
    is_fractal: u32,
}

fn load_turbulence_parameters(first: u32) -> TurbulenceParameters {
    let lattice = record_floats(first, 0u);
    let stitch = record_floats(first, 1u);
    let options = record_texel(first, 2u);
    return TurbulenceParameters(lattice.xy, lattice.zw, stitch.xy, stitch.zw, options.x, options.y);
}

struct LatticePoint {
    gradient_x: vec4f,
    gradient_y: vec4f,
    permutation: u32,
}

fn load_lattice_point(first: u32) -> LatticePoint {
    return LatticePoint(record_floats(first, 0u), record_floats(first, 1u), record_texel(first, 2u).x);
}

// The lattice as one octave sees it.
struct Octave {
    // The number of the table's first texel.
    table: u32,
    stitch_period: vec2f,
    stitch_wrap: vec2f,
}

fn lattice_point(octave: Octave, index: i32) -> LatticePoint {
    return load_lattice_point(octave.table + u32(index & LATTICE_MASK) * LATTICE_POINT_TEXELS);
}

// What one corner of a lattice cell adds to each of the four channels.
fn corner_value(octave: Octave, point: vec2f, corner: vec2f) -> vec4f {
    let stitched = vec2i(select(corner, corner - octave.stitch_period, corner >= octave.stitch_wrap));
    let column = i32(lattice_point(octave, stitched.x).permutation);
    let index = i32(lattice_point(octave, column + stitched.y).permutation);
    let gradients = lattice_point(octave, index);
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
fn turbulence(in: Varyings) -> @location(0) vec4f {
    let parameters = load_turbulence_parameters(parameters_start(in));
    let table = parameters_start(in) + TURBULENCE_PARAMETER_TEXELS;
    let is_fractal = parameters.is_fractal != 0u;
    let point = (output_texel(in) + 0.5) * parameters.lattice_scale + parameters.lattice_offset;
    var sum = vec4f(0.0);
    for (var number = 0u; number < parameters.octaves; number++) {
        let scale = f32(1u << number);
        let octave = Octave(table, parameters.stitch_period * scale, parameters.stitch_wrap * scale);
        let value = noise(octave, point * scale);
        sum += select(abs(value), value, is_fractal) / scale;
    }
    let color = saturate(select(sum, sum * 0.5 + 0.5, is_fractal));
    return encode_result(in, vec4f(color.rgb, 1.0) * color.a);
}
