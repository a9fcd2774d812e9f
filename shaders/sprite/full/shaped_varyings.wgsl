// What the shaped shader passes between its stages: 18 values. It is the full shader with no details, so it has no
// panel, scissor or effect, and discards nothing. `varyings.wgsl` has the same names.

const HAS_DETAILS = false;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) on_grid: vec2f,
    @location(1) @interpolate(flat, either) appearance: vec4u,
    @location(2) @interpolate(flat, either) area: vec4f,
    @location(3) @interpolate(flat, either) texels: vec4f,
    @location(4) @interpolate(flat, either) grid_to_page_and_pixels_per_texel: vec4f,
}

fn pack_varyings(position: vec4f, fragment: Fragment) -> Varyings {
    var varyings: Varyings;
    varyings.position = position;
    varyings.on_grid = fragment.on_grid;
    varyings.appearance = pack_fragment_appearance(fragment, 0u);
    varyings.area = pack_aabb(fragment.area);
    varyings.texels = pack_aabb(fragment.texels);
    varyings.grid_to_page_and_pixels_per_texel = vec4f(fragment.grid_to_page, fragment.pixels_per_texel);
    return varyings;
}

fn unpack_varyings(varyings: Varyings) -> Fragment {
    var fragment: Fragment;
    fragment.on_grid = varyings.on_grid;
    fragment.appearance = unpack_appearance(varyings.appearance);
    fragment.area = unpack_aabb(varyings.area);
    fragment.texels = unpack_aabb(varyings.texels);
    fragment.grid_to_page = varyings.grid_to_page_and_pixels_per_texel.xy;
    fragment.pixels_per_texel = varyings.grid_to_page_and_pixels_per_texel.zw;
    fragment.mip_level = unpack_fragment_mip_level(fragment.appearance);
    // Only a tile reads its middle here, and that is all of its area.
    fragment.middle = fragment.area;
    fragment.texels_per_unit = vec2f(1.0);
    return fragment;
}
