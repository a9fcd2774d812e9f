//! How the cost of a frame grows with a world, a retained layer or a map, and which way to draw a map is quicker.

use std::time::Instant;

use spritekiln::prelude::*;
use spritekiln::{Batch, wgpu};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const SURFACE: [u32; 2] = [1280, 720];
const ROUNDS: usize = 41;
const STEP: f32 = 1.0 / 60.0;

/// Runs the two in turn, and gives the median of the seconds that each reports.
fn medians<const N: usize>(mut run: impl FnMut(usize, usize) -> Outcome<[f64; N]>) -> Outcome<[[f64; 2]; N]> {
    let mut times = [Vec::new(), Vec::new()];
    for (round, side) in (0..ROUNDS).flat_map(|round| [(round, 0), (round, 1)]) {
        times[side].push(run(side, round)?);
    }
    Ok(std::array::from_fn(|measure| {
        [0, 1].map(|side| {
            times[side].sort_by(|one, other| one[measure].total_cmp(&other[measure]));
            times[side][ROUNDS / 2][measure]
        })
    }))
}

fn report(what: &str, [first, second]: [f64; 2]) {
    println!("{what}: {:.3} ms against {:.3} ms, ratio {:.2}", first * 1e3, second * 1e3, first / second);
}

struct Screen {
    renderer: Renderer,
    target: wgpu::TextureView,
    views: [(DrawList, Batch); 2],
}

impl Screen {
    fn open(library: &Library) -> Outcome<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        println!("Adapter: {} ({:?})", adapter.get_info().name, adapter.get_info().device_type);
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SURFACE[0], height: SURFACE[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let mut renderer = Renderer::new(&device, &queue, Target::new(format))?;
        renderer.bake(library, 1.0)?;
        Ok(Self { renderer, target: target.create_view(&Default::default()), views: Default::default() })
    }

    /// Gives the seconds to fill and prepare a list, and those of the whole frame.
    fn frame(&mut self, side: usize, camera: &Camera, fill: impl FnOnce(&mut DrawList)) -> Outcome<[f64; 2]> {
        let ((list, batch), start) = (&mut self.views[side], Instant::now());
        list.clear();
        fill(list);
        self.renderer.prepare(batch, list, camera)?;
        let cpu = start.elapsed().as_secs_f64();
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let pass =
            wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        let mut encoder = self.renderer.device().create_command_encoder(&Default::default());
        self.renderer.render(batch, &mut encoder.begin_render_pass(&pass));
        self.renderer.queue().submit([encoder.finish()]);
        self.renderer.device().poll(wgpu::PollType::wait_indefinitely())?;
        Ok([cpu, start.elapsed().as_secs_f64()])
    }
}

fn still_worlds(library: &Library, art: SpriteId, screen: &mut Screen) -> Outcome {
    let (camera, mut random) = (Camera::with_scale(1.0, SURFACE), fastrand::Rng::with_seed(1));
    let (mut worlds, view) = ([World::new(library), World::new(library)], camera.visible_area());
    let whole = Rect::centered(view.center(), view.size() * 500f32.sqrt());
    // Those in view are spread through the large world's memory, as they would be in a game.
    for number in 0..1_000_000 {
        let mut place = |area: Rect| area.min + area.size() * vec2(random.f32(), random.f32());
        if number % 500 == 0 {
            let actor = Actor::new(art).at(place(view));
            worlds.iter_mut().for_each(|world| _ = world.spawn(actor.clone()));
        } else if let Some(outside) =
            std::iter::repeat_with(|| place(whole)).find(|spot| !view.expanded([12.0; 2]).contains(*spot))
        {
            worlds[0].spawn(Actor::new(art).at(outside));
        }
    }
    let [cpu, _] = medians(|side, _| {
        screen.frame(side, &camera, |list| {
            worlds[side].update(STEP);
            worlds[side].draw(list, &camera);
        })
    })?;
    // The large world retains a margin around the view too.
    assert!(screen.views.iter().all(|(list, _)| (2000..5000).contains(&list.len())));
    report("CPU with 2,000 in view, of 1,000,000 still sprites against 2,000", cpu);
    Ok(())
}

fn edited_layers(art: SpriteId, screen: &mut Screen) -> Outcome {
    let camera = Camera::with_scale(1.0, SURFACE);
    let mut layer = RetainedLayer::new();
    let place = |number: usize| vec2((number % 1000) as f32, (number / 1000) as f32) * 32.0;
    let ids = Vec::from_iter((0..1_000_000).map(|number| layer.push(Sprite::new(art).at(place(number)))));
    let mut layers = [layer.clone(), layer];
    let mut random = fastrand::Rng::with_seed(3);
    let [cpu, _] = medians(|side, _| {
        screen.frame(side, &camera, |list| {
            for _ in 0..[100, 0][side] {
                layers[side].set_tint(ids[random.usize(..ids.len())], Color::rgb(random.u8(..), 0, 0));
            }
            list.push(&layers[side]);
        })
    })?;
    report("CPU for a retained layer of 1,000,000 with 100 scattered edits, against none", cpu);
    Ok(())
}

fn overlaps(library: &Library, art: SpriteId) -> Outcome {
    let (mut random, mut pairs) = (fastrand::Rng::with_seed(2), [0; 2]);
    let mut worlds = [100_000, 10_000].map(|count| {
        let (mut world, side) = (World::new(library), (count as f32).sqrt() * 40.0);
        let mut vector = || vec2(random.f32(), random.f32());
        (0..count).for_each(|_| {
            _ = world.spawn(Actor::new(art).at(vector() * side).moving((vector() - 0.5) * 200.0))
        });
        world
    });
    let [finding, both] = medians(|side, _| {
        let start = Instant::now();
        worlds[side].update(STEP);
        let moved = Instant::now();
        pairs[side] = worlds[side].overlaps(0, 0).len();
        Ok([moved, start].map(|since| since.elapsed().as_secs_f64()))
    })?;
    report(&format!("Overlaps of 100,000 moving sprites against 10,000 ({pairs:?} pairs)"), finding);
    report("The same with their update", both);
    Ok(())
}

fn map(library: &Library, arts: &[SpriteId], side: u32, layers: u32) -> TileMap {
    let (mut map, mut random) = (TileMap::new(Layout::orthogonal([16.0, 16.0])), fastrand::Rng::with_seed(3));
    let tiles: Vec<_> = arts.iter().map(|art| map.add_tile(Tile::new(library, *art))).collect();
    for number in 0..layers {
        let layer = map.add_layer(MapLayer::new(number.to_string()));
        // The ground is full, and the layers over it are half full.
        map.fill(layer, [-(side as i32) / 2; 2], [side; 2], |_| {
            (number == 0 || random.bool()).then(|| tiles[random.usize(..tiles.len())].into())
        });
    }
    map
}

fn scroll(maps: &mut [TileMap; 2], screen: &mut Screen) -> Outcome<[[f64; 2]; 2]> {
    medians(|side, round| {
        let camera = Camera::with_scale(1.0, SURFACE).looking_at(vec2(17.3, 7.1) * (round as f32 - 20.0));
        screen.frame(side, &camera, |list| {
            maps[side].update(STEP);
            maps[side].draw(list, &camera);
        })
    })
}

fn maps(library: &Library, arts: &[SpriteId], screen: &mut Screen) -> Outcome {
    let mut large = None;
    let bytes = allocation_counter::measure(|| large = Some(map(library, arts, 4096, 3))).bytes_current;
    println!("A map of 4096 x 4096 x 3 takes {:.2} bytes a cell", bytes as f64 / (4096.0 * 4096.0 * 3.0));
    let mut maps = [large.ok_or("no map")?, map(library, arts, 128, 3)];
    for (is_cached, mode) in [(false, "direct"), (true, "cached")] {
        maps.iter_mut().for_each(|map| map.set_cached(is_cached));
        let [cpu, frame] = scroll(&mut maps, screen)?;
        report(&format!("Scrolling 4096 x 4096 against 128 x 128, {mode}, CPU"), cpu);
        report(&format!("Scrolling 4096 x 4096 against 128 x 128, {mode}, whole frame"), frame);
    }
    for (layers, has_water) in [(1, false), (3, false), (8, false), (3, true)] {
        let mut maps = [true, false].map(|is_cached| {
            let mut map = map(library, arts, 256, layers);
            map.set_cached(is_cached);
            map
        });
        for map in maps.iter_mut().filter(|_| has_water) {
            let water = map.add_tile(
                Tile::new(library, arts[0])
                    .animated(library, &Clip::from_sprites(arts.to_vec(), 1.0 / STEP)?),
            );
            (-12..12)
                .flat_map(|y| (-12..12).map(move |x| [x * 10, y * 10]))
                .for_each(|cell| map.set(1, cell, water));
        }
        let ([cpu, frame], water) =
            (scroll(&mut maps, screen)?, if has_water { ", the second animated" } else { "" });
        report(&format!("Cached against direct, {layers} layers{water}, CPU"), cpu);
        report(&format!("Cached against direct, {layers} layers{water}, whole frame"), frame);
    }
    Ok(())
}

fn main() -> Outcome {
    let mut library = Library::new();
    let tile = |number: u8| {
        Drawing::new(Group::new().fill(
            Path::rounded_rect(Rect::centered(Vec2::ZERO, [16.0; 2]), 3.0),
            Color::rgb(number * 16, 99, 50),
        ))
    };
    let arts = (0..16)
        .map(|number| library.insert(number.to_string(), tile(number)?))
        .collect::<Result<Vec<_>, _>>()?;
    let mut screen = Screen::open(&library)?;
    still_worlds(&library, arts[0], &mut screen)?;
    edited_layers(arts[0], &mut screen)?;
    overlaps(&library, arts[0])?;
    maps(&library, &arts, &mut screen)
}
