// Repeats one cell of the input.

struct TileParameters {
    cell_origin: vec2f,
    cell_size: vec2f,
}

fn load_tile_parameters(first: u32) -> TileParameters {
    let cell = record_floats(first, 0u);
    return TileParameters(cell.xy, cell.zw);
}

@fragment
fn tile(in: Varyings) -> @location(0) vec4f {
    let parameters = load_tile_parameters(parameters_start(in));
    let within_cell = fract((output_texel(in) + 0.5 - parameters.cell_origin) / parameters.cell_size);
    let point = floor(parameters.cell_origin + within_cell * parameters.cell_size) + 0.5;
    return encode_result(in, sample_input(first_input(in), point, vec2f(1.0), works_in_linear_light(in)));
}
