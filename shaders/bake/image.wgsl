// first, second: the map from pixels to the image's texels
// third: the image's corner in the store, and its size
// fourth: the smoothing, and whether the image repeats

const NEAREST = 0.0;
const LINEAR = 1.0;

// The store holds many pictures, so a sampler could neither clamp nor repeat this one.
fn image_texel(in: Fragment, at: vec2f) -> vec4f {
    let size = in.third.zw;
    let inside = select(at, at - floor((at + 0.5) / size) * size, in.fourth.y == 1.0);
    return textureLoad(pictures, vec2i(clamp(inside, vec2f(0.0), size - 1.0) + in.third.xy), 0);
}

// Mitchell and Netravali's cubic, with B = C = 1/3.
fn cubic(distance: vec2f) -> vec2f {
    let x = abs(distance);
    let near = ((21.0 * x - 36.0) * x * x + 16.0) / 18.0;
    let far = (((-7.0 * x + 36.0) * x - 60.0) * x + 32.0) / 18.0;
    return select(far, near, x < vec2f(1.0));
}

@fragment
fn image(in: Fragment) -> @location(0) vec4f {
    let point = mapped_point(in);
    if in.fourth.x == NEAREST {
        return image_texel(in, floor(point)) * in.opacity;
    }
    let corner = floor(point - 0.5);
    let reach = select(1.0, 0.0, in.fourth.x == LINEAR);
    var sum = vec4f(0.0);
    for (var y = -reach; y <= reach + 1.0; y += 1.0) {
        for (var x = -reach; x <= reach + 1.0; x += 1.0) {
            let at = corner + vec2f(x, y);
            let weights = select(cubic(point - 0.5 - at), 1.0 - abs(point - 0.5 - at), in.fourth.x == LINEAR);
            sum += image_texel(in, at) * weights.x * weights.y;
        }
    }
    let color = saturate(sum);
    return vec4f(min(color.rgb, vec3f(color.a)), color.a) * in.opacity;
}
