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
