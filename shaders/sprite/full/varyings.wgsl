// What the full shader's vertex stage tells its fragment stage.
// Lengths are in texels of the sprite's grid, unless they say otherwise.

struct Fragment {
    // Only these two points vary across a quad. The second is in design units.
    on_grid: vec2f,
    in_world: vec2f,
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
    effect_parameters: vec4f,
    mip_level: f32,
}

// WebGL2 has only 15 varyings, so the pairs of a `Fragment` share theirs.
struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) on_grid_and_in_world: vec4f,
    @location(1) @interpolate(flat, either) appearance: vec4u,
    @location(2) @interpolate(flat, either) area: vec4f,
    @location(3) @interpolate(flat, either) texels: vec4f,
    @location(4) @interpolate(flat, either) owned: vec4f,
    @location(5) @interpolate(flat, either) source: vec4f,
    @location(6) @interpolate(flat, either) middle: vec4f,
    @location(7) @interpolate(flat, either) grid_to_page_and_pixels_per_texel: vec4f,
    @location(8) @interpolate(flat, either) texels_per_unit_and_scroll: vec4f,
    @location(9) @interpolate(flat, either) scissor: vec4f,
    @location(10) @interpolate(flat, either) effect_parameters: vec4f,
    @location(11) @interpolate(flat, either) mip_level: f32,
}

fn pack_varyings(position: vec4f, fragment: Fragment) -> Varyings {
    var varyings: Varyings;
    varyings.position = position;
    varyings.on_grid_and_in_world = vec4f(fragment.on_grid, fragment.in_world);
    varyings.appearance = pack_appearance(fragment.appearance);
    varyings.area = pack_aabb(fragment.area);
    varyings.texels = pack_aabb(fragment.texels);
    varyings.owned = pack_aabb(fragment.owned);
    varyings.source = pack_aabb(fragment.source);
    varyings.middle = pack_aabb(fragment.middle);
    varyings.grid_to_page_and_pixels_per_texel = vec4f(fragment.grid_to_page, fragment.pixels_per_texel);
    varyings.texels_per_unit_and_scroll = vec4f(fragment.texels_per_unit, fragment.scroll);
    varyings.scissor = pack_aabb(fragment.scissor);
    varyings.effect_parameters = fragment.effect_parameters;
    varyings.mip_level = fragment.mip_level;
    return varyings;
}

fn unpack_varyings(varyings: Varyings) -> Fragment {
    var fragment: Fragment;
    fragment.on_grid = varyings.on_grid_and_in_world.xy;
    fragment.in_world = varyings.on_grid_and_in_world.zw;
    fragment.appearance = unpack_appearance(varyings.appearance);
    fragment.area = unpack_aabb(varyings.area);
    fragment.texels = unpack_aabb(varyings.texels);
    fragment.owned = unpack_aabb(varyings.owned);
    fragment.source = unpack_aabb(varyings.source);
    fragment.middle = unpack_aabb(varyings.middle);
    fragment.grid_to_page = varyings.grid_to_page_and_pixels_per_texel.xy;
    fragment.pixels_per_texel = varyings.grid_to_page_and_pixels_per_texel.zw;
    fragment.texels_per_unit = varyings.texels_per_unit_and_scroll.xy;
    fragment.scroll = varyings.texels_per_unit_and_scroll.zw;
    fragment.scissor = unpack_aabb(varyings.scissor);
    fragment.effect_parameters = varyings.effect_parameters;
    fragment.mip_level = varyings.mip_level;
    return fragment;
}
