// A colour matrix. The uniforms are a row for each channel: the weights of red, green and blue, and what is added.

fn effect(pixel: Pixel) -> vec4f {
    // What is added is weighed by alpha, so this needs no straight colour, which added light does not have.
    let color = pixel.color;
    let graded = vec3f(dot(uniform_numbers(0u), color), dot(uniform_numbers(1u), color), dot(uniform_numbers(2u), color));
    let has_added_light = any(color.rgb > vec3f(color.a));
    return vec4f(min(graded, vec3f(select(color.a, 1.0, has_added_light))), color.a);
}
