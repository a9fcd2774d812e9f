// Works out how far a clip has come, with whole numbers alone. The twin of this file is the core crate's
// `clip/playhead.rs`. WGSL has no 64-bit numbers, so each is a `vec2u` with its low word first.

struct Playhead {
    // In ticks, with a sign.
    start: vec2u,
    // Runs in a tick, with 56 bits after the point.
    rate: vec2u,
}

const WORD_RANGE = 4294967296.0;
const RATE_ONE = 72057594037927936.0;

fn wide_difference(first: vec2u, second: vec2u) -> vec2u {
    return vec2u(first.x - second.x, first.y - second.y - u32(first.x < second.x));
}

// The upper word of the product of two words.
fn high_product(first: u32, second: u32) -> u32 {
    let lows = vec2u(first, second) & vec2u(0xffffu);
    let highs = vec2u(first, second) >> vec2u(16u);
    let middle = highs.x * lows.y + ((lows.x * lows.y) >> 16u);
    let other_middle = lows.x * highs.y + (middle & 0xffffu);
    return highs.x * highs.y + (middle >> 16u) + (other_middle >> 16u);
}

fn wide_to_float(number: vec2u) -> f32 {
    return f32(number.y) * WORD_RANGE + f32(number.x);
}

fn clip_progress(playhead: Playhead, now: vec2u) -> ClipProgress {
    let elapsed = wide_difference(now, playhead.start);
    let rate = playhead.rate;
    let low = elapsed.x * rate.x;
    let high = high_product(elapsed.x, rate.x) + elapsed.x * rate.y + elapsed.y * rate.x;
    let phase = (high << 8u) | (low >> 24u);

    // With the phase known, floats are close enough to count as many runs as a clip can have.
    let runs = round(wide_to_float(elapsed) * wide_to_float(rate) / RATE_ONE - f32(phase) / WORD_RANGE);
    let is_before_start = (elapsed.y >> 31u) != 0u;
    return ClipProgress(select(runs, -1.0, is_before_start), phase);
}
