//! The rules.

use spritekiln::prelude::*;

use super::Art;
use super::steering::Steering;

const FOX: u32 = 1;
const THING: u32 = 2;
const BODY: Rect = Rect { min: vec2(-14.0, -62.0), max: vec2(14.0, 0.0) };
const GRAVITY: f32 = 2100.0;
const RUN_SPEED: f32 = 290.0;
const JUMP_SPEED: f32 = 820.0;
/// A jump still works this long after the ground has gone.
const LEDGE_GRACE: f32 = 0.1;
/// How long nothing harms the fox after it has lost a life.
const GRACE_SECONDS: f32 = 1.5;

#[derive(Clone, Copy)]
pub enum Gait {
    Standing,
    Running { seconds: f32 },
    Leaping,
}

pub struct Trail {
    pub world: World,
    /// The actor has no art, since `Fox` draws it.
    pub fox: ActorId,
    pub gait: Gait,
    pub score: u32,
    pub lives: u32,
    pub is_won: bool,
    /// Seconds in which nothing harms the fox.
    pub grace: f32,
    /// Whether the fox is back from a fall, and ignores the steering that led there.
    is_waiting: bool,
    ground: usize,
    beetles: Vec<ActorId>,
    fall: f32,
    since_ground: f32,
    safe_spot: Vec2,
}

impl Trail {
    pub fn new(library: &Library, art: &Art, map: &TileMap, ground: usize) -> Self {
        let places = |class: &'static str| {
            map.objects().filter(move |object| object.class == class).map(|object| object.position)
        };
        let (mut world, start) = (World::new(library), places("start").next().unwrap_or_default());
        for (class, sprite) in [("coin", art.coin), ("flag", art.flag)] {
            places(class)
                .for_each(|position| _ = world.spawn(Actor::new(sprite).at(position).flagged(THING)));
        }
        let beetle =
            |position: Vec2| Actor::animated(&art.crawl).at(position).moving([-55.0, 0.0]).flagged(THING);
        let beetles = places("beetle").map(|position| world.spawn(beetle(position))).collect();
        let fox = world.spawn(Actor::default().at(start).colliding(HitShape::from(BODY)).flagged(FOX));
        Self {
            world,
            fox,
            gait: Gait::Standing,
            score: 0,
            lives: 3,
            is_won: false,
            is_waiting: false,
            ground,
            beetles,
            fall: 0.0,
            since_ground: 0.0,
            grace: 0.0,
            safe_spot: start,
        }
    }

    pub fn step(&mut self, art: &Art, map: &TileMap, steering: Steering, seconds: f32) {
        self.world.update(seconds);
        self.grace -= seconds;
        // A player who lets go has seen the fall, and need not wait for the grace to end.
        if steering == Steering::IDLE || self.grace <= 0.0 {
            self.is_waiting = false;
        }
        self.run(map, if self.is_waiting { Steering::IDLE } else { steering }, seconds);
        let is_solid = |point: Vec2| map.blocks(self.ground, Rect::centered(point, Vec2::ONE));
        for &beetle in &self.beetles {
            self.world.edit(beetle, |beetle| {
                let ahead = beetle.position + Vec2::X * 26.0 * beetle.velocity.x.signum();
                if is_solid(ahead - Vec2::Y * 8.0) || !is_solid(ahead + Vec2::Y * 8.0) {
                    (beetle.velocity.x, beetle.scale.x) = (-beetle.velocity.x, -beetle.scale.x);
                }
            });
        }
        for (_, thing) in self.world.overlaps(FOX, THING) {
            self.meet(art, thing);
        }
        if self.world[self.fox].position.y > map.bounds.max.y + 80.0 {
            self.lose_life();
            self.return_to_safe_spot();
        }
    }

    fn lose_life(&mut self) {
        self.lives = self.lives.saturating_sub(1);
        self.grace = GRACE_SECONDS;
    }

    fn return_to_safe_spot(&mut self) {
        self.fall = 0.0;
        self.is_waiting = true;
        self.world.edit(self.fox, |fox| fox.position = self.safe_spot);
        self.world.skip_between(self.fox);
    }

    fn run(&mut self, map: &TileMap, steering: Steering, seconds: f32) {
        if steering.jumps && self.since_ground < LEDGE_GRACE {
            (self.fall, self.since_ground) = (-JUMP_SPEED, LEDGE_GRACE);
        }
        // Letting go ends a jump early.
        self.fall += GRAVITY * seconds * if self.fall < 0.0 && !steering.jumps { 2.0 } else { 1.0 };
        let (mut feet, wanted) =
            (self.world[self.fox].position, vec2(steering.heading * RUN_SPEED, self.fall) * seconds);
        let moved = map.slide(self.ground, BODY.translated(feet), wanted);
        feet = (feet + moved).with_x((feet.x + moved.x).clamp(20.0, map.bounds.max.x - 20.0));
        self.since_ground = if moved.y < wanted.y { 0.0 } else { self.since_ground + seconds };
        self.fall = if moved.y == wanted.y { self.fall } else { 0.0 };
        let has_floor =
            |side: f32| map.blocks(self.ground, Rect::centered(feet + vec2(side, 4.0), Vec2::ONE));
        if self.since_ground == 0.0 && has_floor(-60.0) && has_floor(60.0) {
            self.safe_spot = feet;
        }

        let is_in_air = self.since_ground >= LEDGE_GRACE;
        self.gait = match self.gait {
            _ if is_in_air => Gait::Leaping,
            _ if steering.heading == 0.0 => Gait::Standing,
            Gait::Running { seconds: so_far } => Gait::Running { seconds: so_far + seconds },
            _ => Gait::Running { seconds: 0.0 },
        };
        self.world.edit(self.fox, |fox| {
            fox.position = feet;
            fox.scale.x = if steering.heading == 0.0 { fox.scale.x } else { steering.heading.signum() };
        });
    }

    fn meet(&mut self, art: &Art, thing: ActorId) {
        let lands_on_it =
            self.fall > 0.0 && self.world[self.fox].position.y < self.world[thing].position.y - 10.0;
        match self.world[thing].sprite {
            Some(sprite) if sprite == art.flag => {
                (self.is_won, self.score) = (true, self.score + 500 * self.lives)
            }
            Some(_) => {
                self.world.despawn(thing);
                self.score += 100;
            }
            None if lands_on_it => {
                // It tumbles out of the level, and nothing meets it again.
                self.beetles.retain(|beetle| *beetle != thing);
                self.world.edit(thing, |beetle| {
                    (beetle.flags, beetle.velocity, beetle.spin) = (0, vec2(60.0, 330.0), 9.0)
                });
                (self.fall, self.score) = (-JUMP_SPEED * 0.8, self.score + 200);
            }
            None if self.grace <= 0.0 => self.lose_life(),
            None => {}
        }
    }
}
