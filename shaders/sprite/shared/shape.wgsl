// Circles, rectangles, rings and sectors, from their distance functions. Lengths are in the shape's own units.

const SHAPE_FLAG_RING = 1u;
const SHAPE_FLAG_SECTOR = 2u;
const SHAPE_FLAG_ROUND_ENDS = 4u;
const SHAPE_FLAG_OUTLINED = 8u;
const SHAPE_FLAG_WIDTH_IN_PIXELS = 16u;
// A disc has this share of the area of its square.
const DISC_SHARE = 0.7853982;
const ENDLESS = 1e15;

// The twin of `ShapeParameters` in the core crate, which describes the fields.
struct ShapeParameters {
    half_size: vec2f,
    radius: f32,
    flags: u32,
    half_sweep: vec2f,
    outline_width: f32,
    softness: f32,
}

// The edge that is nearest to a point, and the one across the shape from it. With both, a shape that is thinner than
// a pixel covers only its true share.
struct Slab {
    // It is negative inside the shape.
    gap: f32,
    normal: vec2f,
    thickness: f32,
}

// A shape near a point is where two slabs cross.
struct Slabs {
    nearest: Slab,
    crossing: Slab,
}

fn load_shape(start: u32) -> ShapeParameters {
    let first = table_words(start, 0u);
    let second = table_numbers(start, 1u);
    return ShapeParameters(bitcast<vec2f>(first.xy), bitcast<f32>(first.z), first.w, second.xy, second.z, second.w);
}

fn has_flag(shape: ShapeParameters, flag: u32) -> bool {
    return (shape.flags & flag) != 0u;
}

fn direction_of(offset: vec2f) -> vec2f {
    let size = length(offset);
    return select(vec2f(1.0, 0.0), offset / size, size > 0.0);
}

fn quarter_turn(vector: vec2f) -> vec2f {
    return vec2f(-vector.y, vector.x);
}

// `point` is in the quarter where both coordinates are positive.
fn rect_slabs(shape: ShapeParameters, point: vec2f) -> Slabs {
    let size = shape.half_size * 2.0;
    let gaps = point - shape.half_size;
    if shape.radius == 0.0 {
        return Slabs(Slab(gaps.x, vec2f(1.0, 0.0), size.x), Slab(gaps.y, vec2f(0.0, 1.0), size.y));
    }
    var nearest = Slab(max(gaps.x, gaps.y), select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), gaps.x > gaps.y), min(size.x, size.y));
    let from_corner = gaps + shape.radius;
    if all(from_corner > vec2f(0.0)) {
        nearest.gap = length(from_corner) - shape.radius;
        nearest.normal = direction_of(from_corner);
    }
    let breadth = max(size.x, size.y) * DISC_SHARE;
    return Slabs(nearest, Slab(-breadth / 2.0, quarter_turn(nearest.normal), breadth));
}

// `point` is in the half where y is positive.
fn ring_slab(shape: ShapeParameters, point: vec2f) -> Slab {
    let outer = shape.half_size.x;
    let inner = shape.radius;
    let radius = length(point);
    var slab = Slab(radius - outer, direction_of(point), select(outer - inner, 2.0 * outer, inner == 0.0));
    if inner > 0.0 {
        slab.gap = max(slab.gap, inner - radius);
    }
    if !has_flag(shape, SHAPE_FLAG_SECTOR) {
        return slab;
    }
    let end = shape.half_sweep;
    let is_past_end = dot(point, quarter_turn(end)) > 0.0;
    if has_flag(shape, SHAPE_FLAG_ROUND_ENDS) && inner > 0.0 {
        if is_past_end {
            let from_end = point - end * (outer + inner) / 2.0;
            slab.gap = length(from_end) - slab.thickness / 2.0;
            slab.normal = direction_of(from_end);
        }
        return slab;
    }
    let along_end = clamp(dot(point, end), inner, outer);
    let from_end = point - end * along_end;
    let end_gap = select(-length(from_end), length(from_end), is_past_end);
    if is_past_end || end_gap > slab.gap {
        slab.gap = end_gap;
        slab.normal = select(direction_of(from_end), quarter_turn(end), end_gap == 0.0);
    }
    if end.x > 0.0 {
        slab.thickness = min(slab.thickness, 2.0 * along_end * end.y / end.x);
    }
    return slab;
}

// The share of a pixel that is inside an edge which fades over `softness` pixels.
fn soft_edge_coverage(gap: f32, normal: vec2f, softness: f32) -> f32 {
    if softness > 0.0 {
        let half_width = max(softness, 1.0) / 2.0;
        return 1.0 - smoothstep(-half_width, half_width, gap);
    }
    return edge_coverage(gap, normal);
}

// The share of a pixel in a slab that is grown by the outline, and in one that is shrunk by it.
fn slab_coverage(shape: ShapeParameters, slab: Slab, to_shape: mat2x2f) -> vec2f {
    let gradient = slab.normal * to_shape;
    let per_pixel = length(gradient);
    let normal = gradient / per_pixel;
    let near = slab.gap / per_pixel;
    let far = (slab.gap + slab.thickness) / per_pixel;
    let softness = shape.softness / per_pixel;
    let growth = shape.outline_width / select(per_pixel, 1.0, has_flag(shape, SHAPE_FLAG_WIDTH_IN_PIXELS)) / 2.0;
    let grown = soft_edge_coverage(near - growth, normal, softness) - soft_edge_coverage(far + growth, normal, softness);
    if !has_flag(shape, SHAPE_FLAG_OUTLINED) {
        return vec2f(grown, 0.0);
    }
    let shrunk = soft_edge_coverage(near + growth, normal, softness) - soft_edge_coverage(far - growth, normal, softness);
    return vec2f(grown, max(shrunk, 0.0));
}

// How much of the pixel around a point a shape covers. `to_shape` takes a step in pixels to one in its units.
fn shape_coverage(shape: ShapeParameters, point: vec2f, to_shape: mat2x2f) -> f32 {
    // Every shape is symmetric, so the point is mirrored into one part of it.
    let is_ring = has_flag(shape, SHAPE_FLAG_RING);
    let mirror = select(vec2f(1.0), vec2f(-1.0), vec2(point.x < 0.0 && !is_ring, point.y < 0.0));
    let to_mirrored = mat2x2f(to_shape[0] * mirror, to_shape[1] * mirror);
    var slabs: Slabs;
    if is_ring {
        slabs = Slabs(ring_slab(shape, point * mirror), Slab(-ENDLESS, vec2f(1.0, 0.0), 2.0 * ENDLESS));
    } else {
        slabs = rect_slabs(shape, point * mirror);
    }
    let shares = slab_coverage(shape, slabs.nearest, to_mirrored) * slab_coverage(shape, slabs.crossing, to_mirrored);
    return saturate(shares.x - shares.y);
}

// How far outside its half size a shape paints. `pixel` is the size of one along each axis.
fn shape_margin(shape: ShapeParameters, pixel: vec2f) -> vec2f {
    let outline = shape.outline_width * select(vec2f(1.0), pixel, has_flag(shape, SHAPE_FLAG_WIDTH_IN_PIXELS));
    return (outline + shape.softness) / 2.0 + pixel;
}
