// What the batch sends for each quad. The twins of these structs and constants are in the batch crate's `instance`.

struct Instance {
    // Where the sprite's x and y units point in the world, and where its pivot is.
    x_axis: vec2f,
    y_axis: vec2f,
    position: vec2f,
    appearance: Appearance,
}

struct Appearance {
    // These two are RGBA8 colours.
    tint: u32,
    flash: u32,
    // The region's index in its table. The vertex shader puts the region's page above it. What has no art has the
    // start of its parameters in the data table here.
    region: u32,
    // The sampling, the blend mode and the kind, under the number of the detail.
    style: u32,
}

const VERTICES_PER_QUAD = 4u;
const REGION_PAGE_SHIFT = 20u;

// Each value is already shifted to the place of its mask.
const SAMPLING_MASK = 7u;
const SAMPLING_SMOOTH = 0u;
const SAMPLING_NEAREST = 1u;
const SAMPLING_CRISP = 2u;
const BLEND_MASK = 7u << 3u;
const BLEND_ADD = 1u << 3u;
const BLEND_COPY = 5u << 3u;
const KIND_MASK = 7u << 6u;
const KIND_PLAIN = 0u;
const KIND_SOLID = 1u << 6u;
const KIND_PANEL = 2u << 6u;
const KIND_TILED = 3u << 6u;
const KIND_TILE = 6u << 6u;
const KIND_SHAPE = 7u << 6u;
const DETAIL_SHIFT = 9u;

// An appearance takes one attribute or one varying.
fn pack_appearance(appearance: Appearance) -> vec4u {
    return vec4u(appearance.tint, appearance.flash, appearance.region, appearance.style);
}

fn unpack_appearance(packed: vec4u) -> Appearance {
    return Appearance(packed.x, packed.y, packed.z, packed.w);
}

fn region_index(appearance: Appearance) -> u32 {
    return appearance.region & ((1u << REGION_PAGE_SHIFT) - 1u);
}

fn region_page(appearance: Appearance) -> u32 {
    return appearance.region >> REGION_PAGE_SHIFT;
}

fn on_page(appearance: Appearance, page: f32) -> Appearance {
    let region = appearance.region | (u32(page) << REGION_PAGE_SHIFT);
    return Appearance(appearance.tint, appearance.flash, region, appearance.style);
}

fn has_sampling(appearance: Appearance, sampling: u32) -> bool {
    return (appearance.style & SAMPLING_MASK) == sampling;
}

fn has_blend(appearance: Appearance, blend: u32) -> bool {
    return (appearance.style & BLEND_MASK) == blend;
}

fn has_kind(appearance: Appearance, kind: u32) -> bool {
    return (appearance.style & KIND_MASK) == kind;
}

fn sprite_to_world(instance: Instance, point: vec2f) -> vec2f {
    return instance.x_axis * point.x + instance.y_axis * point.y + instance.position;
}
