// first: the destination's origin, and the source pixel that lands there
// second: the source's rectangle, outside which everything counts as clear
// third.x: how many source pixels span one destination pixel

@fragment
fn shrink(in: Fragment) -> @location(0) vec4f {
    let factor = in.third.x;
    let corner = (floor(in.position.xy) - in.first.xy) * factor + in.first.zw;
    let start = vec2i(max(corner, in.second.xy));
    let end = vec2i(min(corner + factor, in.second.zw));
    var sum = vec4f(0.0);
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x; x++) {
            sum += textureLoad(pictures, vec2i(x, y), 0);
        }
    }
    return sum / (factor * factor);
}

// The same with no loop, for a factor of 1 or 2 and a source whose edges cut no destination pixel.
@fragment
fn halve(in: Fragment) -> @location(0) vec4f {
    let corner = (floor(in.position.xy) - in.first.xy) * in.third.x + in.first.zw;
    let near = clamp(corner, in.second.xy, in.second.zw - 1.0);
    let ends = vec4i(vec4f(near, min(near + in.third.x, in.second.zw) - 1.0));
    let sum = textureLoad(pictures, ends.xy, 0) + textureLoad(pictures, ends.zy, 0)
        + textureLoad(pictures, ends.xw, 0) + textureLoad(pictures, ends.zw, 0);
    return sum * select(0.0, 0.25, all(near == corner));
}
