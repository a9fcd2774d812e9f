// The vertex entry point for an emitter, which works each particle out from its birth. `records` is a ring of births.
// The twin of this file is the core crate's `particles/motion.rs`.

const BLOCK_BIRTHS = 1024u;
const BIRTH_TICKS_PER_SECOND = 65536u;
const MAX_CURVE_KEYS = 16u;
const WHOLE_TURN = 6.283185307;
// While drag times age is under this, the closed form would lose its digits, and its series is used.
const SERIES_BELOW = 0.125;

const SHAPE_DISC = 1u;
const SHAPE_RING = 2u;
const SHAPE_RECT = 3u;
const IS_OUTWARDS = 1u;
const IS_FACING_MOTION = 2u;
const IS_CLIP_OVER_LIFE = 4u;

// What a particle draws a random number for.
const CHOICE_LIFE = 0u;
const CHOICE_ACROSS = 1u;
const CHOICE_ALONG = 2u;
const CHOICE_DIRECTION = 3u;
const CHOICE_SPEED = 4u;
const CHOICE_ROTATION = 5u;
const CHOICE_SPIN = 6u;
const CHOICE_SIZE = 7u;

// The twin of `EmitterParameters` in the batch crate, which describes the fields.
struct EmitterParameters {
    placing: Placing,
    color_keys: array<vec4f, MAX_CURVE_KEYS>,
    size_keys: array<vec4f, MAX_CURVE_KEYS / 4u>,
    half_size: vec2f,
    life: vec2f,
    speed: vec2f,
    rotation: vec2f,
    spin: vec2f,
    size: vec2f,
    gravity: vec2f,
    direction: f32,
    spread: f32,
    drag: f32,
    clip_seconds: f32,
    top_level_scale: f32,
    last_level: u32,
    texels_per_level: u32,
    last_color_key: u32,
    last_size_key: u32,
    shape: u32,
    flags: u32,
    seed: u32,
    first_serial: u32,
    now: u32,
    ring_rows: u32,
}

// The twin of `BirthRecord` in the batch crate.
struct BirthRecord {
    position: vec2f,
    rotation: f32,
    time: u32,
}

// The solution of `acceleration = gravity - drag * velocity` at some age. `motion.rs` describes the fields.
struct Flight {
    kept: f32,
    coasted: f32,
    fallen: f32,
}

@group(0) @binding(7) var<uniform> emitter: EmitterParameters;

fn load_birth(serial: u32) -> BirthRecord {
    // The number of rows is a power of 2.
    let texel = textureLoad(records, vec2u(serial % BLOCK_BIRTHS, (serial / BLOCK_BIRTHS) & (emitter.ring_rows - 1u)), 0);
    return BirthRecord(bitcast<vec2f>(texel.xy), bitcast<f32>(texel.z), texel.w);
}

// One step of the PCG generator, with its output function, as a hash.
fn scramble(number: u32) -> u32 {
    let state = number * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

fn random_share(dice: u32, choice: u32) -> f32 {
    return f32(scramble(dice + choice) >> 8u) / 16777216.0;
}

fn random_between(dice: u32, ends: vec2f, choice: u32) -> f32 {
    return ends.x + (ends.y - ends.x) * random_share(dice, choice);
}

fn unit_at_angle(angle: f32) -> vec2f {
    // A GPU's sine is accurate only within half a turn of 0.
    let reduced = angle - round(angle / WHOLE_TURN) * WHOLE_TURN;
    return vec2f(cos(reduced), sin(reduced));
}

fn turned_by(unit: vec2f, vector: vec2f) -> vec2f {
    return vec2f(unit.x * vector.x - unit.y * vector.y, unit.y * vector.x + unit.x * vector.y);
}

fn direction_or_right(vector: vec2f) -> vec2f {
    let squared_length = dot(vector, vector);
    return select(vec2f(1.0, 0.0), vector * inverseSqrt(max(squared_length, 1e-30)), squared_length > 1e-30);
}

fn flight_at(age: f32) -> Flight {
    let slowing = emitter.drag * age;
    let kept = exp(-slowing);
    if slowing < SERIES_BELOW {
        let fallen = age * age * (1.0 / 2.0 - slowing * (1.0 / 6.0 - slowing * (1.0 / 24.0 - slowing / 120.0)));
        return Flight(kept, age - emitter.drag * fallen, fallen);
    }
    let coasted = (1.0 - kept) / emitter.drag;
    return Flight(kept, coasted, (age - coasted) / emitter.drag);
}

fn birth_offset(dice: u32) -> vec2f {
    let shares = vec2f(random_share(dice, CHOICE_ACROSS), random_share(dice, CHOICE_ALONG));
    if emitter.shape == SHAPE_DISC || emitter.shape == SHAPE_RING {
        let reach = select(1.0, sqrt(shares.y), emitter.shape == SHAPE_DISC);
        return unit_at_angle(shares.x * WHOLE_TURN) * emitter.half_size * reach;
    }
    // A point is a rectangle of no size.
    return (shares - 0.5) * 2.0 * emitter.half_size;
}

fn color_over_life(share: f32) -> vec4f {
    let place = share * f32(emitter.last_color_key);
    let before = min(u32(place), emitter.last_color_key);
    let after = min(before + 1u, emitter.last_color_key);
    return mix(emitter.color_keys[before], emitter.color_keys[after], place - f32(before));
}

fn size_key(key: u32) -> f32 {
    let is_wanted = vec4u(key % 4u) == vec4u(0u, 1u, 2u, 3u);
    return dot(emitter.size_keys[key / 4u], vec4f(is_wanted));
}

fn size_over_life(share: f32) -> f32 {
    let place = share * f32(emitter.last_size_key);
    let before = min(u32(place), emitter.last_size_key);
    return mix(size_key(before), size_key(min(before + 1u, emitter.last_size_key)), place - f32(before));
}

// The art table has the art once for each halving of the size, so that a particle that has shrunk does not shimmer.
fn particle_frame(scale: f32, age: f32, life: f32) -> ArtFrame {
    let level = min(u32(max(log2(emitter.top_level_scale / scale), 0.0)), emitter.last_level);
    let runs = age / select(emitter.clip_seconds, life, (emitter.flags & IS_CLIP_OVER_LIFE) != 0u);
    let phase = u32(fract(runs) * 16777216.0) << 8u;
    return art_frame(level * emitter.texels_per_level, ClipProgress(floor(runs), phase));
}

fn particle_instance(serial: u32) -> Instance {
    let birth = load_birth(serial);
    let dice = scramble(serial + scramble(emitter.seed));
    let age = f32(emitter.now - birth.time) / f32(BIRTH_TICKS_PER_SECOND);
    let life = random_between(dice, emitter.life, CHOICE_LIFE);
    if age >= life {
        return collapsed_instance();
    }
    let scale = random_between(dice, emitter.size, CHOICE_SIZE) * size_over_life(age / life);
    if scale <= 0.0 {
        return collapsed_instance();
    }
    let frame = particle_frame(scale, age, life);
    if frame.region_number == 0u {
        return collapsed_instance();
    }

    let offset = birth_offset(dice);
    let outwards = select(vec2f(1.0, 0.0), direction_or_right(offset), (emitter.flags & IS_OUTWARDS) != 0u);
    let angle = birth.rotation + emitter.direction + (random_share(dice, CHOICE_DIRECTION) - 0.5) * emitter.spread;
    let first_velocity = turned_by(unit_at_angle(angle), outwards) * random_between(dice, emitter.speed, CHOICE_SPEED);

    let flight = flight_at(age);
    let start = birth.position + turned_by(unit_at_angle(birth.rotation), offset);
    let position = start + first_velocity * flight.coasted + emitter.gravity * flight.fallen;
    let turn = random_between(dice, emitter.rotation, CHOICE_ROTATION) + random_between(dice, emitter.spin, CHOICE_SPIN) * age;
    var x_axis = unit_at_angle(turn) * scale;
    if (emitter.flags & IS_FACING_MOTION) != 0u {
        x_axis = turned_by(direction_or_right(first_velocity * flight.kept + emitter.gravity * flight.coasted), x_axis);
    }

    let appearance = Appearance(pack_color(color_over_life(age / life)), 0u, frame.region_number - 1u, frame.style);
    return place_inside(emitter.placing, Instance(x_axis, vec2f(-x_axis.y, x_axis.x), position, appearance));
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32) -> Varyings {
    return place_corner(index % VERTICES_PER_QUAD, particle_instance(emitter.first_serial + index / VERTICES_PER_QUAD));
}
