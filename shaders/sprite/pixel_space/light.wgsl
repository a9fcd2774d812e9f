// Draws a light with its shadows. An instance's axes and position take the unit disc to pixels of the viewport, and its
// region is where its parameters start.

const LIGHT_SECTORS = 64u;
const HALF_TURN = 3.14159265;

// The twin of `LightParameters` in the batch crate, which describes the fields.
struct LightParameters {
    half_angle: f32,
    feather: f32,
    source_radius: f32,
    sectors: u32,
    radius: f32,
    intensity: f32,
    padding: vec2f,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) in_disc_and_pixel: vec4f,
    @location(1) @interpolate(flat, either) appearance: vec4u,
    @location(2) @interpolate(flat, either) axes: vec4f,
}

// An effect passes only an offset to `art_at`, which finds the rest here.
var<private> current_light: Varyings;

fn load_light(start: u32) -> LightParameters {
    let first = table_words(start, 0u);
    let second = table_numbers(start, 1u);
    return LightParameters(bitcast<f32>(first.x), bitcast<f32>(first.y), bitcast<f32>(first.z), first.w, second.x, second.y, second.zw);
}

fn place_corner(corner_index: u32, instance: Instance) -> Varyings {
    let in_disc = aabb_corner(Aabb(vec2f(-1.0), vec2f(1.0)), corner_index);
    let pixel = sprite_to_world(instance, in_disc);
    let axes = vec4f(instance.x_axis, instance.y_axis);
    return Varyings(viewport_to_clip(pixel), vec4f(in_disc, pixel), pack_appearance(instance.appearance), axes);
}

// The share of the lamp that a point sees on the clockwise side of a corner. Both are in pixels from the lamp.
// The change takes a pixel at least, which smooths the edge of a hard shadow.
fn share_past(corner: vec2f, point: vec2f, source_radius: f32) -> f32 {
    let corner_distance = length(corner);
    let ray = corner / corner_distance;
    let behind = max(dot(point, ray) - corner_distance, 0.0);
    let penumbra = max(2.0 * source_radius * behind / corner_distance, 1.0);
    return saturate(dot(point, quarter_turn(ray)) / penumbra + 0.5);
}

// The share of the lamp that is hidden from a point. Edges that meet add up with no seam, since their shares cancel.
fn shadow_at(light: LightParameters, point: vec2f) -> f32 {
    let direction = direction_of(point);
    let turns = atan2(direction.y, direction.x) / (2.0 * HALF_TURN) + 0.5;
    let sector = table_words(light.sectors, min(u32(turns * f32(LIGHT_SECTORS)), LIGHT_SECTORS - 1u));
    let first_edge = sector.x;
    let edge_count = sector.y;
    var shadow = 0.0;
    for (var index = 0u; index < edge_count; index++) {
        let edge = table_numbers(first_edge, index);
        let start = edge.xy;
        let end = edge.zw;
        let along = direction_of(end - start);
        let nearest = start + along * clamp(-dot(start, along), 0.0, distance(start, end));
        // The line of an edge that points at the lamp also passes the points before that edge.
        let past_edge = min(-dot(point - start, quarter_turn(along)), length(point) - length(nearest));
        let behind = saturate(past_edge + 0.5);
        let between = share_past(start, point, light.source_radius) - share_past(end, point, light.source_radius);
        shadow += behind * max(between, 0.0);
    }
    return min(shadow, 1.0);
}

// For effects: the light at an offset from this pixel, in the units of `Pixel.size`.
fn art_at(offset: vec2f) -> vec4f {
    let light = load_light(unpack_appearance(current_light.appearance).region);
    let in_disc = current_light.in_disc_and_pixel.xy + offset / light.radius;
    let from_lamp = current_light.axes.xy * in_disc.x + current_light.axes.zw * in_disc.y;
    let falloff = max(1.0 - dot(in_disc, in_disc), 0.0);
    var strength = min(falloff * falloff * light.intensity, 1.0);
    if light.half_angle < HALF_TURN {
        let direction = direction_of(in_disc);
        let angle = atan2(abs(direction.y), direction.x);
        let half_pixel = 0.5 / max(length(from_lamp), 0.5);
        strength *= 1.0 - smoothstep(light.half_angle - light.feather - half_pixel, light.half_angle + half_pixel, angle);
    }
    if light.sectors != 0u && strength > 0.0 {
        strength *= 1.0 - shadow_at(light, from_lamp);
    }
    return vec4f(strength);
}

@fragment
fn fragment_main(varyings: Varyings) -> @location(0) vec4f {
    current_light = varyings;
    let appearance = unpack_appearance(varyings.appearance);
    let size = vec2f(2.0 * load_light(appearance.region).radius);
    let painted = Painted(art_at(vec2f(0.0)), varyings.in_disc_and_pixel.xy / 2.0 + 0.5, size);
    return finish(painted, varyings.in_disc_and_pixel.zw, appearance);
}
