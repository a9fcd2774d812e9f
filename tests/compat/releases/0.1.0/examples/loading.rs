//! A loading bar, and art that stays sharp as the window is resized.
//!
//! Two hundred recoloured sprites are baked a slice at a time. Drag the window's edge and they are baked
//! again. Space loads them again in other colours, and L destroys the GPU device to show the recovery.

use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(960.0, 540.0);
const COLUMNS: usize = 20;
const CELL: f32 = 46.0;
const INK: Color = Color::hex(0xff00ff);

fn hue(turns: f32) -> Color {
    let wave = |phase: f32| (170.0 + 85.0 * ((turns - phase) * std::f32::consts::TAU).cos()) as u8;
    Color::rgb(wave(0.0), wave(1.0 / 3.0), wave(2.0 / 3.0))
}

/// A flower in `INK`, which each copy swaps for a colour of its own.
fn flower(petals: usize) -> spritekiln::Result<Drawing> {
    let sheen = Gradient::radial([0.0, 0.0], 21.0).stop(0.1, Color::WHITE).stop(0.75, INK);
    let petal = |number: usize| {
        let outline = Path::ellipse([12.0, 0.0], [9.0, 34.0 / petals as f32]);
        let turn =
            spritekiln::glam::Affine2::from_angle(number as f32 / petals as f32 * std::f32::consts::TAU);
        Group::new()
            .fill(outline.clone(), sheen.clone())
            .stroke(outline, 0.6, Color::hex(0x151233))
            .transformed(turn)
    };
    Drawing::new(
        (0..petals)
            .map(petal)
            .fold(Group::new(), Group::group)
            .fill(Path::circle([0.0, 0.0], 4.0), Color::hex(0xffc83d)),
    )
}

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    let bar = library.insert_into(
        "ui",
        "bar",
        Drawing::new(Group::new().fill(Path::rect(Rect::new([0.0, -6.0], [480.0, 12.0])), Color::WHITE))?,
    )?;
    let flowers = (0..COLUMNS * 10)
        .map(|number| library.insert_into("garden", number.to_string(), flower(5 + number / COLUMNS)?));
    let flowers: Vec<SpriteId> = flowers.collect::<Result<_, _>>()?;
    // The first frame waits only for what is loaded.
    library.group("garden").unload();

    let (mut round, mut is_loading) = (0, true);
    App::new("Loading: resize me", SIZE).background(Color::hex(0x151233)).run(library, move |frame| {
        if round == 0 || frame.input().key_pressed(Key::Space) {
            (round, is_loading) = (round + 1, true);
            for (number, flower) in flowers.iter().enumerate() {
                let colors = ColorMap::new().swap(INK, hue(number as f32 / 21.0 + round as f32 * 0.3));
                frame.library_mut().set_colors(*flower, colors).expect("no flower is ever removed");
            }
            frame.library_mut().group("garden").load();
        }
        if frame.input().key_pressed(Key::KeyL) {
            frame.renderer().device().destroy();
        }

        is_loading &= frame.bake_progress().is_some();
        for (number, flower) in flowers.iter().enumerate().filter(|_| !is_loading) {
            let place = vec2((number % COLUMNS) as f32, (number / COLUMNS) as f32) * CELL + vec2(43.0, 50.0);
            frame.draw(Sprite::new(*flower).at(place));
        }
        if let Some(progress) = frame.bake_progress() {
            let bar = Sprite::new(bar).at([240.0, if is_loading { 270.0 } else { 515.0 }]);
            frame.draw(bar.tinted(Color::WHITE.with_alpha(0.2)));
            frame.draw(bar.stretched([progress, 1.0]).tinted(Color::hex(0x8fd8ff)));
        }
    })
}
