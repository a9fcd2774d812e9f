// Paints any kind of sprite, through the function `effect`.

struct Pixel {
    color: vec4f,
    uv: vec2f,
    size: vec2f,
    world: vec2f,
    parameters: vec4f,
}

var<private> current: Fragment;

// A texel that the middle shares with a border or with the gutter would smear or show as a line.
fn within_middle(in: Fragment, at: vec2f) -> vec2f {
    let step = exp2(ceil(in.level - SLACK));
    let first = (ceil(in.middle.xy / step - SLACK) + 0.5) * step;
    let last = (floor(in.middle.zw / step + SLACK) - 0.5) * step;
    return select((in.middle.xy + in.middle.zw) / 2.0, min(max(at, first), last), first <= last);
}

// A panel is one quad that looks up its slices here, so there is no edge for a seam to open on.
fn sliced(in: Fragment, at: vec2f) -> vec2f {
    let size = in.area.zw - in.area.xy;
    let near = in.middle.xy - in.source.xy;
    let far = in.source.zw - in.middle.zw;
    let room = size / max(near + far, vec2f(1e-6));
    let shrink = clamp(min(room.x, room.y), 1e-6, 1.0);
    let along = at - in.area.xy - near * shrink;
    let span = max(size - (near + far) * shrink, vec2f(1e-6));
    let period = max(in.middle.zw - in.middle.xy, vec2f(1e-6));
    let share = select(along / span, fract((along - in.units.zw + SLACK) / period) - SLACK / period, (in.look.w & FORM) == TILED);

    let inside = within_middle(in, in.middle.xy + share * period);
    let before = max(in.middle.xy + along / shrink, in.source.xy + 0.5);
    let after = min(in.middle.zw + (along - span) / shrink, in.source.zw - 0.5);
    let is_before = (along < vec2f(0.0)) & (near > vec2f(0.0));
    return select(select(inside, after, (along >= span) & (far > vec2f(0.0))), before, is_before);
}

fn source_texel(in: Fragment, at: vec2f) -> vec2f {
    if is_panel(in.look) {
        return sliced(in, at);
    }
    if (in.look.w & FORM) == TILE {
        return within_middle(in, at);
    }
    if (in.look.w & BLEND) == COPY {
        // The gutter must not fade an edge that replaces what is under it.
        let inner = widened(whole_texels(in.area), vec2f(-0.5));
        return min(max(at, inner.xy), inner.zw);
    }
    return at;
}

fn art_color(in: Fragment, on_grid: vec2f) -> vec4f {
    if (in.look.w & FORM) == SOLID {
        return vec4f(1.0);
    }
    var texel = on_grid;
    if (in.look.w & SAMPLING) == NEAREST {
        texel = floor(texel) + 0.5;
    } else if (in.look.w & SAMPLING) == CRISP {
        let seam = floor(texel + 0.5);
        texel = seam + clamp((texel - seam) * max(in.grid.zw, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    }
    return sample_page(in.look, texel + in.grid.xy, in.texels, in.level);
}

// How much of the pixel lies in a rectangle's or a panel's area.
fn coverage(in: Fragment, at: vec2f) -> f32 {
    if !has_smooth_edges(in.look) {
        return 1.0;
    }
    let edges = clamp((in.area - at.xyxy) * in.grid.zwzw, vec4f(-0.5), vec4f(0.5));
    let inside = edges.zw - edges.xy;
    return smoothed(inside.x) * smoothed(inside.y);
}

// Rounding error must not tint a pixel that is wholly in or out.
fn smoothed(share: f32) -> f32 {
    return saturate((share - 0.5) * (1.0 + 2.0 * SLACK) + 0.5);
}

fn art_at(offset: vec2f) -> vec4f {
    let at = current.at.xy + offset * current.units.xy;
    return art_color(current, source_texel(current, at)) * coverage(current, at);
}

fn holds(area: vec4f, point: vec2f) -> bool {
    return all(point >= area.xy) && all(point < area.zw);
}

@fragment
fn paint(in: Fragment) -> @location(0) vec4f {
    let texel = source_texel(in, in.at.xy);
    if !holds(in.scissor, in.at.zw) || !holds(in.owned, texel) {
        discard;
    }
    current = in;
    let size = in.area.zw - in.area.xy;
    let color = art_color(in, texel) * coverage(in, in.at.xy);
    let pixel = Pixel(color, (in.at.xy - in.area.xy) / size, size / in.units.xy, in.at.zw, in.parameters);
    return shade(saturate(effect(pixel)), in.look);
}
