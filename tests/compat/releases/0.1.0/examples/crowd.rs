//! 10,000 characters from one Lottie file, each at its own phase.
//!
//! Scroll to zoom, and press Space to make them all jump.

use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(1280.0, 720.0);
const FIELD: Vec2 = vec2(9600.0, 5400.0);
const COAT: Color = Color::hex(0x3f8efc);
const COATS: [u32; 5] = [0x3f8efc, 0xe8445a, 0x8f5bdc, 0x19b394, 0xf4f0e6];

struct Fox {
    position: Vec2,
    /// Below 0 it walks to the left.
    pace: f32,
    team: usize,
    is_jumping: bool,
    player: ClipPlayer,
}

fn main() -> spritekiln::Result<()> {
    let (mut library, mut teams) = (Library::new(), Vec::new());
    let art = lottie::Options::new().file_name("fox").parse(include_bytes!("../assets/fox.json"))?;
    for (number, coat) in COATS.into_iter().enumerate() {
        let team = format!("team {number} ");
        library.add_to(&team, art.clone().prefixed(&team))?;
        library.group(&team).set_colors(ColorMap::new().swap(COAT, Color::hex(coat)));
        teams.push([
            library.clip(&format!("{team}fox.walk"))?,
            library.clip(&format!("{team}fox.jump"))?.once(),
        ]);
    }

    let mut random = fastrand::Rng::with_seed(5);
    // Made from the top down, so that nearer ones cover the others with no sorting.
    let mut foxes = Vec::from_iter((0..10_000).map(|number| {
        let (team, mut player) = (random.usize(..teams.len()), ClipPlayer::new());
        player.seek(&teams[team][0], random.f32() * teams[team][0].seconds());
        let pace = (0.7 + 0.6 * random.f32()) * if random.bool() { 1.0 } else { -1.0 };
        Fox {
            position: vec2(random.f32(), number as f32 / 10_000.0) * FIELD,
            pace,
            team,
            is_jumping: false,
            player,
        }
    }));

    let mut zoom: f32 = 0.6;
    App::new("Crowd: scroll, and press Space", SIZE).background(Color::hex(0x7cc46a)).run(
        library,
        move |frame| {
            zoom = (zoom * 1.15f32.powf(frame.input().wheel().y)).clamp(SIZE.x / FIELD.x, 3.0);
            frame.set_camera(frame.screen().zoomed(zoom).looking_at(FIELD / 2.0));
            let (seconds, all_jump) = (frame.delta(), frame.input().key_pressed(Key::Space));
            for fox in &mut foxes {
                if fox.player.is_finished() || (!fox.is_jumping && (all_jump || random.f32() < seconds * 0.1))
                {
                    fox.is_jumping = !fox.is_jumping;
                    fox.player.restart();
                }
                let clip = &teams[fox.team][usize::from(fox.is_jumping)];
                _ = fox.player.advance(clip, seconds * fox.pace.abs());
                fox.position.x = (fox.position.x + fox.pace * 45.0 * seconds).rem_euclid(FIELD.x);
                frame.draw(Sprite::new(fox.player.sprite(clip)).at(fox.position).flipped_x(fox.pace < 0.0));
            }
        },
    )
}
