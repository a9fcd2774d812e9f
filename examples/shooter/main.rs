//! A bullet-hell shooter, with up to 20,000 glowing bullets.

mod alarm;
mod battle;
mod bullets;
#[path = "../shared/mod.rs"]
mod shared;
mod shield;
mod shock_waves;
mod sparks;

use spritekiln::prelude::*;

use self::battle::Battle;
use self::shared::menu::Menu;

const SIZE: Vec2 = vec2(720.0, 840.0);
const STEP: f32 = 1.0 / 60.0;
const HELP: &str =
    "Fly with the arrow keys, or drag. Shift slows you.\nOnly the middle of your ship can be hit. P pauses.";

struct Art {
    ship: SpriteId,
    bolt: SpriteId,
    spark: SpriteId,
    enemies: [SpriteId; 3],
    blast: Clip,
}

fn main() -> spritekiln::Result<()> {
    spritekiln::app::report_errors(|| {
        let (app, library, update) = game()?;
        app.run(library, update)
    })
}

pub(crate) fn game() -> spritekiln::Result<(App, Library, impl FnMut(&mut Frame))> {
    let pack = pack::parse(spritekiln_example_art::SHOOTER)?;
    let mut library = Library::new();
    library.add(pack.art())?;
    library.group("large").set_scale(1.4);
    let [ship, bolt, heart, planet, scout, saucer, drone] =
        library.sprites_named(["ship", "bolt", "heart", "planet", "scout", "saucer", "drone"])?;
    [scout, saucer, drone].into_iter().try_for_each(|enemy| library.set_drawn_scale(enemy, 1.2))?;

    let glow =
        Gradient::radial(Vec2::ZERO, 3.5).stop(0.2, Color::WHITE).stop(1.0, Color::WHITE.with_alpha(0.0));
    let spark =
        library.insert("spark", Drawing::new(Group::new().fill(Path::circle(Vec2::ZERO, 3.5), glow))?)?;
    let art =
        Art { ship, bolt, spark, enemies: [scout, saucer, drone], blast: library.clip("blast")?.once() };

    let mut random = fastrand::Rng::with_seed(1);
    let dots = (0..40).fold(Group::new(), |sky, _| {
        sky.fill(
            Path::circle(vec2(random.f32(), random.f32()) * 350.0 + 5.0, 0.4 + random.f32()),
            Color::hex(0x7686c9),
        )
    });
    let sky =
        library.insert("sky", Asset::new(Drawing::new(dots)?).with_frame(Rect::new([0.0; 2], [360.0; 2])))?;
    let mut stars =
        [14.0, 37.0].map(|speed| Backdrop::new(&library, sky).at([speed * 9.0; 2]).moving([0.0, speed]));

    let mut menu = Menu::new("Comet Storm", HELP, SIZE, &pack)?;
    // This battle only stands behind the title, so its seed does not matter.
    let mut battle = Battle::new(&library, &art, 0);
    let style = TextStyle::new(&menu.font, 30.0).outline(3.0, Color::hex(0x0b0b24));
    Ok((App::new("Comet Storm", SIZE).fixed_step(STEP), library, move |frame: &mut Frame| {
        if let Some(seed) = menu.update(frame) {
            battle = Battle::new(frame.library(), &art, seed);
        }
        while menu.is_playing() && frame.step() {
            let is_slow = frame.input().modifiers().shift;
            battle.step(&art, &menu.take_controls(), is_slow, STEP);
            stars.iter_mut().for_each(|stars| stars.update(STEP));
            if battle.lives == 0 {
                menu.end("Game over");
            }
        }

        let (screen, share) = (frame.screen(), frame.between_steps());
        let ship = battle.world.position_between(battle.ship, share).unwrap_or_default();
        menu.draw_behind(frame, |frame| {
            frame.draw(Sprite::rect(screen.visible_area()).tinted(Color::hex(0x0b0b24)).layer(-2));
            stars.iter().for_each(|stars| frame.draw_backdrop(&stars.layer(-2)));
            frame.draw(Sprite::new(planet).at([540.0, 560.0]).tinted(Color::hex(0x595985)).layer(-2));
            frame.draw_world(&mut battle.world);
            battle.bullets.draw(frame.list(), spark, (share - 1.0) * STEP);
            battle.sparks.draw(frame.list());
            battle.shock_waves.draw(frame.list());
            shield::draw(frame.list(), ship, battle.shield_charge());
            battle.alarm.draw(frame.list(), screen.visible_area());
        });
        frame.draw(Sprite::new(&style.layout(&battle.score.to_string())).at([18.0, 10.0]).layer(9));
        for life in 0..battle.lives {
            frame.draw(Sprite::new(heart).at([32.0 + life as f32 * 32.0, 70.0]).scaled(0.6).layer(9));
        }
        menu.draw(frame, battle.score);
    }))
}
