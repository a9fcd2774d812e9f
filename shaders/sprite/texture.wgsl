@group(1) @binding(0) var picture: texture_2d<f32>;

// The bits of what an instance samples.
const STRAIGHT_ALPHA = 1u;
const LINEAR_LIGHT = 2u;

@vertex
fn place(@builtin(vertex_index) index: u32, sprite: Instance) -> Fragment {
    let corner = vec2f(vec2u(index & 1u, index >> 1u));
    return corner_of(sprite, corner, corner * vec2f(textureDimensions(picture)));
}

fn premultiplied(at: vec2f, flags: u32) -> vec4f {
    let last = vec2f(textureDimensions(picture)) - 1.0;
    let texel = saturate(textureLoad(picture, vec2i(clamp(at, vec2f(0.0), last)), 0));
    let color = select(unpremultiply(texel), texel.rgb, (flags & STRAIGHT_ALPHA) != 0u);
    return vec4f(select(color, to_srgb(color), (flags & LINEAR_LIGHT) != 0u), 1.0) * texel.a;
}

// A sampler would mix in the colour of clear texels, and cannot read every float format.
@fragment
fn paint(in: Fragment) -> @location(0) vec4f {
    let at = select(in.texel - 0.5, floor(in.texel), in.look.z >= NEAREST);
    let corner = floor(at);
    let along = at - corner;
    let top = mix(premultiplied(corner, in.look.z), premultiplied(corner + vec2f(1.0, 0.0), in.look.z), along.x);
    let bottom = mix(premultiplied(corner + vec2f(0.0, 1.0), in.look.z), premultiplied(corner + 1.0, in.look.z), along.x);
    return shade(mix(top, bottom, along.y), in);
}
