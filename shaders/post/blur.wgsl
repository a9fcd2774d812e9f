// A Gaussian blur along one axis. A unit is a texel. The parameters are the axis, and then the standard deviation.

fn gaussian(offset: f32, deviation: f32) -> f32 {
    return exp(-0.5 * offset * offset / (deviation * deviation));
}

fn effect(pixel: Pixel) -> vec4f {
    let axis = pixel.parameters.xy;
    let deviation = pixel.parameters.z;
    var sum = pixel.color;
    var total_weight = 1.0;
    // One filtered read between two texels weighs them both.
    for (var offset = 1.0; offset < 3.0 * deviation + 1.0; offset += 2.0) {
        let far_weight = gaussian(offset + 1.0, deviation);
        let weight = gaussian(offset, deviation) + far_weight;
        let between = axis * (offset + far_weight / weight);
        sum += (art_at(between) + art_at(-between)) * weight;
        total_weight += 2.0 * weight;
    }
    return sum / total_weight;
}
