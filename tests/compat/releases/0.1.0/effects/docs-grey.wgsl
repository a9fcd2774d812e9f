fn effect(pixel: Pixel) -> vec4f {
    let light = dot(pixel.color.rgb, vec3f(0.3, 0.6, 0.1));
    return vec4f(mix(pixel.color.rgb, vec3f(light), pixel.parameters.x), pixel.color.a);
}
