// Paints a mesh with the commonest results of filters, such as shadows: those that no clip cuts within the mesh.
//
// As for simple gradients, the parameters are read once for each vertex, and only the mapping is flat.

struct UnclippedResultRecord {
    mapping: PixelMapping,
    centers: Aabb,
    to_texture: vec2f,
    texture_texel_size: vec2f,
    tint: vec4f,
    color_weight: f32,
    is_inverse: f32,
}

@group(0) @binding(0) var<uniform> record: UnclippedResultRecord;

// What is interpolated is taken inside the triangle, since a sliver would magnify its rounding error outside.
struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) origins: vec4f,
    @location(1) @interpolate(flat, either) axes: vec4f,
    @location(2) @interpolate(perspective, centroid) centers: vec4f,
    @location(3) @interpolate(perspective, centroid) to_texture: vec2f,
    @location(4) @interpolate(perspective, centroid) texture_texel_size: vec2f,
    @location(5) @interpolate(perspective, centroid) tint: vec4f,
    @location(6) @interpolate(perspective, centroid) color_weight: f32,
    @location(7) @interpolate(perspective, centroid) is_inverse: f32,
}

@vertex
fn vertex_main(@location(0) clip_position: vec2f, @location(1) unused_color: vec4f) -> Varyings {
    return Varyings(
        vec4f(clip_position, 0.0, 1.0),
        pack_origins(record.mapping),
        pack_axes(record.mapping),
        pack_aabb(record.centers),
        record.to_texture,
        record.texture_texel_size,
        record.tint,
        record.color_weight,
        record.is_inverse,
    );
}

@fragment
fn unclipped_result(in: Varyings) -> @location(0) vec4f {
    let at = map_pixel(unpack_mapping(in.origins, in.axes), in.position.xy);
    let stored = faded_bilinear(first_texture, at, unpack_aabb(in.centers), in.to_texture, in.texture_texel_size);
    return stored * in.color_weight + in.tint * abs(in.is_inverse - stored.a);
}
