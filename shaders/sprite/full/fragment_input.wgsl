// What the full shader's vertex stage tells its fragment stage.
// Lengths are in texels of the sprite's grid, unless they say otherwise.

// Takes the world to a space in which the square from (-1, -1) to (1, 1) is kept. All zeros keep everything.
struct Crop {
    axes: vec4f,
    origin: vec2f,
    // The pixels to a unit of that space, across each pair of the square's sides.
    sharpness: vec2f,
}

struct Fragment {
    // Only these three points vary across a quad. The second is in design units, and the third in pixels.
    on_grid: vec2f,
    in_world: vec2f,
    in_viewport: vec2f,
    appearance: Appearance,
    // The sprite's bounds, or the area of a rectangle or a panel.
    area: Aabb,
    // The region's quad, in its page.
    texels: Aabb,
    // What this piece of the art draws, and no other piece does.
    owned: Aabb,
    // The art that a panel shows, and the part of that inside its borders.
    source: Aabb,
    middle: Aabb,
    grid_to_page: vec2f,
    pixels_per_texel: vec2f,
    texels_per_unit: vec2f,
    scroll: vec2f,
    // In design units.
    scissor: Aabb,
    crop: Crop,
    mip_level: f32,
}

// The fragment stage needs only the page of a region, so the bits of its index carry the mip level, in fixed point.
const MIP_LEVEL_MASK = 0xffffu;
const STEPS_PER_MIP_LEVEL = 2048.0;
// Four flags fit between those bits and the page.
const REGION_FLAGS_SHIFT = 16u;

fn pack_fragment_appearance(fragment: Fragment, flags: u32) -> vec4u {
    let page = region_page(fragment.appearance) << REGION_PAGE_SHIFT;
    let region = page | (flags << REGION_FLAGS_SHIFT) | u32(fragment.mip_level * STEPS_PER_MIP_LEVEL + 0.5);
    return pack_appearance(Appearance(fragment.appearance.tint, fragment.appearance.flash, region, fragment.appearance.style));
}

fn unpack_fragment_mip_level(appearance: Appearance) -> f32 {
    return f32(appearance.region & MIP_LEVEL_MASK) / STEPS_PER_MIP_LEVEL;
}
