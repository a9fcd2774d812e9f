// Paints a mesh with a filter's result.

struct FilterResultRecord {
    mapping: PixelMapping,
    result: FilterInputRecord,
    span: vec2f,
    is_on_atlas_grid: u32,
    is_inverse: u32,
    opacity: f32,
}

@group(0) @binding(0) var<uniform> record: FilterResultRecord;

@fragment
fn filter_result(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let exact_point = map_pixel(record.mapping, position.xy);
    let point = select(exact_point, floor(exact_point) + 0.5, record.is_on_atlas_grid != 0u);
    let color = sample_input(record.result, first_texture, point, record.span);
    return select(color, record.result.tint - color, record.is_inverse != 0u) * record.opacity;
}
