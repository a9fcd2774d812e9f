// The sprites are one mesh, whose corners look their sprites up.

struct Stored {
    x_axis: vec2f,
    y_axis: vec2f,
    position: vec2f,
    colors: vec2u,
    art: vec2u,
}

@group(0) @binding(2) var<storage> sprites: array<Stored>;

@vertex
fn place(@builtin(vertex_index) index: u32) -> Fragment {
    let sprite = sprites[index >> 2u];
    return place_corner(index & 3u, Instance(vec4f(sprite.x_axis, sprite.y_axis), sprite.position, vec4u(sprite.colors, sprite.art)));
}
