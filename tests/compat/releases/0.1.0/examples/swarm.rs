//! Thousands of sprites in one draw call.
//!
//! Click or press Space for 5,000 more. Right-click starts again, F toggles fullscreen and Escape quits.

use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(1280.0, 720.0);
const KINDS: [&str; 10] =
    ["scout", "saucer", "drone", "asteroid", "comet", "gem", "coin", "star", "heart", "shield"];
const AT_START: usize = 1_000;
const PER_CLICK: usize = 5_000;

/// Something in orbit.
struct Body {
    sprite: SpriteId,
    center: Vec2,
    radius: f32,
    angle: f32,
    speed: f32,
    scale: f32,
}

impl Body {
    fn new(random: &mut fastrand::Rng, kinds: &[SpriteId], center: Vec2) -> Self {
        let radius = 210.0 + 430.0 * random.f32();
        Self {
            sprite: kinds[random.usize(..kinds.len())],
            center,
            radius,
            angle: random.f32() * std::f32::consts::TAU,
            speed: (70.0 + 50.0 * random.f32()) / radius,
            scale: 0.25 + 0.6 * random.f32().powi(5),
        }
    }

    fn sprite(&self) -> Sprite {
        let place =
            Vec2::from_angle(-0.3).rotate(Vec2::from_angle(self.angle) * vec2(1.0, 0.52) * self.radius);
        Sprite::new(self.sprite).at(self.center + place).rotated(self.angle * 2.0).scaled(self.scale)
    }
}

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    library.add(svg::parse(include_bytes!("../assets/space.svg"))?)?;
    library.add(svg::Options::new().page("backdrop").parse(include_bytes!("../assets/backdrop.svg"))?)?;

    let kinds: Vec<SpriteId> = KINDS.iter().map(|name| library.sprite(name)).collect::<Result<_, _>>()?;
    let (backdrop, planet, ship) =
        (library.sprite("backdrop")?, library.sprite("planet")?, library.sprite("ship")?);

    let mut random = fastrand::Rng::with_seed(7);
    let mut bodies: Vec<Body> = (0..AT_START).map(|_| Body::new(&mut random, &kinds, SIZE / 2.0)).collect();

    App::new("Swarm: click for more", SIZE).run(library, move |frame| {
        let input = frame.input();
        if input.button_pressed(Button::Left) || input.key_pressed(Key::Space) {
            let center = input.pointer().unwrap_or(SIZE / 2.0);
            bodies.extend((0..PER_CLICK).map(|_| Body::new(&mut random, &kinds, center)));
        }
        if input.button_pressed(Button::Right) {
            bodies.truncate(AT_START);
        }
        if input.key_pressed(Key::Escape) {
            frame.exit();
        } else if input.key_pressed(Key::KeyF) {
            frame.set_fullscreen(!frame.is_fullscreen());
        }

        frame.draw(backdrop);
        for body in &mut bodies {
            body.angle += body.speed * frame.delta();
            frame.draw(body.sprite());
        }
        frame.draw(Sprite::new(planet).at(SIZE / 2.0));
        frame.draw(Sprite::new(ship).at([1130.0, 590.0 + 8.0 * frame.seconds().sin()]).rotated(-0.9));
        frame.draw_statistics();
    })
}
