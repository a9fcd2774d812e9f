//! Random zooms, edits, views and budgets, with the invariants that must hold in every frame.

use std::time::Duration;

use fastrand::Rng;
use spritekiln::image::Rgba;

use super::host::Host;
use super::*;
use crate::compare::*;
use crate::gpu::{Gpu, gpus};

/// The surface is cut into four panes, each with a view that shows one art and so one colour.
const SIDE: u32 = 128;
const PANE: u32 = SIDE / 2;
const SPRITES: usize = 24;
const FRAMES_PER_CHECK: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Sprite,
    Retained,
    Particle,
    Panel,
    Tiles,
    Text,
}

#[derive(Clone, Copy, Debug)]
struct Pane {
    kind: Kind,
    art: usize,
    zoom: f32,
    zoom_per_frame: f32,
    turn: f32,
    size: f32,
    /// What is in the middle of the pane, as a share of the art's radius.
    center: Vec2,
}

struct Scene {
    random: Rng,
    library: Library,
    /// Each sprite with its radius and its colour.
    arts: Vec<(SpriteId, f32, Color)>,
    made: u32,
    panes: Vec<Pane>,
    maps: Vec<Option<(SpriteId, TileMap)>>,
    /// For each pane, a layer that is edited to show its art.
    layers: Vec<(RetainedLayer, RetainedId)>,
    options: BakeOptions,
    budget: u64,
    text: Text,
}

impl Scene {
    fn new(seed: u64) -> Self {
        let mut scene = Self {
            random: Rng::with_seed(seed),
            library: Library::new(),
            arts: Vec::new(),
            made: 0,
            panes: Vec::new(),
            maps: vec![None; 4],
            layers: Vec::from_iter((0..4).map(|_| {
                let mut layer = RetainedLayer::new();
                let id = layer.push(Sprite::rect(Rect::default()));
                (layer, id)
            })),
            options: BakeOptions::default(),
            budget: 0,
            text: TextStyle::new(&Font::default(), 10.0).anchor([0.5, 0.5]).layout("█"),
        };
        for _ in 0..SPRITES {
            let art = scene.insert();
            scene.arts.push(art);
        }
        scene.change_budget();
        scene.panes = Vec::from_iter((0..4).map(|_| scene.pane()));
        scene
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low * (high / low).powf(self.random.f32())
    }

    /// Art of one colour, which no other has had for a long while.
    fn asset(&mut self) -> (Asset, f32, Color) {
        self.made += 1;
        let [red, green, blue] = [1, 6, 36].map(|step| (self.made / step % 6) as u8 * 51);
        let color = Color::rgb(red, green, blue);
        if self.random.u8(..6) == 0 {
            let side = self.random.u32(4..40) * 2;
            let image = RgbaImage::from_pixel(side, side, Rgba(color.to_array()));
            let art = sheet::Options::new().anchor([0.5, 0.5]).parse(png(&image)).unwrap();
            return (art.sprites().next().unwrap().1.clone(), side as f32 / 2.0, color);
        }
        let radius = self.between(4.0, 300.0);
        (Drawing::new(disc(radius, color)).unwrap().into(), radius, color)
    }

    fn insert(&mut self) -> (SpriteId, f32, Color) {
        let (asset, radius, color) = self.asset();
        let group = ["", "pinned"][usize::from(self.random.u8(..8) == 0)];
        (self.library.insert_into(group, self.made.to_string(), asset).unwrap(), radius, color)
    }

    fn pane(&mut self) -> Pane {
        let random = &mut self.random;
        Pane {
            kind: [Kind::Sprite, Kind::Retained, Kind::Particle, Kind::Panel, Kind::Tiles, Kind::Text]
                [random.usize(..6)],
            art: random.usize(..SPRITES),
            zoom_per_frame: [1.0, 1.0, 1.07, 0.93][random.usize(..4)],
            turn: [0.0, random.f32() * 6.0][random.usize(..2)],
            center: Vec2::from_angle(random.f32() * 7.0) * [0.0, 0.5, 1.0][random.usize(..3)],
            size: self.between(0.5, 3.0),
            zoom: self.between(1.0, 100.0),
        }
    }

    fn change_budget(&mut self) {
        self.budget = self.between(5e4, 6e6) as u64;
        let page_side = [128, 2048, 2048][self.random.usize(..3)];
        let mip_levels = [0, 0, 0, 2][self.random.usize(..4)];
        self.options = budget(self.budget).page_size(page_side).mip_levels(mip_levels);
    }

    fn step(&mut self) {
        let art = self.random.usize(..SPRITES);
        match self.random.u32(..400) {
            0 => self.change_budget(),
            1 => _ = self.library.group("pinned").set_pinned(self.random.bool()),
            2..20 => {
                self.library.remove(self.arts[art].0);
                self.arts[art] = self.insert();
            }
            20..40 => {
                let (asset, radius, color) = self.asset();
                self.library.replace(self.arts[art].0, asset).unwrap();
                self.arts[art] = (self.arts[art].0, radius, color);
                self.maps.fill(None);
            }
            40..46 => self.panes = Vec::from_iter((0..self.random.usize(1..=4)).map(|_| self.pane())),
            46..100 => {
                let (place, pane) = (self.random.usize(..self.panes.len()), self.pane());
                self.panes[place] = pane;
            }
            _ => {}
        }
        for pane in &mut self.panes {
            pane.zoom = (pane.zoom * pane.zoom_per_frame).clamp(1.0, 1000.0);
        }
    }

    fn views(&mut self) -> Vec<(DrawList, Camera)> {
        Vec::from_iter((0..self.panes.len()).map(|place| self.view(place)))
    }

    fn view(&mut self, place: usize) -> (DrawList, Camera) {
        let Pane { kind, art, zoom, turn, size, center, .. } = self.panes[place];
        let (id, radius, color) = self.arts[art];
        let corner = vec2((place % 2) as f32, (place / 2) as f32) * PANE as f32;
        let camera = Camera::with_scale(1.0, [SIDE; 2]).inset(Rect::new(corner, [PANE as f32; 2]));
        let camera = camera.zoomed(zoom).rotated(turn);
        let mut list = DrawList::new();
        let mut camera = camera.looking_at(center * radius * size);
        match kind {
            Kind::Sprite => list.push(Sprite::new(id).scaled(size)),
            Kind::Retained => {
                let (layer, sprite) = &mut self.layers[place];
                layer.set(*sprite, Sprite::new(id).scaled(size * 2.0));
                list.push(Sprite::new(&*layer).scaled(0.5));
            }
            Kind::Particle => {
                let mut emitter = Emitter::new(id).size(size..=size);
                emitter.burst(1);
                list.push(&emitter);
            }
            Kind::Panel => list.push(Sprite::panel(id, Rect::centered([0.0; 2], [2.0 * radius * size; 2]))),
            Kind::Text => {
                camera = camera.looking_at(center);
                list.push(Sprite::new(&self.text).scaled(size * 2.0).tinted(color));
            }
            Kind::Tiles => {
                camera = camera.looking_at(radius + center * radius);
                self.maps[place].take_if(|(shown, _)| *shown != id);
                let (_, map) = self.maps[place].get_or_insert_with(|| {
                    let mut map = TileMap::new(Layout::orthogonal(self.library[id].size()));
                    let (layer, tile) =
                        (map.add_layer(MapLayer::new("")), map.add_tile(Tile::new(&self.library, id)));
                    map.fill(layer, [-1, -1], [3, 3], |_| tile.into());
                    (id, map)
                });
                map.draw(&mut list, &camera);
            }
        }
        // These are out of sight, so they must take no room and show nothing.
        list.extend(self.arts.iter().take(3).map(|(other, ..)| Sprite::new(*other).at([-5000.0, 0.0])));
        (list, camera)
    }

    #[track_caller]
    fn check_colors(&self, picture: &RgbaImage, frame: u32) {
        for (place, pane) in (0..).zip(&self.panes) {
            let (left, top) = (place % 2 * PANE, place / 2 * PANE);
            let color = self.arts[pane.art].2.to_array();
            let pixels = (0..PANE * PANE).map(|at| picture[(left + at % PANE, top + at / PANE)]);
            let is_own = |pixel: &Rgba<u8>| {
                (0..3).all(|channel| {
                    u32::from(pixel[channel]).abs_diff(u32::from(color[channel]) * u32::from(pixel[3]) / 255)
                        <= 4
                })
            };
            assert_eq!(
                pixels.clone().find(|pixel| !is_own(pixel)),
                None,
                "frame {frame}: {pane:?} in {color:?}"
            );
            let is_on_edge = pane.center.length() > 0.9 && pane.kind != Kind::Text;
            let middle = picture[(left + PANE / 2, top + PANE / 2)];
            assert!(
                is_on_edge || middle[3] > 20,
                "frame {frame}: {pane:?} is absent, with {:?}",
                self.options
            );
        }
    }

    fn settled(&self, gpu: &mut Gpu, views: &[(&DrawList, Camera)]) -> RgbaImage {
        let renderer = gpu.headless.renderer();
        renderer.keep_baked(&self.library, self.options, Duration::ZERO).unwrap();
        gpu.headless.render_views(views, Color::BLACK).unwrap()
    }
}

fn play_frames(scene: &mut Scene, host: &mut Host, frames: std::ops::Range<u32>) {
    for frame in frames {
        scene.step();
        let views = scene.views();
        let views = Vec::from_iter(views.iter().map(|(list, camera)| (list, *camera)));
        host.keep_baked(&scene.library, scene.options);
        let stats = host.prepare(&views);
        assert_eq!(stats.missing, 0, "frame {frame}: {:?} {:?}", scene.panes, scene.options);
        let atlas = host.gpu.headless.renderer().atlas_texture();
        let texels = u64::from(atlas.width() * atlas.height() * atlas.depth_or_array_layers());
        assert!(
            texels * 4 <= stats.atlas_bytes && stats.atlas_bytes <= scene.budget,
            "frame {frame}: {stats:?}"
        );
        scene.check_colors(&host.picture(), frame);

        if frame % FRAMES_PER_CHECK == FRAMES_PER_CHECK - 1 {
            host.batches.clear();
            let settled = scene.settled(&mut host.gpu, &views);
            let Gpu { name, device, queue, .. } = &host.gpu;
            let headless = Headless::with_device(device, queue).unwrap();
            let mut fresh =
                Gpu { name: name.clone(), device: device.clone(), queue: queue.clone(), headless };
            let expected = scene.settled(&mut fresh, &views);
            let tolerance = Tolerance { channel: 2, outliers: Outliers::at_most(40) };
            assert_alike(&format!("random-{frame}"), &expected, &settled, tolerance);
            // The batches of those pictures would go on holding their pieces.
            host.gpu.headless.render_views(&[], Color::BLACK).unwrap();
        }
    }
}

#[test]
fn nothing_is_absent_or_another_s_the_budget_holds_and_the_settled_picture_is_a_fresh_one() {
    let seed = std::env::var("SPRITEKILN_SEED").map_or(1, |seed| seed.parse().unwrap());
    for (gpu, seed) in gpus().zip(seed..) {
        play_frames(&mut Scene::new(seed), &mut Host::new(gpu, SIDE), 0..1000);
    }
}

#[test]
fn over_10_000_such_frames_memory_levels_off() {
    // Allocations are counted for each thread, so all the work is given to one.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        let (mut scene, mut host) = (Scene::new(77), Host::new(gpus().next().unwrap(), SIDE));
        // The first of each kind of work builds pipelines and grows buffers, which stay. The rarest comes this late.
        play_frames(&mut scene, &mut host, 0..5000);
        let mut heap = 0;
        let mut sizes = Vec::with_capacity(20);
        for start in (5000..15_000).step_by(500) {
            heap += allocation_counter::measure(|| play_frames(&mut scene, &mut host, start..start + 500))
                .bytes_current;
            sizes.push(heap);
        }
        let least = |sizes: &[i64]| *sizes.iter().min().unwrap();
        assert!(least(&sizes[15..]) < least(&sizes[5..10]) + 100_000, "{sizes:?}");
    });
}
