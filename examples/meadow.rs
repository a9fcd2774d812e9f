//! 250,000 swaying flowers in a retained layer, and fireflies from an emitter. A frame lists only three sprites.
//!
//! Scroll to zoom, and click to pick a flower.

use std::f32::consts::TAU;

use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(960.0, 540.0);
/// The flowers along each side of the meadow, and the design units from one to the next.
const SIDE: usize = 500;
const SPACING: f32 = 22.0;
const SWAY_FRAMES: usize = 16;
const PETALS: [u32; 4] = [0xfff3d6, 0xffc83d, 0xff7aa8, 0x9fb4ff];

/// A flower whose head leans this far to the right of its foot, which is its pivot.
fn flower(petal: Color, lean: f32) -> spritekiln::Result<Drawing> {
    let head = vec2(lean, -26.0);
    let stem = Path::new().move_to(Vec2::ZERO).quad_to([0.0, -16.0], head);
    let mut group = Group::new().stroke(stem, Stroke::new(1.6), Color::hex(0x4f9d58));
    for number in 0..5 {
        let offset = Vec2::from_angle(number as f32 * TAU / 5.0 + lean * 0.08) * 4.2;
        group = group.fill(Path::circle(head + offset, 3.1), petal);
    }
    Drawing::new(group.fill(Path::circle(head, 2.4), Color::hex(0xd9822b)))
}

fn sway(library: &mut Library, petal: u32) -> spritekiln::Result<Clip> {
    let mut frames = Vec::new();
    for frame in 0..SWAY_FRAMES {
        let lean = (frame as f32 / SWAY_FRAMES as f32 * TAU).sin() * 6.0;
        frames.push(library.insert(format!("{petal}/{frame}"), flower(Color::hex(petal), lean)?)?);
    }
    Clip::from_sprites(frames, 10.0)
}

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    let clips: Vec<Clip> = PETALS.iter().map(|petal| sway(&mut library, *petal)).collect::<Result<_, _>>()?;
    let glow =
        Gradient::radial(Vec2::ZERO, 6.0).stop(0.15, Color::WHITE).stop(1.0, Color::WHITE.with_alpha(0.0));
    let glow =
        library.insert("glow", Drawing::new(Group::new().fill(Path::circle(Vec2::ZERO, 6.0), glow))?)?;

    // The rows are pushed from the top down, so nearer flowers cover farther ones, and each block is one short strip.
    let mut random = fastrand::Rng::with_seed(1);
    let mut meadow = RetainedLayer::new();
    let mut flowers: Vec<RetainedId> = Vec::new();
    for number in 0..SIDE * SIDE {
        let cell = vec2((number % SIDE) as f32, (number / SIDE) as f32);
        let foot = (cell + vec2(random.f32(), random.f32())) * SPACING;
        // Each starts a little later than the one to its left, so the wind runs across in waves.
        let start = f64::from(foot.x + foot.y * 0.4) / 300.0;
        let clip = &clips[random.usize(..clips.len())];
        flowers.push(meadow.push(Sprite::new(clip.playing(start, 1.0)).at(foot)));
    }

    let lime = Color::hex(0xd8ff6a);
    let mut fireflies = Emitter::new(glow)
        .shape(EmitterShape::Rect(SIZE * 1.3))
        .rate(120.0)
        .life(2.0..=4.0)
        .speed(5.0..=30.0)
        .gravity([0.0, -6.0])
        .color_over_life([lime.with_alpha(0.0), lime, lime, lime.with_alpha(0.0)]);
    let middle = Vec2::splat(SIDE as f32 * SPACING / 2.0);
    fireflies.jump_to(middle);
    fireflies.update(4.0);

    let label = TextStyle::new(&Font::default(), 22.0).outline(3.0, Color::BLACK).layout("250,000 flowers");
    let mut zoom: f32 = 1.0;
    App::new("Meadow", SIZE).background(Color::hex(0x10261c)).run(library, move |frame| {
        zoom = (zoom * 1.15f32.powf(frame.input().wheel().y)).clamp(0.1, 100.0);
        let center = middle + vec2(frame.seconds() * 0.02, 0.0).map(f32::sin) * 900.0;
        let camera = frame.screen().looking_at(center).zoomed(zoom);
        if let Some(pointer) = frame.input().pointer_in(&camera)
            && frame.input().button_pressed(Button::Left)
        {
            let cell =
                ((pointer + vec2(0.0, 26.0)) / SPACING).clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 - 1.0));
            meadow.remove(flowers[cell.y as usize * SIDE + cell.x as usize]);
        }
        meadow.update(frame.delta());
        fireflies.move_to(center);
        fireflies.update(frame.delta());

        frame.set_camera(camera);
        frame.draw(Sprite::new(&meadow).tinted(Color::hex(0xaab4d8)));
        frame.draw(Sprite::new(&fireflies).blend(BlendMode::Add));
        frame.set_camera(frame.screen());
        frame.draw(Sprite::new(&label).at([16.0, 10.0]));
    })
}
