// Upright rectangles.

// The twin of `Aabb` in the vector crate.
struct Aabb {
    min: vec2f,
    max: vec2f,
}

fn pack_aabb(area: Aabb) -> vec4f {
    return vec4f(area.min, area.max);
}

fn unpack_aabb(packed: vec4f) -> Aabb {
    return Aabb(packed.xy, packed.zw);
}

fn aabb_size(area: Aabb) -> vec2f {
    return area.max - area.min;
}

fn aabb_expanded(area: Aabb, margin: vec2f) -> Aabb {
    return Aabb(area.min - margin, area.max + margin);
}

fn aabb_contains(area: Aabb, point: vec2f) -> bool {
    return all(point >= area.min) && all(point < area.max);
}

// Corners 0 to 3 are the top left, the top right, the bottom left and the bottom right.
// Selecting a corner, and not mixing it, gives the pieces of split art exactly the same corners.
fn aabb_corner(area: Aabb, corner_index: u32) -> vec2f {
    let is_right = (corner_index & 1u) != 0u;
    let is_bottom = (corner_index & 2u) != 0u;
    return select(area.min, area.max, vec2(is_right, is_bottom));
}
