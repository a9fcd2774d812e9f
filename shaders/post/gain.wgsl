// Multiplies a picture by the first parameter, which can be above 1, as a tint cannot.

fn effect(pixel: Pixel) -> vec4f {
    return pixel.color * pixel.parameters.x;
}
