// All that the docs of `Effect` name, each with its type. The file starts with a byte order mark.
fn mixed(given: Pixel) -> vec4f {
    let color: vec4f = given.color;
    let uv: vec2f = given.uv;
    let size: vec2f = given.size;
    let world: vec2f = given.world;
    let parameters: vec4f = given.parameters;
    let beside: vec4f = art_at(vec2f(3.0, -2.0));
    let numbers = vec4f(uv.x * uv.y, (size.x + 2.0 * size.y) / 128.0, (world.x + 2.0 * world.y) / 192.0, 1.0);
    return 0.2 * color + 0.2 * beside + 0.5 * numbers + 0.025 * parameters;
}

fn effect(pixel: Pixel) -> vec4f {
    return mixed(pixel);
}
