// Paints a mesh with a filter's result. The draw's record is followed by that of the result, as an input.

const FILTER_RESULT_TEXELS = 3u;

struct FilterResultRecord {
    mapping: PixelMapping,
    is_on_atlas_grid: u32,
}

fn load_filter_result_record(in: Varyings) -> FilterResultRecord {
    let origins = header_floats(in, 0u);
    let axes = header_floats(in, 1u);
    let options = header_texel(in, 2u);
    return FilterResultRecord(PixelMapping(origins.xy, origins.zw, axes.xy, axes.zw), options.x);
}

@fragment
fn filter_result(in: Varyings) -> @location(0) vec4f {
    let record = load_filter_result_record(in);
    let result = load_filter_input_record(in.record + FILTER_RESULT_TEXELS);
    let exact_point = map_pixel(record.mapping, in.position.xy);
    let point = select(exact_point, floor(exact_point) + 0.5, record.is_on_atlas_grid != 0u);
    let span = abs(record.mapping.x_axis) + abs(record.mapping.y_axis);
    return sample_input(result, point, span, false) * in.opacity;
}
