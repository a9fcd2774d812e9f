// Repeats one cell of the input.

struct TileParameters {
    @align(16) cell_origin: vec2f,
    cell_size: vec2f,
}

@group(0) @binding(1) var<uniform> parameters: TileParameters;

@fragment
fn tile(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let within_cell = fract((output_texel(position) + 0.5 - parameters.cell_origin) / parameters.cell_size);
    let point = floor(parameters.cell_origin + within_cell * parameters.cell_size) + 0.5;
    return encode_result(sample_input(record.first, first_texture, point, vec2f(1.0)));
}
