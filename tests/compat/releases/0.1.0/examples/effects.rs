//! Effects in WGSL of your own, and the blend modes.

use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(980.0, 480.0);

/// `parameters` is the colour and the width.
const OUTLINE: &str = "
fn effect(pixel: Pixel) -> vec4f {
    var near = 0.0;
    for (var turn = 0.0; turn < 6.28; turn += 0.393) {
        near = max(near, art_at(vec2f(cos(turn), sin(turn)) * pixel.parameters.w).a);
    }
    return pixel.color + vec4f(pixel.parameters.rgb, 1.0) * near * (1.0 - pixel.color.a);
}";

/// `parameters.x` is how much has burnt away.
const BURN: &str = "
fn effect(pixel: Pixel) -> vec4f {
    let at = pixel.uv * pixel.size * 0.12;
    let grain = 0.5 + 0.15 * (sin(at.x + 2.0 * sin(at.y * 0.7)) + sin(at.y * 1.3 + 2.0 * sin(at.x * 0.8)));
    let left = grain - pixel.parameters.x;
    let ember = vec4f(1.0, 0.55, 0.1, 1.0) * pixel.color.a;
    return mix(ember, pixel.color, smoothstep(0.02, 0.08, left)) * smoothstep(0.0, 0.02, left);
}";

/// `parameters.x` is the time.
const WAVE: &str = "
fn effect(pixel: Pixel) -> vec4f {
    return art_at(vec2f(5.0 * sin(pixel.world.y * 0.12 + pixel.parameters.x * 6.0), 0.0));
}";

fn main() -> spritekiln::Result<()> {
    use BlendMode::{Add, Copy, Erase, Invert, Multiply, Normal, Screen};

    let mut library = Library::new();
    library.add(svg::parse(include_bytes!("../assets/space.svg"))?)?;
    let (ship, gem) = (library.sprite("ship")?, library.sprite("gem")?);
    library.set_drawn_scale(gem, 2.0)?;
    let outline = Effect::new("outline", OUTLINE)?.margin(4.0);
    let (burn, wave) = (Effect::new("burn", BURN)?, Effect::new("wave", WAVE)?.margin(5.0));
    let style = TextStyle::new(&Font::default(), 20.0).anchor([0.5, 0.0]);
    let names = ["outline", "burn", "wave"].map(|name| style.layout(name));
    let modes = [Normal, Add, Multiply, Screen, Erase, Copy, Invert]
        .map(|mode| (mode, style.layout(&format!("{mode:?}"))));

    App::new("Effects", SIZE).background(Color::hex(0x151233)).run(library, move |frame| {
        let seconds = frame.seconds();
        let effects = [
            (&outline, [1.0, 0.8, 0.2, 4.0]),
            (&burn, [0.5 + 0.4 * (seconds * 3.4).sin(), 0.0, 0.0, 0.0]),
            (&wave, [seconds; 4]),
        ];
        for (((effect, parameters), name), x) in effects.into_iter().zip(&names).zip([250.0, 490.0, 730.0]) {
            frame.draw(effect.on(Sprite::new(ship).at([x, 110.0]), parameters));
            frame.draw(Sprite::new(name).at([x, 200.0]));
        }

        for (color, top) in [(0x3b4fa8, 280.0), (0xe8a04a, 340.0)] {
            frame.draw(Sprite::rect(Rect::new([0.0, top], [SIZE.x, 60.0])).tinted(Color::hex(color)));
        }
        for ((mode, name), x) in modes.iter().zip((70..).step_by(140)) {
            frame.draw(Sprite::new(gem).at([x as f32, 340.0]).scaled(2.0).blend(*mode));
            frame.draw(Sprite::new(name).at([x as f32, 420.0]));
        }
    })
}
