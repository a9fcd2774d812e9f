// Keeps what is brighter than the first parameter, for a bloom.

fn effect(pixel: Pixel) -> vec4f {
    let threshold = pixel.parameters.x;
    let brightness = max(max(pixel.color.r, pixel.color.g), pixel.color.b);
    return pixel.color * saturate((brightness - threshold) / max(1.0 - threshold, SMALLEST_DIVISOR));
}
