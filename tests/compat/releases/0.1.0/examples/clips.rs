//! Clips from a vector file and from an Aseprite sheet, with an event on one frame.
//!
//! The slimes hop by themselves, and raise dust as they land. Hold Space for slow motion.

use spritekiln::Files;
use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(960.0, 400.0);
const GROUND: f32 = 330.0;
const PIXEL: f32 = 6.0;
const DUST_SECONDS: f32 = 0.4;

struct Slime {
    x: f32,
    /// Until the next hop. Below 0, it is hopping.
    rest: f32,
    player: ClipPlayer,
}

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    library.add(
        svg::Options::new().numbered_clips().frame_rate(8.0).parse(include_bytes!("../assets/robot.svg"))?,
    )?;
    let images = Files::new().with("slime.png", include_bytes!("../assets/slime.png"));
    let pixel_art = sheet::Options::new().files(images).pixel_art().pixels_per_unit(PIXEL.recip());
    library.add(pixel_art.parse(include_bytes!("../assets/slime.json"))?)?;
    let (walk, idle) = (library.clip("walk")?, library.clip("idle")?);
    let hop = library.clip("hop")?.labeled(5, "land")?;

    let mut random = fastrand::Rng::with_seed(1);
    let slime = |number: u8| Slime {
        x: 330.0 + 165.0 * f32::from(number),
        rest: [0.35, 0.7, 2.0, 0.55][usize::from(number)],
        player: ClipPlayer::new(),
    };
    let mut slimes: Vec<Slime> = (0..4).map(slime).collect();
    let (mut walker, mut dust) = (ClipPlayer::new(), Vec::<(f32, f32)>::new());

    App::new("Clips: hold Space", SIZE).background(Color::hex(0x2a2f55)).run(library, move |frame| {
        let step = frame.delta() * if frame.input().key_down(Key::Space) { 0.2 } else { 1.0 };
        frame.draw(Sprite::rect(Rect::new([0.0, GROUND], SIZE)).tinted(Color::hex(0x151233)));

        _ = walker.advance(&walk, step);
        frame.draw(Sprite::new(walker.sprite(&walk)).at([130.0, GROUND]));

        for slime in &mut slimes {
            if (0.0..step).contains(&slime.rest) {
                slime.player.restart();
            }
            slime.rest -= step;
            let clip = if slime.rest < 0.0 { &hop } else { &idle };
            let sprite = Sprite::new(slime.player.sprite(clip));
            frame.draw(sprite.at([slime.x, GROUND]).flipped_x(true));
            for event in slime.player.advance(clip, step) {
                match event {
                    ClipEvent::Label("land") => dust.push((slime.x, 0.0)),
                    ClipEvent::Finished => {
                        (slime.rest, slime.player) = (0.5 + 2.0 * random.f32(), ClipPlayer::new())
                    }
                    _ => {}
                }
            }
        }

        dust.retain(|(_, age)| *age < DUST_SECONDS);
        for (x, age) in &mut dust {
            *age += step;
            for speed in [vec2(-90.0, -70.0), vec2(-130.0, -25.0), vec2(90.0, -70.0), vec2(130.0, -25.0)] {
                let mote = Rect::centered(
                    vec2(*x + 60.0 * speed.x.signum(), GROUND) + speed * *age,
                    [PIXEL * 1.5; 2],
                );
                frame.draw(Sprite::rect(mote).tinted(Color::WHITE.with_alpha(1.0 - *age / DUST_SECONDS)));
            }
        }
    })
}
