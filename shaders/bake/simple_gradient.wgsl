// Paints a mesh with the commonest gradients: padded, with up to three stops, and with no focus off the centre.
//
// They need no table, and their parameters are read once for each vertex. Only the mapping must arrive exactly,
// so only it is flat: ANGLE has to emulate flat varyings.

struct SimpleGradientRecord {
    mapping: PixelMapping,
    span_slopes: vec2f,
    span_offsets: vec2f,
    first_color: vec4f,
    first_step: vec4f,
    second_step: vec4f,
}

@group(0) @binding(0) var<uniform> record: SimpleGradientRecord;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) origins: vec4f,
    @location(1) @interpolate(flat, either) axes: vec4f,
    @location(2) span_slopes: vec2f,
    @location(3) span_offsets: vec2f,
    @location(4) first_color: vec4f,
    @location(5) first_step: vec4f,
    @location(6) second_step: vec4f,
}

@vertex
fn vertex_main(@location(0) clip_position: vec2f, @location(1) unused_color: vec4f) -> Varyings {
    return Varyings(
        vec4f(clip_position, 0.0, 1.0),
        pack_origins(record.mapping),
        pack_axes(record.mapping),
        record.span_slopes,
        record.span_offsets,
        record.first_color,
        record.first_step,
        record.second_step,
    );
}

// Each span adds as much of its change of colour as lies before the offset.
fn color_at(in: Varyings, offset: f32) -> vec4f {
    let along = saturate(offset * in.span_slopes + in.span_offsets);
    let color = in.first_color + in.first_step * along.x + in.second_step * along.y;
    return vec4f(color.rgb * color.a, color.a);
}

@fragment
fn simple_linear_gradient(in: Varyings) -> @location(0) vec4f {
    return color_at(in, map_pixel(unpack_mapping(in.origins, in.axes), in.position.xy).x);
}

@fragment
fn simple_radial_gradient(in: Varyings) -> @location(0) vec4f {
    return color_at(in, length(map_pixel(unpack_mapping(in.origins, in.axes), in.position.xy)));
}
