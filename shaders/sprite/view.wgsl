// The camera, and what else is the same for all of a batch.

// This much is added before rounding, so that rounding error cannot move an edge by a whole texel or pixel.
const ROUNDING_SLACK = 1.0 / 256.0;

// The twin of `View` in the batch crate, which describes the fields.
struct View {
    x_axis: vec2f,
    y_axis: vec2f,
    origin: vec2f,
    pixel_to_clip: vec2f,
    texel_size: vec2f,
    mip_levels: f32,
    is_snapped: f32,
    corner: vec2f,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;

// Scales and turns a point of the world, but does not add the view's origin.
fn world_to_pixels(world: vec2f) -> vec2f {
    return view.x_axis * world.x + view.y_axis * world.y;
}

fn pixels_to_world(pixel: vec2f) -> vec2f {
    let adjugate = mat2x2f(view.y_axis.y, -view.x_axis.y, -view.y_axis.x, view.x_axis.x);
    return adjugate * pixel / (view.x_axis.x * view.y_axis.y - view.x_axis.y * view.y_axis.x);
}

// `pixel` is as `world_to_pixels` gives it.
fn clip_position(pixel: vec2f) -> vec4f {
    let top_left = vec2f(-1.0, 1.0);
    return vec4f((pixel + view.origin) * view.pixel_to_clip + top_left, 0.0, 1.0);
}

// `pixel` is counted from the top left of the viewport.
fn viewport_to_clip(pixel: vec2f) -> vec4f {
    let top_left = vec2f(-1.0, 1.0);
    return vec4f((pixel - view.corner) * view.pixel_to_clip + top_left, 0.0, 1.0);
}
