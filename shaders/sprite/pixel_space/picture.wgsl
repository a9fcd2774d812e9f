// Draws a surface: the picture of a group, or a step of its chain. An instance's region is where its parameters start.

@group(1) @binding(0) var picture_sheet: texture_2d_array<f32>;

// The twin of `PictureParameters` in the batch crate, which describes the fields.
struct PictureParameters {
    quad: Aabb,
    texels: Aabb,
    frame: Aabb,
    pixel_to_texel: vec2f,
    texels_per_pixel: f32,
    pixels_per_unit: f32,
    page: u32,
    padding_a: u32,
    padding_b: vec2u,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) pixel_and_texel: vec4f,
    @location(1) uv: vec2f,
    // Its region is the page of the sheet.
    @location(2) @interpolate(flat, either) appearance: vec4u,
    @location(3) @interpolate(flat, either) texels: vec4f,
    @location(4) @interpolate(flat, either) size_and_texels_per_unit: vec3f,
}

// An effect passes only an offset to `art_at`, which finds the rest here.
var<private> current_picture: Varyings;

fn load_picture(start: u32) -> PictureParameters {
    let quad = table_numbers(start, 0u);
    let texels = table_numbers(start, 1u);
    let frame = table_numbers(start, 2u);
    let place = table_numbers(start, 3u);
    let last = table_words(start, 4u);
    return PictureParameters(Aabb(quad.xy, quad.zw), Aabb(texels.xy, texels.zw), Aabb(frame.xy, frame.zw), place.xy, place.z, place.w, last.x, last.y, last.zw);
}

fn place_corner(corner_index: u32, instance: Instance) -> Varyings {
    var appearance = instance.appearance;
    let picture = load_picture(appearance.region);
    appearance.region = picture.page;
    let pixel = aabb_corner(picture.quad, corner_index);
    let frame_size = max(aabb_size(picture.frame), vec2f(SMALLEST_DIVISOR));
    var varyings: Varyings;
    varyings.position = viewport_to_clip(pixel);
    varyings.pixel_and_texel = vec4f(pixel, pixel * picture.texels_per_pixel + picture.pixel_to_texel);
    varyings.uv = (pixel - picture.frame.min) / frame_size;
    varyings.appearance = pack_appearance(appearance);
    varyings.texels = pack_aabb(picture.texels);
    varyings.size_and_texels_per_unit = vec3f(frame_size / picture.pixels_per_unit, picture.texels_per_pixel * picture.pixels_per_unit);
    return varyings;
}

// For effects: the picture at an offset from this pixel, in the units of `Pixel.size`. A surface's outermost texels
// go on for ever. They are clear, unless the edge of the view has cut the picture there.
fn art_at(offset: vec2f) -> vec4f {
    let texel = current_picture.pixel_and_texel.zw + offset * current_picture.size_and_texels_per_unit.z;
    let inside = clamp(texel, current_picture.texels.xy, current_picture.texels.zw);
    let page = unpack_appearance(current_picture.appearance).region;
    let color = textureSampleLevel(picture_sheet, bilinear, inside / vec2f(textureDimensions(picture_sheet)), page, 0.0);
    if LINEAR_TARGET {
        // This undoes what `shade` did.
        let cover = max(max(color.r, color.g), max(color.b, color.a));
        return vec4f(to_srgb(unpremultiply(vec4f(color.rgb, cover))) * cover, color.a);
    }
    return color;
}

@fragment
fn fragment_main(varyings: Varyings) -> @location(0) vec4f {
    current_picture = varyings;
    let painted = Painted(art_at(vec2f(0.0)), varyings.uv, varyings.size_and_texels_per_unit.xy);
    return finish(painted, varyings.pixel_and_texel.xy, unpack_appearance(varyings.appearance));
}
