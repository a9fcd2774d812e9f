//! Programs as users of version 0.1 wrote them. They must keep working, so add to them and change nothing.
//! `snapshot.txt` lists the whole API, and `scripts/api` checks it.

use std::time::Duration;

use spritekiln::map::Cell;
use spritekiln::prelude::*;
use spritekiln::{Error, Files, OverBudget, wgpu};

const RED: [u8; 4] = [255, 0, 0, 255];
const ART: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="10">
    <g id="block"><rect width="10" height="10" fill="red"/><circle id="point_top" cx="5" r="1"/></g>
    <rect id="spin_0" x="10" width="4" height="4"/><rect id="spin_1" x="20" width="6" height="6"/></svg>"#;

fn library() -> spritekiln::Result<Library> {
    let mut library = Library::new();
    library.add(svg::Options::new().numbered_clips().frame_rate(10.0).file_name("art.svg").parse(ART)?)?;
    Ok(library)
}

#[test]
fn a_game_in_an_app() -> spritekiln::Result<()> {
    let library = library()?;
    let (block, mut world) = (library.sprite("block")?, World::new(&library));
    let hero = world.spawn(Actor::new(block).at([10.0, 10.0]).flagged(1));
    world.spawn(Actor::animated(&library.clip("spin")?).at([30.0, 10.0]).flagged(2));
    let (style, mut score) = (TextStyle::new(&Font::default(), 8.0).align(Align::Center), 0);

    let app = App::new("Game", [80.0, 40.0]).scaling(Scaling::Expand).background(Color::hex(0x000020));
    let mut game = app.replay(library, [160, 80], |frame| {
        while frame.step() {
            let speed = if frame.input().key_down(Key::ArrowRight) { 60.0 } else { 0.0 };
            world.edit(hero, |hero| hero.velocity = vec2(speed, 0.0));
            world.update(frame.delta());
            score += world.overlaps(1, 2).into_iter().filter_map(|(_, coin)| world.despawn(coin)).count();
        }
        let camera = frame.screen();
        world.draw(frame.list(), &camera);
        frame.draw(Sprite::new(&style.layout(&score.to_string())).at([2.0, 28.0]).layer(1));
    })?;
    assert_eq!(game.press(Key::ArrowRight).play(50)?.picture()?[(120, 20)].0, RED);
    drop(game);
    assert_eq!(score, 1);
    Ok(())
}

#[test]
fn a_host_with_its_own_device() -> Result<(), Box<dyn std::error::Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let target =
        Target::new(wgpu::TextureFormat::Bgra8Unorm).samples(4).depth(wgpu::TextureFormat::Depth32Float);
    let (mut renderer, library) = (Renderer::new(&device, &queue, target)?, library()?);
    let options =
        BakeOptions::new(2.0).quality(Quality::Fast).mip_levels(1).budget(1 << 20, OverBudget::Fail);
    assert_eq!(renderer.bake(&library, options)?.pages, 1);
    renderer.keep_baked(&library, options, Duration::from_millis(4))?;

    let (block, mut batch, mut list) = (library.sprite("block")?, renderer.create_batch(), DrawList::new());
    list.extend([0.0, 1.0].map(|turn| Sprite::new(block).rotated(turn).scaled(2.0).blend(BlendMode::Add)));
    list.scissored(Rect::new([0.0; 2], [9.0; 2]), |list| {
        list.push(Sprite::panel(block, Rect::centered([5.0; 2], [20.0; 2])))
    });
    renderer.prepare(&mut batch, &list, &Camera::fit([80.0, 40.0], [160, 80]))?;
    assert_eq!((batch.stats().sprites, batch.stats().draw_calls), (3, 1));
    Ok(())
}

#[test]
fn a_tool_that_draws_a_map() -> spritekiln::Result<()> {
    let (library, mut headless) = (library()?, Headless::new()?);
    let mut map = TileMap::new(Layout::orthogonal([10.0, 10.0]));
    let (tile, ground) =
        (map.add_tile(Tile::new(&library, library.sprite("block")?)), map.add_layer(MapLayer::new("ground")));
    map.set(ground, [1, 0], Cell::new(tile));
    let (camera, mut list) = (Camera::with_scale(1.0, [30, 10]), DrawList::new());
    map.draw(&mut list, &camera);
    headless.bake(&library, 1.0)?;
    assert_eq!(headless.render(&list, &camera, Color::BLACK)?[(15, 5)].0, RED);
    Ok(())
}

#[test]
fn a_checker_of_art() -> spritekiln::Result<()> {
    let mut library = library()?;
    assert_eq!(library[library.sprite("block")?].point("point_top")?, vec2(0.0, -5.0));
    let (spin, mut player) = (library.clip("spin")?.labeled(1, "end")?.once(), ClipPlayer::new());
    assert!(player.advance(&spin, 0.15).any(|event| event == ClipEvent::Label("end")));

    let errors = [
        sheet::Options::new().files(Files::new()).pixel_art().parse("?").err(),
        lottie::Options::new().frames(0.0..1.0).parse("?").err(),
        swf::Options::new().stage().parse("?").err(),
        tiled::Options::new().group("level").parse("?", &mut library).err(),
    ];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::File { .. }))));
    Ok(())
}

#[test]
fn a_game_with_no_fixed_steps_that_gives_up() -> spritekiln::Result<()> {
    let library = library()?;
    let (block, mut world) = (library.sprite("block")?, World::new(&library));
    world.spawn(
        Actor::new(block).scaled(0.5).flipped_x(true).scaled(2.0).at([5.0, 5.0]).moving([1200.0, 0.0]),
    );
    let mut map = TileMap::new(Layout::orthogonal([10.0, 10.0]));
    let (tile, ground) = (map.add_tile(Tile::new(&library, block)), map.add_layer(MapLayer::new("ground")));
    map.set(ground, [4, 0], tile);
    let mut backdrop = Backdrop::new(&library, block).repeating(false, false);
    backdrop.area = Rect::new([60.0, 0.0], [10.0; 2]);

    let app = App::new("Game", [80.0, 10.0]).bake_options(BakeOptions::default().mip_levels(1));
    let mut game = app.replay(library, [80, 10], |frame: &mut Frame| {
        world.update(frame.delta());
        frame.draw_backdrop(&backdrop);
        frame.draw_map(&mut map);
        frame.draw_world(&mut world);
        if frame.input().key_pressed(Key::Escape)
            && let Err(error) = frame.library().sprite("menu")
        {
            frame.fail(error);
        }
    })?;
    let picture = game.play(1)?.picture()?;
    assert_eq!([5, 25, 45, 65].map(|x| picture[(x, 5)].0 == RED), [false, true, true, true]);
    assert!(matches!(game.tap(Key::Escape).play(1), Err(Error::UnknownName { .. })));
    Ok(())
}

#[test]
fn a_loading_screen_that_builds_pipelines_and_reads_the_costs_of_a_bake() -> spritekiln::Result<()> {
    let mut headless = Headless::new()?;
    let renderer = headless.renderer();
    assert!(renderer.build_pipelines(Duration::ZERO)? < 1.0);
    let report = renderer.bake(&library()?, 1.0)?;
    assert!(
        report.passes >= report.most_passes_in_a_submit && report.submits > 0 && report.pipelines_built > 0
    );
    assert!(report.bytes_stored > report.bytes_loaded && report.warnings.is_empty());
    assert_eq!(renderer.scratch_bytes(), report.scratch_bytes);
    let _: fn(&wgpu::Device, &wgpu::Queue, Target, &wgpu::PipelineCache) -> spritekiln::Result<Renderer> =
        Renderer::with_pipeline_cache;
    Ok(())
}

#[test]
fn a_game_that_pins_its_art_and_watches_the_atlas() -> spritekiln::Result<()> {
    let mut library = library()?;
    let block = library.sprite("block")?;
    library.group("").preload().set_pinned(true);
    assert!(library.clone().group("") == library.group(""));

    let mut seen = spritekiln::FrameStats::default();
    let app = App::new("Game", [80.0, 40.0]).startup_bake_time(Duration::from_millis(100));
    let mut game = app.replay(library, [80, 40], |frame| {
        seen = frame.stats();
        frame.draw(Sprite::new(block).at([20.0, 20.0]).scaled(3.0));
        frame.list().push_atlas_page(0, Rect::new([40.0, 0.0], [40.0; 2]), 0);
    })?;
    assert_eq!(game.play(5)?.picture()?[(6, 6)].0, RED);
    drop(game);
    assert_eq!((seen.wrong_scale, seen.baked_texels, seen.evictions, seen.atlas_pages), (0, 0, 0, 1));
    assert!(seen.resident_bytes > 0 && seen.resident_bytes <= seen.atlas_bytes);
    Ok(())
}

#[test]
fn a_game_with_a_retained_layer_and_particles() -> spritekiln::Result<()> {
    let library = library()?;
    let block = library.sprite("block")?;
    let blink = Clip::from_sprites([block], 10.0)?;
    let mut layer = RetainedLayer::from_iter([block]);
    let playback: spritekiln::Playback<'_> = blink.playing(layer.time(), 2.0);
    let id: RetainedId = layer.push(Sprite::new(playback).at([90.0, 20.0]));
    assert!(layer.set_position(id, [20.0, 20.0]) && layer.set_tint(id, Color::WHITE));

    let mut sparks = Emitter::new(&blink).at([60.0, 20.0]).shape(EmitterShape::Disc(1.0)).life(2.0..=3.0);
    sparks.burst(3);
    let particles: Vec<spritekiln::Particle> = sparks.particles().collect();
    let mut game = App::new("Game", [80.0, 40.0]).replay(library, [80, 40], |frame| {
        layer.update(frame.delta());
        sparks.update(frame.delta());
        frame.draw(&layer);
        frame.draw(Sprite::new(&sparks).layer(1));
    })?;
    let picture = game.play(3)?.picture()?;
    assert_eq!([picture[(20, 20)].0, picture[(60, 20)].0], [RED; 2]);
    let stats = game.frame().stats();
    assert_eq!((particles.len(), stats.retained_quads, stats.invalid), (3, 5, 0));
    assert!(spritekiln::Error::DeviceLost.to_string().contains("lost"));
    Ok(())
}

#[test]
fn a_world_and_its_actors_cross_catch_unwind() -> spritekiln::Result<()> {
    let mut world = World::new(&library()?);
    let actor = Actor::default().flagged(3);
    world.spawn(actor.clone());
    assert_eq!(std::panic::catch_unwind(|| (world.len(), actor.flags)).ok(), Some((1, 3)));
    assert_eq!(
        std::panic::catch_unwind(move || world.actors().all(|(_, own)| own.flags == actor.clone().flags))
            .ok(),
        Some(true)
    );
    Ok(())
}

#[test]
fn a_game_with_shapes_masks_groups_a_chain_and_lights() -> spritekiln::Result<()> {
    let library = library()?;
    let block = library.sprite("block")?;
    let column = |index: u8| Rect::new([f32::from(index) * 10.0, 0.0], [10.0, 40.0]);
    let red = Color::from(RED);
    let crowd = RetainedLayer::from_iter([Sprite::new(block).at([-50.0, 0.0]); 9]);
    let grey = PostProcess::new().graded(ColorGrading::new().saturation(0.0)).bloom(Bloom::new(2.0));
    let app = App::new("Game", [80.0, 40.0]).background(Color::hex(0x0000ff));
    let mut game = app.replay(library, [80, 40], |frame| {
        frame.post_processed(&grey, |_| ());
        frame.draw(&crowd);
        let everywhere = Sprite::new(Shape::circle(200.0)).tinted(red);
        frame.scissored(column(1), |frame| frame.draw(everywhere));
        frame.masked(Sprite::new(&DrawnPath::fill(Path::rect(column(2)))), |frame| frame.draw(everywhere));
        frame.grouped(&GroupStyle::new().opacity(0.2), |frame| {
            frame.draw(Sprite::new(&Mesh::grid(column(3), [2, 2]).with_art(block)));
            frame.draw(Sprite::new(&Mesh::rope([[35.0, 0.0], [35.0, 40.0]], Rope::new(10.0))).tinted(red));
        });
        frame.masked_outside(Sprite::rect(Rect::new([0.0, 0.0], [40.0, 40.0])), |frame| {
            frame.draw(Sprite::capsule([0.0, 20.0], [80.0, 20.0], 30.0));
            let wall = Occluders::from_iter([column(5)]);
            let lamp = Sprite::new(Light::point(1e4).shadowed_by(&wall)).at([45.0, 20.0]).tinted(red);
            frame.lit(Color::BLACK, 0, |frame| frame.draw(lamp));
        });
    })?;
    let picture = game.play(2)?.picture()?;
    let row = [5, 15, 25, 35, 45, 75].map(|x| picture[(x, 20)].0);
    assert_eq!(row, [[18, 18, 18, 255], RED, RED, [65, 14, 14, 255], RED, [0, 0, 0, 255]]);
    Ok(())
}

#[test]
fn a_game_with_rich_text_and_a_field() -> spritekiln::Result<()> {
    let library = library()?;
    let style = TextStyle::new(&Font::default(), 20.0);
    let markup = Markup::new().icons(&library).style("name", Span::new().bold().color(Color::from(RED)));
    let mut field =
        TextField::new(&style, Rect::new([0.0, 50.0], [200.0, 30.0])).max_length(8).clears_on_submit();
    let mut lines = Vec::new();
    let mut game = App::new("Game", [200.0, 80.0]).replay(library, [200, 80], |frame| {
        for name in frame.edit_text(&mut field).submitted {
            let line = markup.format("[icon=block] [name]{name}[/name]", &[("name", &name)]).unwrap();
            lines.push(style.clone().ellipsis([200.0, 0.0]).layout_rich(&line));
        }
        for line in &mut lines {
            line.animate(|cluster| ClusterPose::new().moved([cluster.index() as f32 + 20.0, 0.0]));
            frame.draw(Sprite::new(&line.revealed(1)));
        }
        frame.draw(&field);
    })?;
    let picture = game.click([5.0, 60.0]).type_text("[b]Ana").tap(Key::Enter).play(2)?.picture()?;
    assert_eq!([picture[(10, 12)].0, picture[(30, 12)].0], [[0, 0, 0, 255], RED]);
    drop(game);
    assert_eq!(lines[0].string(), "\u{fffc} [b]Ana");
    assert!(lines[0].cluster_at(lines[0].caret(5).center()).is_some_and(|cluster| cluster.is_in("name")));
    Ok(())
}
