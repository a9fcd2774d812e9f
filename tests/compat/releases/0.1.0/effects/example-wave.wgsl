fn effect(pixel: Pixel) -> vec4f {
    return art_at(vec2f(5.0 * sin(pixel.world.y * 0.12 + pixel.parameters.x * 6.0), 0.0));
}
