// Paints a mesh in the colour of its vertices. It needs no record.

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
}

@vertex
fn vertex_main(@location(0) clip_position: vec2f, @location(1) color: vec4f) -> Varyings {
    return Varyings(vec4f(clip_position, 0.0, 1.0), vec4f(color.rgb * color.a, color.a));
}

@fragment
fn solid(in: Varyings) -> @location(0) vec4f {
    return in.color;
}
