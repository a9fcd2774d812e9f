// Places any kind of sprite. Lengths are in texels of the sprite's grid, unless they say otherwise.

// Four words to a detail: the scissor, the size and the scroll, an effect's parameters, and its margin.
@group(0) @binding(1) var details: texture_2d<f32>;

const EVERYWHERE = vec4f(-1e30, -1e30, 1e30, 1e30);
// Rounding error must not move an edge by a whole texel.
const SLACK = 1.0 / 256.0;

struct Fragment {
    @builtin(position) position: vec4f,
    // On the grid, and in the world.
    @location(0) at: vec4f,
    @location(1) @interpolate(flat, either) look: vec4u,
    // The sprite's bounds, or the area of a rectangle or a panel.
    @location(2) @interpolate(flat, either) area: vec4f,
    @location(3) @interpolate(flat, either) texels: vec4f,
    // What this piece of the art draws.
    @location(4) @interpolate(flat, either) owned: vec4f,
    // The art that a panel shows, and the part of that inside its borders.
    @location(5) @interpolate(flat, either) source: vec4f,
    @location(6) @interpolate(flat, either) middle: vec4f,
    // From the grid to the page, and pixels to a texel.
    @location(7) @interpolate(flat, either) grid: vec4f,
    // Texels to a design unit, and the scroll.
    @location(8) @interpolate(flat, either) units: vec4f,
    @location(9) @interpolate(flat, either) scissor: vec4f,
    @location(10) @interpolate(flat, either) parameters: vec4f,
    @location(11) @interpolate(flat, either) level: f32,
}

fn is_panel(look: vec4u) -> bool {
    return (look.w & FORM) == PANEL || (look.w & FORM) == TILED;
}

fn has_smooth_edges(look: vec4u) -> bool {
    return (is_panel(look) || (look.w & FORM) == SOLID) && (look.w & SAMPLING) != NEAREST && (look.w & BLEND) != COPY;
}

fn widened(area: vec4f, margin: vec2f) -> vec4f {
    return area + vec4f(-margin, margin);
}

fn whole_texels(area: vec4f) -> vec4f {
    return vec4f(floor(area.xy + SLACK), ceil(area.zw - SLACK));
}

fn nearest_pixel(pixel: vec2f) -> vec2f {
    return floor(pixel + (0.5 + SLACK));
}

fn detail_word(look: vec4u, word: u32, default_value: vec4f) -> vec4f {
    let number = look.w >> DETAIL_SHIFT;
    if number == 0u {
        return default_value;
    }
    return data_word(details, (number - 1u) * 4u + word);
}

// Tiles that share a corner in the world get the same bits for it here, so no pixel falls between them.
fn tile_corner(sprite: Instance, index: u32) -> vec2f {
    let unit = corner_of(vec4f(-0.5, -0.5, 0.5, 0.5), index);
    let pixel = in_pixels(sprite.position + sprite.axes.xy * unit.x + sprite.axes.zw * unit.y);
    let is_upright = view.axes.y == 0.0 && sprite.axes.x * sprite.axes.y == 0.0;
    return select(pixel, nearest_pixel(pixel), view.snaps > 0.0 && is_upright);
}

fn place_corner(index: u32, sprite: Instance) -> Fragment {
    let look = sprite.look;
    let shape = detail_word(look, 1u, vec4f(0.0));
    let margin = detail_word(look, 3u, vec4f(0.0)).x;
    let is_tile = (look.w & FORM) == TILE;
    var out: Fragment;
    out.look = look;
    out.scissor = detail_word(look, 0u, EVERYWHERE);
    out.parameters = detail_word(look, 2u, vec4f(0.0));
    out.owned = EVERYWHERE;
    out.area = vec4f(-0.5, -0.5, 0.5, 0.5);
    var quad = out.area;
    var mapping = vec4f(0.0, 0.0, 1.0, 1.0);
    var shift = vec2f(0.0);
    if (look.w & FORM) != SOLID {
        mapping = region_word(look, 5u);
        out.texels = region_word(look, 1u);
        out.area = region_word(look, 2u);
        quad = out.texels - mapping.xyxy;
        if is_panel(look) {
            // A border ends on a whole texel, to keep its soft edge.
            let frame = out.area;
            out.middle = region_word(look, 3u);
            out.source = select(frame, whole_texels(frame), out.middle != frame);
            out.area = widened(out.source - frame, shape.xy * mapping.zw / 2.0);
        } else if is_tile {
            // Its axes span the whole frame.
            out.middle = out.area;
            quad = out.area;
            mapping = vec4f(mapping.xy, quad.zw - quad.xy);
        } else {
            shift = region_word(look, 6u).xy;
        }
        if is_panel(look) || is_tile || (look.w & BLEND) == COPY || margin > 0.0 {
            out.owned = region_word(look, 4u);
        }
    }

    let across = in_pixels(sprite.axes.xy) / mapping.z;
    let down = in_pixels(sprite.axes.zw) / mapping.w;
    var origin = in_pixels(sprite.position + sprite.axes.xy * shift.x + sprite.axes.zw * shift.y);
    let pixel_area = abs(across.x * down.y - across.y * down.x);
    if !(pixel_area > 0.0) {
        out.position = vec4f(0.0, 0.0, 0.0, 1.0);
        return out;
    }
    let is_boxed = is_panel(look) || (look.w & FORM) == SOLID;
    let is_upright = abs(across.y) + abs(down.x) < 1e-5 * (abs(across.x) + abs(down.y));
    if is_boxed && is_upright && (is_panel(look) || view.snaps > 0.0) {
        // With its edges on whole pixels it is sharp, and it meets its neighbour exactly.
        let steps = vec2f(across.x, down.y).xyxy;
        let edges = out.area * steps + (origin + fract(view.origin)).xyxy;
        out.area += (vec4f(nearest_pixel(edges.xy), nearest_pixel(edges.zw)) - edges) / steps;
    } else if !is_boxed && view.snaps > 0.0 {
        // Before the view's origin is added, so that scrolling cannot change how it rounds.
        origin = nearest_pixel(origin);
    }

    let pixels = pixel_area / vec2f(length(down), length(across));
    out.grid = vec4f(mapping.xy, pixels);
    out.units = vec4f(mapping.zw, shape.zw * mapping.zw);
    if (look.w & SAMPLING) != NEAREST {
        out.level = clamp(-log2(min(pixels.x, pixels.y)), 0.0, mip_levels(look));
    }
    if is_boxed || (look.w & BLEND) == COPY {
        quad = widened(out.area, f32(has_smooth_edges(look)) / pixels);
    }
    if (look.w & FORM) != SOLID && !is_tile {
        quad = widened(quad, margin * mapping.zw);
    }
    let corner = corner_of(quad, index);
    var pixel = across * corner.x + down * corner.y + origin;
    if is_tile {
        pixel = tile_corner(sprite, index);
    }
    // A scissor's edge on a row of pixel centres must not leave the choice to rounding error.
    let from_pixels = mat2x2f(view.axes.w, -view.axes.y, -view.axes.z, view.axes.x);
    out.at = vec4f(corner, from_pixels * (pixel + SLACK) / (view.axes.x * view.axes.w - view.axes.y * view.axes.z));
    out.position = clip_position(pixel + view.origin);
    return out;
}
