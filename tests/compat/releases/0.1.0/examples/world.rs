//! 200,000 things in space, seen by two ships on a split screen, with a minimap and a HUD.
//!
//! A and D steer the left ship, and the arrow keys the right one. A click removes what is under it.

use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(1000.0, 560.0);
const SIDE: f32 = 50_000.0;
const SHIP: u32 = 1;
const LOOT: u32 = 2;

struct Player {
    ship: ActorId,
    keys: [Key; 2],
    rig: CameraRig,
    score: u32,
}

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    library.add(svg::parse(include_bytes!("../assets/space.svg"))?)?;
    let mut random = fastrand::Rng::with_seed(3);
    let dots = (0..70).fold(Group::new(), |sky, _| {
        sky.fill(
            Path::circle(vec2(random.f32(), random.f32()) * 390.0 + 5.0, 0.5 + random.f32()),
            Color::hex(0x9fb4ff),
        )
    });
    let sky =
        library.insert("sky", Asset::new(Drawing::new(dots)?).with_frame(Rect::new([0.0; 2], [400.0; 2])))?;
    let stars = [0.2, 0.45]
        .map(|depth| Backdrop::new(&library, sky).at([depth * 500.0; 2]).with_parallax([depth; 2]));

    let mut world = World::new(&library);
    for (name, count, flags) in [("asteroid", 60_000, 0), ("coin", 100_000, LOOT), ("gem", 40_000, LOOT)] {
        let art = library.sprite(name)?;
        for _ in 0..count {
            let position = (vec2(random.f32(), random.f32()) - 0.5) * SIDE;
            world.spawn(
                Actor::new(art)
                    .at(position)
                    .rotated(random.f32() - 0.5)
                    .scaled(0.35 + 0.2 * random.f32())
                    .flagged(flags),
            );
        }
    }
    let mut players = Vec::new();
    for (name, x, keys) in
        [("ship", -260.0, [Key::KeyA, Key::KeyD]), ("scout", 260.0, [Key::ArrowLeft, Key::ArrowRight])]
    {
        let ship = world.spawn(
            Actor::new(library.sprite(name)?)
                .at([x, 0.0])
                .rotated(x / 700.0)
                .scaled(0.7)
                .layer(1)
                .colliding(Collider::Bounds)
                .flagged(SHIP),
        );
        let escort =
            world.spawn(Actor::new(library.sprite("drone")?).at([85.0, 40.0]).scaled(0.5).spinning(2.0));
        world.set_parent(escort, ship)?;
        players.push(Player { ship, keys, rig: CameraRig::new([x, 0.0]).smoothed(0.3), score: 0 });
    }

    let style = TextStyle::new(&Font::default(), 22.0);
    App::new("World: A, D and the arrows", SIZE).background(Color::hex(0x0e1030)).run(library, move |frame| {
        while frame.step() {
            world.update(frame.delta());
            for player in &mut players {
                let [left, right] = player.keys.map(|key| f32::from(frame.input().key_down(key)));
                world.edit(player.ship, |ship| {
                    (ship.spin, ship.velocity) =
                        ((right - left) * 3.0, Vec2::from_angle(ship.rotation).rotate(vec2(0.0, -220.0)));
                });
            }
            for (ship, loot) in world.overlaps(SHIP, LOOT) {
                world.despawn(loot);
                players.iter_mut().for_each(|player| player.score += u32::from(player.ship == ship));
            }
        }

        let (screen, share) = (frame.screen(), frame.between_steps());
        for (player, left) in players.iter_mut().zip([0.0, SIZE.x / 2.0]) {
            let half = screen.inset(Rect::new([left, 0.0], [SIZE.x / 2.0, SIZE.y]));
            let target = world.position_between(player.ship, share).unwrap_or_default();
            let camera = player.rig.follow(target, frame.delta(), &half);
            let click =
                frame.input().pointer_in(&camera).filter(|_| frame.input().button_pressed(Button::Left));
            if let Some(hit) =
                click.and_then(|spot| world.at(spot).into_iter().find(|id| world[*id].flags != SHIP))
            {
                world.despawn(hit);
            }
            frame.set_camera(camera);
            stars.iter().for_each(|stars| frame.draw_backdrop(stars));
            frame.draw_world(&mut world);
        }

        let (corner, middle) = (
            Rect::new([400.0, 420.0], [200.0, 130.0]),
            players[0].rig.position.midpoint(players[1].rig.position),
        );
        frame.set_camera(screen);
        frame.draw(Sprite::rect(Rect::centered(SIZE / 2.0, [4.0, SIZE.y])).tinted(Color::hex(0x5a64b0)));
        frame.draw(Sprite::rect(corner.expanded([3.0; 2])).tinted(Color::hex(0x5a64b0)));
        frame.draw(Sprite::rect(corner).tinted(Color::BLACK));
        for (player, left) in players.iter().zip([16.0, SIZE.x / 2.0 + 16.0]) {
            frame.draw(Sprite::new(&style.layout(&format!("Loot: {}", player.score))).at([left, 12.0]));
        }
        frame.set_camera(screen.inset(corner).zoomed(0.15).looking_at(middle));
        frame.draw_world(&mut world);
    })
}
