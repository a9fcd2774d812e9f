// first: the steps from this pixel to the same pixel of the layer, and of its mask or backdrop
// second.x: the kind of mask, or the blend mode

const ALPHA_MASK = 0.0;
const LINEAR_MASK = 2.0;
// The kinds from this one on are the inverses of the first two.
const INVERSE_MASK = 3.0;

fn picture_at(in: Fragment, offset: vec2f) -> vec4f {
    return textureLoad(pictures, vec2i(in.position.xy + offset), 0);
}

@fragment
fn layer(in: Fragment) -> @location(0) vec4f {
    return picture_at(in, in.first.xy) * in.opacity;
}

@fragment
fn masked(in: Fragment) -> @location(0) vec4f {
    let mask = picture_at(in, in.first.zw);
    let color = select(mask.rgb, to_linear(unpremultiply(mask)) * mask.a, in.second.x == LINEAR_MASK);
    let coverage = select(dot(color, vec3f(0.2125, 0.7154, 0.0721)), mask.a, in.second.x == ALPHA_MASK || in.second.x == INVERSE_MASK);
    return picture_at(in, in.first.xy) * select(coverage, 1.0 - coverage, in.second.x >= INVERSE_MASK) * in.opacity;
}

// Gives the colour that, painted over the backdrop in the usual way, leaves the blended result.
@fragment
fn blended(in: Fragment) -> @location(0) vec4f {
    let source = picture_at(in, in.first.xy) * in.opacity;
    let backdrop = picture_at(in, in.first.zw);
    if u32(in.second.x) == PLUS {
        let sum = min(source + backdrop, vec4f(1.0));
        let alpha = saturate((sum.a - backdrop.a) / max(1.0 - backdrop.a, 1e-6));
        return vec4f(sum.rgb - backdrop.rgb * (1.0 - alpha), alpha);
    }
    return mixed_source(u32(in.second.x), source, backdrop);
}
