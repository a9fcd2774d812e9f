// Paints any kind of sprite, through the function `effect`. Points are in texels of the sprite's grid.

// An effect passes only an offset to `art_at`, which finds the rest here.
var<private> current_fragment: Fragment;

// Keeps a point off the texels that the middle shares with a border or the gutter, which would smear or show as a line.
fn clamp_to_middle(fragment: Fragment, point: vec2f) -> vec2f {
    let middle = fragment.middle;
    let texel_side = exp2(ceil(fragment.mip_level - ROUNDING_SLACK));
    let first = (ceil(middle.min / texel_side - ROUNDING_SLACK) + 0.5) * texel_side;
    let last = (floor(middle.max / texel_side + ROUNDING_SLACK) - 0.5) * texel_side;
    return select((middle.min + middle.max) / 2.0, min(max(point, first), last), first <= last);
}

// A panel is one quad that looks up its nine slices here, so there is no edge for a seam to open on.
fn nine_slice(fragment: Fragment, point: vec2f) -> vec2f {
    let source = fragment.source;
    let middle = fragment.middle;
    let size = aabb_size(fragment.area);
    let near_border = middle.min - source.min;
    let far_border = source.max - middle.max;
    // The borders shrink only if the area is too small for them.
    let room = size / max(near_border + far_border, vec2f(SMALLEST_DIVISOR));
    let border_scale = clamp(min(room.x, room.y), SMALLEST_DIVISOR, 1.0);

    // How far the point is into the space between the borders, and how wide that space is.
    let along = point - fragment.area.min - near_border * border_scale;
    let span = max(size - (near_border + far_border) * border_scale, vec2f(SMALLEST_DIVISOR));
    let period = max(aabb_size(middle), vec2f(SMALLEST_DIVISOR));
    let stretched = along / span;
    let repeated = fract((along - fragment.scroll + ROUNDING_SLACK) / period) - ROUNDING_SLACK / period;
    let share = select(stretched, repeated, has_kind(fragment.appearance, KIND_TILED));

    let in_middle = clamp_to_middle(fragment, middle.min + share * period);
    let in_near_border = max(middle.min + along / border_scale, source.min + 0.5);
    let in_far_border = min(middle.max + (along - span) / border_scale, source.max - 0.5);
    let is_near = (along < vec2f(0.0)) & (near_border > vec2f(0.0));
    let is_far = (along >= span) & (far_border > vec2f(0.0));
    return select(select(in_middle, in_far_border, is_far), in_near_border, is_near);
}

// The point of the art that a point of the sprite shows.
fn source_point(fragment: Fragment, point: vec2f) -> vec2f {
    if is_panel(fragment.appearance) {
        return nine_slice(fragment, point);
    }
    if has_kind(fragment.appearance, KIND_TILE) {
        return clamp_to_middle(fragment, point);
    }
    if is_copied(fragment.appearance) && !is_shape(fragment.appearance) {
        // The gutter must not fade an edge that replaces what is under it.
        let centres = aabb_expanded(whole_texels(fragment.area), vec2f(-0.5));
        return min(max(point, centres.min), centres.max);
    }
    return point;
}

fn art_color(fragment: Fragment, point: vec2f) -> vec4f {
    if has_kind(fragment.appearance, KIND_SOLID) {
        return vec4f(1.0);
    }
    if is_shape(fragment.appearance) {
        return vec4f(fragment_shape_coverage(fragment, point));
    }
    var texel = point;
    if has_sampling(fragment.appearance, SAMPLING_NEAREST) {
        texel = floor(texel) + 0.5;
    } else if has_sampling(fragment.appearance, SAMPLING_CRISP) {
        // The blend between two texels is squeezed into the one pixel that lies on their seam.
        let seam = floor(texel + 0.5);
        let sharpness = max(fragment.pixels_per_texel, vec2f(1.0));
        texel = seam + clamp((texel - seam) * sharpness, vec2f(-0.5), vec2f(0.5));
    }
    return sample_art(fragment.appearance, texel + fragment.grid_to_page, fragment.texels, fragment.mip_level);
}

// Rounding error must not tint a pixel that is wholly in or out.
fn snap_coverage(share: f32) -> f32 {
    return saturate((share - 0.5) * (1.0 + 2.0 * ROUNDING_SLACK) + 0.5);
}

// How much of the pixel around a point lies in a rectangle's or a panel's area.
fn area_coverage(fragment: Fragment, point: vec2f) -> f32 {
    if !has_smooth_edges(fragment.appearance) {
        return 1.0;
    }
    let near_edge = clamp((fragment.area.min - point) * fragment.pixels_per_texel, vec2f(-0.5), vec2f(0.5));
    let far_edge = clamp((fragment.area.max - point) * fragment.pixels_per_texel, vec2f(-0.5), vec2f(0.5));
    let inside = far_edge - near_edge;
    return snap_coverage(inside.x) * snap_coverage(inside.y);
}

// How much of this pixel lies in the sprite's crop.
fn crop_coverage(fragment: Fragment) -> f32 {
    let crop = fragment.crop;
    if !HAS_DETAILS || !has_kind(fragment.appearance, KIND_PLAIN) || crop.sharpness.x == 0.0 {
        return 1.0;
    }
    let point = crop.axes.xy * fragment.in_world.x + crop.axes.zw * fragment.in_world.y + crop.origin;
    let inside = (1.0 - abs(point)) * crop.sharpness + 0.5;
    return snap_coverage(inside.x) * snap_coverage(inside.y);
}

// For effects: the art at an offset from this pixel, in the units of `Pixel.size`.
fn art_at(offset: vec2f) -> vec4f {
    let point = current_fragment.on_grid + offset * current_fragment.texels_per_unit;
    return art_color(current_fragment, source_point(current_fragment, point)) * area_coverage(current_fragment, point);
}

@fragment
fn fragment_main(varyings: Varyings) -> @location(0) vec4f {
    let fragment = unpack_varyings(varyings);
    let source = source_point(fragment, fragment.on_grid);
    if HAS_DETAILS && !(aabb_contains(fragment.scissor, fragment.in_world) && aabb_contains(fragment.owned, source)) {
        discard;
    }
    current_fragment = fragment;
    let size = aabb_size(fragment.area);
    let color = art_color(fragment, source) * area_coverage(fragment, fragment.on_grid);
    let uv = (fragment.on_grid - fragment.area.min) / size;
    // Unless a mask or the effect uses the detail, the compiler drops this read.
    let detail = detail_or_default(fragment.appearance);
    let extras = extras_of(detail);
    let pixel = Pixel(color, uv, size / fragment.texels_per_unit, fragment.in_world, detail.effect_parameters);
    let result = run_effect(pixel, extras);
    let kept = mask_coverage(extras.mask, fragment.in_viewport);
    if HAS_DETAILS && kept <= 0.0 {
        discard;
    }
    return shade(result * (kept * crop_coverage(fragment)), fragment.appearance);
}
