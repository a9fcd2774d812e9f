fn effect(pixel: Pixel) -> vec4f {
    return art_at(vec2f(0.0, 3.0 * sin(pixel.uv.x * 9.0 + pixel.parameters.x)));
}
