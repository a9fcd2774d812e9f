// What the full shader passes between its stages: 38 values. `shaped_varyings.wgsl` has the same names.

const HAS_DETAILS = true;
// The flags of the left, top, right and bottom sides of a quad.
const SIDE_FLAGS = vec4u(1u, 2u, 4u, 8u);

// WebGL2 has only 15 varyings, so the pairs of a `Fragment` share theirs.
struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) on_grid_and_in_world: vec4f,
    @location(1) @interpolate(flat, either) appearance: vec4u,
    @location(2) @interpolate(flat, either) area: vec4f,
    // The region's quad on the grid. What the region owns ends at the sides that are flagged, and at no other.
    @location(3) @interpolate(flat, either) quad: vec4f,
    // Only a plain sprite has a crop, so these two hold either.
    @location(4) @interpolate(flat, either) source_or_crop_axes: vec4f,
    @location(5) @interpolate(flat, either) middle_or_crop_place: vec4f,
    @location(6) @interpolate(flat, either) grid_to_page_and_pixels_per_texel: vec4f,
    @location(7) @interpolate(flat, either) texels_per_unit_and_scroll: vec4f,
    @location(8) @interpolate(flat, either) scissor: vec4f,
    @location(9) in_viewport: vec2f,
}

fn pack_varyings(position: vec4f, fragment: Fragment) -> Varyings {
    let owned = pack_aabb(fragment.owned);
    let is_end = abs(owned) < vec4f(EVERYWHERE.max.x / 2.0);
    let flags = select(vec4u(0u), SIDE_FLAGS, is_end);

    var varyings: Varyings;
    varyings.position = position;
    varyings.on_grid_and_in_world = vec4f(fragment.on_grid, fragment.in_world);
    varyings.in_viewport = fragment.in_viewport;
    varyings.appearance = pack_fragment_appearance(fragment, flags.x | flags.y | flags.z | flags.w);
    varyings.area = pack_aabb(fragment.area);
    varyings.quad = select(pack_aabb(fragment.texels) - fragment.grid_to_page.xyxy, owned, is_end);
    let is_plain = has_kind(fragment.appearance, KIND_PLAIN);
    let crop_place = vec4f(fragment.crop.origin, fragment.crop.sharpness);
    varyings.source_or_crop_axes = select(pack_aabb(fragment.source), fragment.crop.axes, is_plain);
    varyings.middle_or_crop_place = select(pack_aabb(fragment.middle), crop_place, is_plain);
    varyings.grid_to_page_and_pixels_per_texel = vec4f(fragment.grid_to_page, fragment.pixels_per_texel);
    varyings.texels_per_unit_and_scroll = vec4f(fragment.texels_per_unit, fragment.scroll);
    varyings.scissor = pack_aabb(fragment.scissor);
    return varyings;
}

fn unpack_varyings(varyings: Varyings) -> Fragment {
    var fragment: Fragment;
    fragment.on_grid = varyings.on_grid_and_in_world.xy;
    fragment.in_world = varyings.on_grid_and_in_world.zw;
    fragment.in_viewport = varyings.in_viewport;
    fragment.appearance = unpack_appearance(varyings.appearance);
    fragment.area = unpack_aabb(varyings.area);
    fragment.source = unpack_aabb(varyings.source_or_crop_axes);
    fragment.middle = unpack_aabb(varyings.middle_or_crop_place);
    fragment.crop = Crop(varyings.source_or_crop_axes, varyings.middle_or_crop_place.xy, varyings.middle_or_crop_place.zw);
    fragment.grid_to_page = varyings.grid_to_page_and_pixels_per_texel.xy;
    fragment.pixels_per_texel = varyings.grid_to_page_and_pixels_per_texel.zw;
    fragment.texels_per_unit = varyings.texels_per_unit_and_scroll.xy;
    fragment.scroll = varyings.texels_per_unit_and_scroll.zw;
    fragment.scissor = unpack_aabb(varyings.scissor);
    fragment.mip_level = unpack_fragment_mip_level(fragment.appearance);

    let is_end = (vec4u(fragment.appearance.region >> REGION_FLAGS_SHIFT) & SIDE_FLAGS) != vec4u(0u);
    fragment.texels = unpack_aabb(varyings.quad + fragment.grid_to_page.xyxy);
    fragment.owned = unpack_aabb(select(pack_aabb(EVERYWHERE), varyings.quad, is_end));
    return fragment;
}
