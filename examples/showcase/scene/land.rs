//! The ground, the roads, the buildings and the plants.

use spritekiln::Result;
use spritekiln::prelude::*;

use super::super::battle::Battle;
use super::super::island::{AREA, Island, ROAD_WIDTH};
use super::super::route::Route;
use super::AIR_LAYER;

pub const SEA: Color = Color::hex(0x2a74a8);
/// One plant at most grows in each square of this side.
const TREE_SPACING: f32 = 46.0;
const FLOWER_SPACING: f32 = 20.0;
const WHEAT_SPACING: f32 = 7.5;
const PEBBLES_PER_ROAD: usize = 260;

pub struct Land {
    pub ground: SpriteId,
    pub roads: SpriteId,
    /// Buildings, trees and boulders, each with its place.
    pub things: Vec<(SpriteId, Vec2)>,
    /// The place of the flame in the keep.
    pub lantern: Vec2,
    /// They never move, so they stay on the GPU.
    flowers: RetainedLayer,
    sails: Sprite,
    plot: SpriteId,
    tower: SpriteId,
}

impl Land {
    pub fn new(library: &mut Library, island: &Island) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(7);
        let roads = library.insert("roads", draw_roads(&island.routes, &mut random)?)?;
        let [ground, keep, mill, sails, cottage, rift, plot, tower] =
            library.sprites_named(["island", "keep", "mill", "sails", "cottage", "rift", "plot", "tower"])?;
        let mut things = vec![(keep, island.keep + Vec2::Y * 30.0), (mill, island.mill)];
        let lantern = things[0].1 + library[keep].point("point_lantern")?;
        things.extend(island.cottages.iter().map(|place| (cottage, *place)));
        things.extend(island.rifts().map(|place| (rift, place - Vec2::Y * 8.0)));

        let is_meadow = |place: Vec2, clearance: f32| {
            library[ground].hit_shapes().all(|(name, shape)| shape.contains(place) == (name == "hitbox_land"))
                && !island.routes.iter().any(|route| route.is_near(place, ROAD_WIDTH / 2.0 + clearance))
        };
        let [oak, cherry, pine, boulder] = library.sprites_named(["oak", "cherry", "pine", "boulder"])?;
        let built = Vec::from_iter(things.iter().map(|(_, place)| *place).chain(island.plots.clone()));
        for place in scattered(AREA, TREE_SPACING, &mut random) {
            // A tree hides what is behind it, so its crown must keep clear too.
            let crown = place - Vec2::Y * 40.0;
            let is_clear = is_meadow(place, 26.0) && is_meadow(crown, 20.0);
            let is_near_building = built.iter().any(|building| building.distance(crown) < 115.0);
            if is_clear && !is_near_building && random.f32() < woodiness(place) {
                let kinds = if place.x < 1000.0 { [pine, pine, pine, oak] } else { [oak, oak, oak, cherry] };
                things.push((if random.f32() < 0.08 { boulder } else { kinds[random.usize(..4)] }, place));
            }
        }
        let [tuft, daisy, poppy] = library.sprites_named(["tuft", "daisy", "poppy"])?;
        let places =
            scattered(AREA, FLOWER_SPACING, &mut random).into_iter().filter(|place| is_meadow(*place, 10.0));
        let kinds = [tuft, tuft, tuft, tuft, daisy, poppy];
        let mut flowers: RetainedLayer =
            places.map(|place| Sprite::new(kinds[random.usize(..kinds.len())]).at(place)).collect();
        let wheat = library.sprite("wheat")?;
        for (_, field) in library[ground].hit_shapes().filter(|(name, _)| *name == "hitbox_field") {
            let soil = field.bounds().expanded([-16.0; 2]).translated([2.0, 5.0]);
            flowers.extend(
                scattered(soil, WHEAT_SPACING, &mut random)
                    .into_iter()
                    .map(|place| Sprite::new(wheat).at(place)),
            );
        }

        let sails = Sprite::new(sails).at(island.mill + library[mill].point("point_axle")?).layer(AIR_LAYER);
        Ok(Self { ground, roads, things, lantern, flowers, sails, plot, tower })
    }

    pub fn draw_ground(&self, frame: &mut Frame, camera: &Camera) {
        frame.draw(Sprite::rect(camera.visible_area()).tinted(SEA));
        frame.draw(self.ground);
        frame.draw(self.roads);
        frame.draw(&self.flowers);
    }

    pub fn push_standing_things(&self, list: &mut DrawList, battle: &Battle, island: &Island) {
        list.extend(self.things.iter().map(|(art, place)| Sprite::new(*art).at(*place)));
        for (post, place) in battle.posts.iter().zip(&island.plots) {
            list.push(Sprite::new(if post.is_some() { self.tower } else { self.plot }).at(*place));
        }
    }

    pub fn draw_sails(&self, frame: &mut Frame, seconds: f32) {
        frame.draw(self.sails.rotated(0.6 * seconds));
    }
}

/// The roads are made from the routes, so the gloams cannot leave them.
fn draw_roads(routes: &[Route], random: &mut fastrand::Rng) -> Result<Drawing> {
    let mut group = Group::new();
    for (width, color) in [(14.0, 0x5c9c52), (6.0, 0xc49a62), (-6.0, 0xe8c88c), (-44.0, 0xf0d6a0)] {
        for route in routes {
            let pen = Stroke::new(ROAD_WIDTH + width).cap(Cap::Round).join(Join::Round);
            group = group.stroke(Path::polyline(route.points().iter().copied()), pen, Color::hex(color));
        }
    }
    for route in routes {
        for _ in 0..PEBBLES_PER_ROAD {
            let place =
                route.place(random.f32() * route.length(), (random.f32() - 0.5) * (ROAD_WIDTH - 12.0));
            let radii = vec2(1.0, 0.6) * (1.0 + 2.5 * random.f32());
            group = group.fill(Path::ellipse(place, radii), Color::hex(0xcfaa72));
        }
    }
    Drawing::new(group)
}

/// A random place in each square of a grid, row by row.
fn scattered(area: Rect, spacing: f32, random: &mut fastrand::Rng) -> Vec<Vec2> {
    let counts = (area.size() / spacing).as_uvec2();
    let squares =
        (0..counts.y).flat_map(|row| (0..counts.x).map(move |column| vec2(column as f32, row as f32)));
    squares.map(|square| area.min + (square + 0.8 * vec2(random.f32(), random.f32())) * spacing).collect()
}

/// The chance of a tree. It rises and falls in waves, which makes woods and clearings.
fn woodiness(place: Vec2) -> f32 {
    let waves = (place.x / 130.0).sin() * (place.y / 110.0 + 1.0).cos();
    let towards_coast = ((place - AREA.center()) / AREA.size() * 2.0).length();
    (0.6 * waves + 0.9 * towards_coast - 0.25).max(0.06)
}
