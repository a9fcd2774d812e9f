// Copies the input with its shift, clip and tint applied, in its own colour space or into the other.

@fragment
fn copy(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return encode_result(first_here(position));
}

@fragment
fn copy_to_linear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = first_here(position);
    return encode_result(vec4f(to_linear(unpremultiply(color)), 1.0) * color.a);
}

@fragment
fn copy_to_srgb(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = first_here(position);
    return encode_result(vec4f(to_srgb(unpremultiply(color)), 1.0) * color.a);
}
