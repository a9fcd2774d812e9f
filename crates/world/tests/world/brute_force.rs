//! Seeded worlds, where the index must agree with a look at every actor.

use std::collections::HashSet;

use super::*;

struct Trial {
    library: Library,
    arts: [SpriteId; 4],
    world: World,
    /// Oldest first.
    ids: Vec<ActorId>,
    random: fastrand::Rng,
}

fn shape(random: &mut fastrand::Rng, center: Vec2, reach: f32) -> HitShape {
    match random.u8(..3) {
        0 => HitShape::Rect(Rect::centered(center, point(random, reach).abs())),
        1 => HitShape::Circle { center, radius: random.f32() * reach },
        _ => HitShape::Polygon((0..5).map(|_| center + point(random, reach)).collect()),
    }
}

impl Trial {
    fn new(seed: u64) -> Self {
        let (library, arts) = library_of([[0.5, 0.5], [16.0, 16.0], [9.0, 70.0], [700.0, 300.0]]);
        Self {
            world: World::new(&library),
            library,
            arts,
            ids: Vec::new(),
            random: fastrand::Rng::with_seed(seed),
        }
    }

    fn actor(&mut self) -> Actor {
        let random = &mut self.random;
        let art = self.arts[random.choice([0, 1, 1, 1, 1, 2, 2, 2, 2, 3]).unwrap()];
        let mut actor =
            Actor::new(art).at(point(random, 400.0)).layer(random.i32(-1..2)).flagged(random.u32(..4));
        if random.bool() {
            (actor.velocity, actor.spin, actor.scale) =
                (point(random, 90.0), random.f32(), point(random, 1.5));
        }
        actor.is_visible = random.u8(..10) > 0;
        actor.colliding(match random.u8(..5) {
            0 => Collider::None,
            1 | 2 => Collider::Art,
            _ => shape(random, Vec2::ZERO, 30.0).into(),
        })
    }

    fn churn(&mut self) {
        for _ in 0..60 {
            let (actor, [one, other]) =
                (self.actor(), [(); 2].map(|()| self.random.choice(&self.ids).copied()));
            match (self.random.u8(..10), one) {
                (0, Some(id)) => _ = self.world.despawn(id),
                (1, Some(id)) => _ = self.world.set_parent(id, other),
                (2 | 3, Some(id)) => _ = self.world.edit(id, |old| *old = actor),
                _ => self.ids.push(self.world.spawn(actor)),
            }
        }
        self.world.update(self.random.f32());
        self.ids.retain(|id| self.world.get(*id).is_some());
    }

    /// An actor, then its ancestors.
    fn line(&self, id: ActorId) -> impl Iterator<Item = ActorId> {
        std::iter::successors(Some(id), |id| self.world.parent(*id))
    }

    fn pose(&self, id: ActorId) -> Affine2 {
        let actor = &self.world[id];
        let own = Affine2::from_scale_angle_translation(actor.scale, actor.rotation, actor.position);
        self.world.parent(id).map_or(own, |parent| self.pose(parent) * own)
    }

    fn shows(&self, id: ActorId) -> bool {
        self.line(id).all(|id| self.world[id].is_visible)
    }

    fn bounds(&self, id: ActorId) -> Rect {
        self.library[self.world[id].sprite.unwrap()].bounds()
    }

    fn collider(&self, id: ActorId) -> Option<HitShape> {
        match &self.world[id].collider {
            Collider::None => None,
            Collider::Shape(shape) => Some(shape.transformed(self.pose(id))),
            _ => Some(HitShape::Rect(self.bounds(id)).transformed(self.pose(id))),
        }
    }

    fn bottom_up(&self) -> Vec<ActorId> {
        let mut ids = self.ids.clone();
        let age = |id: ActorId| self.ids.iter().position(|other| *other == id);
        ids.sort_by_cached_key(|id| {
            (self.line(*id).map(|id| self.world[id].layer).sum::<i32>(), age(self.line(*id).last().unwrap()))
        });
        ids
    }
}

fn trials(mut check: impl FnMut(&mut Trial) -> usize) {
    let mut found = 0;
    for mut trial in (0..12).map(Trial::new) {
        for _ in 0..8 {
            trial.churn();
            found += check(&mut trial);
        }
    }
    assert!(found > 500, "only {found} were found, which shows too little");
}

#[test]
fn culling_keeps_exactly_what_is_in_view_in_order() {
    trials(|trial| {
        let random = &mut trial.random;
        let camera = looking_at(point(random, 500.0)).zoomed(0.1 + random.f32() * 2.0).rotated(random.f32());
        let view = camera.visible_area().expanded([2.0 / camera.pixels_per_unit(); 2]);
        let seen = trial
            .bottom_up()
            .into_iter()
            .filter(|id| trial.shows(*id) && trial.bounds(*id).transformed(trial.pose(*id)).overlaps(view));
        let expected =
            Vec::from_iter(seen.map(|id| (trial.world[id].sprite.unwrap(), trial.pose(id).translation)));
        assert_eq!(drawn(|list| trial.world.draw(list, &camera)), expected);
        expected.len()
    });
}

#[test]
fn picking_finds_every_hit_topmost_first() {
    trials(|trial| {
        let spot = point(&mut trial.random, 400.0);
        let area = shape(&mut trial.random, spot, 300.0);
        let topmost_first = |is_hit: &dyn Fn(ActorId, HitShape) -> bool| {
            Vec::from_iter(
                trial
                    .bottom_up()
                    .into_iter()
                    .rev()
                    .filter(|id| trial.collider(*id).is_some_and(|shape| is_hit(*id, shape))),
            )
        };
        assert_eq!(trial.world.at(spot), topmost_first(&|id, shape| trial.shows(id) && shape.contains(spot)));
        let expected = topmost_first(&|_, shape| shape.overlaps(&area));
        assert_eq!(trial.world.in_area(area), expected);
        expected.len()
    });
}

#[test]
fn overlaps_are_every_pair_that_touches_once() {
    trials(|trial| {
        let [first, second] = [(); 2].map(|()| trial.random.u32(..4));
        let has = |mask: u32, id: ActorId| mask == 0 || trial.world[id].flags & mask != 0;
        let pairs = trial.world.overlaps(first, second);
        assert!(pairs.iter().all(|(one, other)| has(first, *one) && has(second, *other)));
        let (found, mut count) = (HashSet::<_>::from_iter(pairs.iter().copied()), 0);
        let shapes = Vec::from_iter(trial.ids.iter().filter_map(|id| Some((*id, trial.collider(*id)?))));
        for (position, (one, shape)) in shapes.iter().enumerate() {
            for (other, _) in shapes[..position].iter().filter(|(_, other)| shape.overlaps(other)) {
                if has(first, *one) && has(second, *other) || has(first, *other) && has(second, *one) {
                    assert!(found.contains(&(*one, *other)) || found.contains(&(*other, *one)));
                    count += 1;
                }
            }
        }
        assert_eq!(pairs.len(), count);
        count
    });
}

/// The tests above lean on `overlaps`, so it is held to points that are tried one by one.
#[test]
fn two_shapes_overlap_where_they_share_a_point() {
    let (mut random, mut counts) = (fastrand::Rng::with_seed(4), [0; 2]);
    for _ in 0..400 {
        let [one, other] = [(); 2].map(|()| {
            let center = point(&mut random, 12.0);
            shape(&mut random, center, 20.0)
        });
        let common = one.bounds().intersection(other.bounds());
        let share_a_point = |steps: u32| {
            let mut spots = (0..steps * steps).map(|n| {
                common.min
                    + common.size() * (vec2((n % steps) as f32, (n / steps) as f32) + 0.5) / steps as f32
            });
            spots.any(|spot| one.contains(spot) && other.contains(spot))
        };
        let overlaps = one.overlaps(&other);
        assert_eq!(overlaps, share_a_point(40) || overlaps && share_a_point(1500), "{one:?} and {other:?}");
        assert_eq!(overlaps, other.overlaps(&one));
        counts[usize::from(overlaps)] += 1;
    }
    assert!(counts.iter().all(|count| *count > 80), "{counts:?}");
}
