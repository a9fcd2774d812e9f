// The vertex shader of the draws that have no varyings.

@vertex
fn vertex_main(@location(0) clip_position: vec2f, @location(1) unused_color: vec4f) -> @builtin(position) vec4f {
    return vec4f(clip_position, 0.0, 1.0);
}
