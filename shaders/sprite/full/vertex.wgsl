// Places any kind of sprite. Lengths are in texels of the sprite's grid, unless they say otherwise.

// A sprite counts as upright while its axes lean by less than this share of their length.
const UPRIGHT_TOLERANCE = 1e-5;
const AT_ORIGIN = Aabb(vec2f(0.0), vec2f(0.0));
const UNIT_SQUARE = Aabb(vec2f(-0.5), vec2f(0.5));

// A sprite on its own grid, before the view is known.
struct GridLayout {
    fragment: Fragment,
    quad: Aabb,
    // From the sprite's pivot to the point that a snapping camera puts on a pixel, in design units.
    snap_point: vec2f,
    // One area twice: in design units from that point, and on the grid. Corners are measured from its corners, so
    // regions that meet get the same bits for them, though each has a grid of its own.
    anchor: Aabb,
    anchor_on_grid: Aabb,
}

fn is_panel(appearance: Appearance) -> bool {
    return HAS_DETAILS && (has_kind(appearance, KIND_PANEL) || has_kind(appearance, KIND_TILED));
}

fn is_copied(appearance: Appearance) -> bool {
    return HAS_DETAILS && has_blend(appearance, BLEND_COPY);
}

// Rectangles and panels end at the edge of their area. Other sprites end where their texels fade out.
fn fills_area(appearance: Appearance) -> bool {
    return is_panel(appearance) || has_kind(appearance, KIND_SOLID);
}

fn has_smooth_edges(appearance: Appearance) -> bool {
    return fills_area(appearance) && !has_sampling(appearance, SAMPLING_NEAREST) && !is_copied(appearance);
}

fn whole_texels(area: Aabb) -> Aabb {
    return Aabb(floor(area.min + ROUNDING_SLACK), ceil(area.max - ROUNDING_SLACK));
}

fn nearest_pixel(pixel: vec2f) -> vec2f {
    return floor(pixel + (0.5 + ROUNDING_SLACK));
}

// The art that a panel shows. A side with a border ends on a whole texel, to keep its soft edge.
fn panel_source(region: RegionParameters) -> Aabb {
    let whole = whole_texels(region.bounds);
    return Aabb(
        select(region.bounds.min, whole.min, region.middle.min != region.bounds.min),
        select(region.bounds.max, whole.max, region.middle.max != region.bounds.max),
    );
}

// The part of the unit square that a region of a tile draws. Where the tile ends, so does the square, exactly.
fn part_of_tile(region: RegionParameters) -> Aabb {
    return Aabb(
        select(region.quad.min, UNIT_SQUARE.min, region.owned.min <= region.bounds.min),
        select(region.quad.max, UNIT_SQUARE.max, region.owned.max >= region.bounds.max),
    );
}

fn crop_of(detail: DetailParameters) -> Crop {
    let axes = vec4f(detail.size, detail.scroll);
    let sharpness = length(view.x_axis) / vec2f(length(axes.xz), length(axes.yw));
    return Crop(axes, detail.crop_origin, sharpness);
}

fn lay_out_on_grid(appearance: Appearance, detail: DetailParameters) -> GridLayout {
    var fragment: Fragment;
    fragment.appearance = appearance;
    fragment.scissor = detail.scissor;
    fragment.owned = EVERYWHERE;
    if has_kind(appearance, KIND_PLAIN) && any(detail.size != vec2f(0.0)) {
        fragment.crop = crop_of(detail);
    }
    if has_kind(appearance, KIND_SOLID) {
        fragment.area = UNIT_SQUARE;
        fragment.texels_per_unit = vec2f(1.0);
        return GridLayout(fragment, UNIT_SQUARE, vec2f(0.0), AT_ORIGIN, AT_ORIGIN);
    }
    if is_shape(appearance) {
        let half_size = load_shape(appearance.region).half_size;
        fragment.area = Aabb(-half_size, half_size);
        fragment.texels_per_unit = vec2f(1.0);
        return GridLayout(fragment, fragment.area, vec2f(0.0), AT_ORIGIN, AT_ORIGIN);
    }

    let region = art_region(appearance);
    fragment.appearance = on_page(appearance, region.page);
    fragment.area = region.bounds;
    fragment.texels = region.texels;
    fragment.grid_to_page = region.grid_to_page;
    fragment.texels_per_unit = region.texels_per_unit;
    if has_kind(appearance, KIND_TILE) {
        // A tile's axes span all of its bounds, so its unit is their size.
        fragment.middle = region.bounds;
        fragment.texels_per_unit = aabb_size(region.bounds);
        let quad = Aabb(max(region.owned.min, region.bounds.min), min(region.owned.max, region.bounds.max));
        return GridLayout(fragment, quad, vec2f(0.0), part_of_tile(region), quad);
    }

    // The quads of these sprites reach past their own piece of the art, so the pieces would overlap.
    if is_panel(appearance) || is_copied(appearance) || detail.effect_margin > 0.0 {
        fragment.owned = region.owned;
    }
    let quad = Aabb(region.texels.min - region.grid_to_page, region.texels.max - region.grid_to_page);
    if is_panel(appearance) {
        let source = panel_source(region);
        let overhang = Aabb(source.min - region.bounds.min, source.max - region.bounds.max);
        fragment.source = source;
        fragment.middle = region.middle;
        fragment.area = aabb_expanded(overhang, detail.size * region.texels_per_unit / 2.0);
        return GridLayout(fragment, quad, vec2f(0.0), AT_ORIGIN, AT_ORIGIN);
    }
    let anchor = Aabb(region.quad.min - region.snap_point, region.quad.max - region.snap_point);
    return GridLayout(fragment, quad, region.snap_point, anchor, quad);
}

// Moves an edge of an upright area to the nearest whole pixel. `origin` is the pixel of the grid's origin.
fn snap_edge(edge: vec2f, pixels_per_texel: vec2f, origin: vec2f) -> vec2f {
    let pixel = edge * pixels_per_texel + origin;
    return edge + (nearest_pixel(pixel) - pixel) / pixels_per_texel;
}

// Tiles that share a corner in the world get the same bits for it here, so no pixel falls between them.
fn tile_corner(instance: Instance, corner: vec2f) -> vec2f {
    let pixel = world_to_pixels(instance.position + instance.x_axis * corner.x + instance.y_axis * corner.y);
    let is_upright = view.x_axis.y == 0.0 && instance.x_axis.x * instance.x_axis.y == 0.0;
    return select(pixel, nearest_pixel(pixel), view.is_snapped > 0.0 && is_upright);
}

fn place_corner(corner_index: u32, instance: Instance) -> Varyings {
    let appearance = instance.appearance;
    let detail = detail_or_default(appearance);
    let grid = lay_out_on_grid(appearance, detail);
    var fragment = grid.fragment;

    // From the sprite to pixels: a design unit and a texel along each axis, and the snap point.
    let x_unit = world_to_pixels(instance.x_axis);
    let y_unit = world_to_pixels(instance.y_axis);
    let x_step = x_unit / fragment.texels_per_unit.x;
    let y_step = y_unit / fragment.texels_per_unit.y;
    var origin = world_to_pixels(sprite_to_world(instance, grid.snap_point));
    let texel_area = abs(x_step.x * y_step.y - x_step.y * y_step.x);
    if !(texel_area > 0.0) || fragment.texels_per_unit.x == 0.0 {
        // All four corners go to one point, so a flat or invalid sprite, or an empty region, draws nothing.
        return pack_varyings(vec4f(0.0, 0.0, 0.0, 1.0), fragment);
    }

    let is_snapped = view.is_snapped > 0.0;
    let is_upright = abs(x_step.y) + abs(y_step.x) < UPRIGHT_TOLERANCE * (abs(x_step.x) + abs(y_step.y));
    if fills_area(appearance) && is_upright && (is_panel(appearance) || is_snapped) {
        // With its edges on whole pixels an area is sharp, and it meets its neighbour exactly.
        let steps = vec2f(x_step.x, y_step.y);
        let start = origin + fract(view.origin);
        fragment.area = Aabb(snap_edge(fragment.area.min, steps, start), snap_edge(fragment.area.max, steps, start));
    } else if !fills_area(appearance) && is_snapped {
        // The origin is rounded before the view's is added, so that scrolling cannot change how it rounds.
        origin = nearest_pixel(origin);
    }

    let pixels_per_texel = texel_area / vec2f(length(y_step), length(x_step));
    fragment.pixels_per_texel = pixels_per_texel;
    fragment.scroll = detail.scroll * fragment.texels_per_unit;
    if !has_sampling(appearance, SAMPLING_NEAREST) {
        let mip_level = -log2(min(pixels_per_texel.x, pixels_per_texel.y));
        fragment.mip_level = clamp(mip_level, 0.0, art_mip_levels());
    }

    let is_tile = has_kind(appearance, KIND_TILE);
    var quad = grid.quad;
    if is_shape(appearance) {
        quad = aabb_expanded(quad, shape_margin(load_shape(appearance.region), 1.0 / pixels_per_texel));
        fragment = with_shape(fragment, appearance.region, mat2x2f(x_step, y_step));
    } else if fills_area(appearance) || (is_copied(appearance) && !is_tile) {
        // A smooth edge needs one more pixel to fade out in.
        let fade_pixels = select(0.0, 1.0, has_smooth_edges(appearance));
        quad = aabb_expanded(fragment.area, fade_pixels / pixels_per_texel);
    }
    if !has_kind(appearance, KIND_SOLID) && !is_tile {
        quad = aabb_expanded(quad, detail.effect_margin * fragment.texels_per_unit);
    }

    let corner = aabb_corner(quad, corner_index);
    let anchor = aabb_corner(grid.anchor, corner_index);
    let from_anchor = corner - aabb_corner(grid.anchor_on_grid, corner_index);
    var pixel = (x_unit * anchor.x + y_unit * anchor.y + origin) + (x_step * from_anchor.x + y_step * from_anchor.y);
    if is_tile {
        pixel = tile_corner(instance, anchor);
    }
    fragment.on_grid = corner;
    fragment.in_viewport = pixel + view.origin + view.corner;
    // A scissor's edge on a row of pixel centres must not leave the choice to rounding error.
    fragment.in_world = pixels_to_world(pixel + ROUNDING_SLACK);
    return pack_varyings(clip_position(pixel), fragment);
}
