// Reads an art table, which gives the region and the style of each art that a layer or an emitter shows in this view.
//
// A still takes one texel, which is an `ArtFrame`. A clip takes an `ArtClip`, and then an `ArtFrame` for each frame.
// Their twins are in the batch crate's `retained/art_table.rs`.

@group(0) @binding(9) var art_table: texture_2d<u32>;

struct ArtFrame {
    // One more than the region's index. It is 0 for art that is not to be drawn.
    region_number: u32,
    style: u32,
    // The frame shows from the first phase, up to the second. Both are 0 in a still.
    start_phase: u32,
    end_phase: u32,
}

struct ArtClip {
    padding: u32,
    // It is 0 for a clip that loops.
    plays: u32,
    // It is 0 if the texel is a still's.
    frame_count: u32,
    resting_frame: u32,
}

// How far a clip has come. The phase is the share of the present run, in 32 bits.
struct ClipProgress {
    runs: f32,
    phase: u32,
}

fn art_texel(index: u32) -> vec4u {
    return textureLoad(art_table, vec2u(index % DATA_WIDTH, index / DATA_WIDTH), 0);
}

fn unpack_art_frame(texel: vec4u) -> ArtFrame {
    return ArtFrame(texel.x, texel.y, texel.z, texel.w);
}

// The twin of `Phases::frame`. `art` is the index of the art's first texel.
fn art_frame(art: u32, progress: ClipProgress) -> ArtFrame {
    let first = art_texel(art);
    let clip = ArtClip(first.x, first.y, first.z, first.w);
    if clip.frame_count == 0u {
        return unpack_art_frame(first);
    }
    let frames = art + 1u;
    if clip.plays != 0u && progress.runs >= f32(clip.plays) {
        return unpack_art_frame(art_texel(frames + clip.resting_frame));
    }
    let phase = select(progress.phase, 0u, clip.plays != 0u && progress.runs < 0.0);

    // This is a binary search. Its first guess is right if all the frames are as long.
    var low = 0u;
    var high = clip.frame_count - 1u;
    var guess = min(u32(f32(phase >> 8u) / 16777216.0 * f32(clip.frame_count)), high);
    var frame: ArtFrame;
    loop {
        frame = unpack_art_frame(art_texel(frames + guess));
        if guess > low && phase < frame.start_phase {
            high = guess - 1u;
        } else if guess < high && phase >= frame.end_phase {
            low = guess + 1u;
        } else {
            break;
        }
        guess = (low + high) / 2u;
    }
    return frame;
}
