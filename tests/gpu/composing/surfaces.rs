//! The textures that groups and masks are drawn on, and the host's pass that they end up in.

use std::time::Duration;

use spritekiln::{Alpha, Batch, FrameStats, wgpu};

use super::*;

/// A frame with masks of both kinds, groups, lights and a chain, all of which move.
fn busy_frame(ship: SpriteId, frame: u32) -> DrawList {
    let shift = (frame as f32 * 0.7).sin() * 5.0;
    let chain = PostProcess::new()
        .blur(1.0 + shift.abs() / 9.0)
        .bloom(Bloom::new(12.0))
        .graded(ColorGrading::new().hue(shift))
        .vignette(Vignette::new(0.5));
    let outline = DrawnPath::polyline([[10.0, 10.0], [90.0 + shift, 40.0], [20.0, 100.0]], 20.0);
    let walls = Occluders::from_iter([Rect::new([60.0 + shift, 60.0], [10.0, 10.0])]);
    let mut list = DrawList::new();
    list.post_processed(&chain, |list| {
        list.masked(Sprite::new(Shape::circle(40.0 + shift)).at([60.0, 60.0]), |list| {
            list.masked_outside(Sprite::new(&outline), |list| {
                list.push(Sprite::new(ship).at([50.0 + shift, 50.0]))
            });
        });
        list.grouped(&GroupStyle::new().opacity(0.5), |list| {
            list.push(Sprite::new(ship).at([90.0, 70.0 + shift]))
        });
        list.lit(grey(0.3), 1, |list| {
            list.push(Sprite::new(Light::point(80.0).shadowed_by(&walls)).at([40.0, 40.0]))
        });
    });
    list.masked(Sprite::new(ship).at([20.0, 20.0]), |list| list.push(everywhere(RED)));
    list
}

fn prepare(
    renderer: &mut Renderer,
    batch: &mut Batch,
    library: &Library,
    list: &DrawList,
    size: [u32; 2],
) -> FrameStats {
    renderer.keep_baked(library, 1.0, Duration::MAX).unwrap();
    renderer.prepare(batch, list, &Camera::with_scale(1.0, size)).unwrap();
    batch.stats()
}

#[test]
fn a_steady_frame_with_masks_and_a_chain_makes_no_gpu_object() {
    let library = space();
    let ship = library.sprite("ship").unwrap();
    for mut gpu in gpus() {
        let renderer = gpu.headless.renderer();
        renderer.bake(&library, 1.0).unwrap();
        let mut batch = renderer.create_batch();
        // It runs for longer than an unused texture is kept.
        let frames = Vec::from_iter(
            (0..150)
                .map(|frame| prepare(renderer, &mut batch, &library, &busy_frame(ship, frame), [300, 200])),
        );
        assert!(frames[0].new_gpu_objects > 10 && frames[0].passes > 8, "{:?}", frames[0]);
        for (frame, stats) in frames.iter().enumerate().skip(2) {
            assert_eq!(
                (stats.new_gpu_objects, stats.surface_bytes, stats.baked_texels),
                (0, frames[1].surface_bytes, 0),
                "{frame}"
            );
        }
    }
}

#[test]
fn surfaces_follow_the_window_are_reused_along_a_chain_and_are_freed_when_idle() {
    let library = Library::new();
    let chain = (0..12).fold(PostProcess::new(), |chain, _| chain.graded(ColorGrading::new()));
    let mut list = DrawList::new();
    list.post_processed(&chain, |list| list.push(everywhere(RED)));
    for mut gpu in gpus() {
        let renderer = gpu.headless.renderer();
        let mut batch = renderer.create_batch();
        for [width, height] in [[256, 128], [640, 512], [128, 128]] {
            let stats = prepare(renderer, &mut batch, &library, &list, [width, height]);
            assert_eq!((stats.passes, stats.surface_bytes), (12, u64::from(2 * width * height * 4)));
        }
        let idle = (0..130).map(|_| prepare(renderer, &mut batch, &library, &DrawList::new(), [128, 128]));
        assert_eq!(idle.last().unwrap().surface_bytes, 0);
    }
}

#[test]
fn groups_past_the_memory_limit_are_left_out_and_counted() {
    let mut list = DrawList::new();
    for _ in 0..100 {
        list.post_processed(&PostProcess::new(), |list| list.push(rect([0, 0], [1, 1], RED)));
    }
    for mut gpu in gpus() {
        let renderer = gpu.headless.renderer();
        let mut batch = renderer.create_batch();
        let stats = prepare(renderer, &mut batch, &Library::new(), &list, [1024, 1024]);
        assert!(stats.surface_bytes <= 256 << 20 && (1..100).contains(&stats.overflow), "{stats:?}");
    }
}

/// Draws a list in a pass of the test's own, and reads the picture back as sRGB.
fn in_host_pass(
    gpu: &mut Gpu,
    format: wgpu::TextureFormat,
    samples: u32,
    has_depth: bool,
    library: &Library,
    list: &DrawList,
) -> RgbaImage {
    let depth_format = wgpu::TextureFormat::Depth24PlusStencil8;
    let target = Target::new(format).samples(samples);
    let mut renderer =
        Renderer::new(&gpu.device, &gpu.queue, if has_depth { target.depth(depth_format) } else { target })
            .unwrap();
    let mut batch = renderer.create_batch();
    prepare(&mut renderer, &mut batch, library, list, [128, 128]);
    let texture = gpu.texture(128, format, 1);
    let resolved = texture.create_view(&Default::default());
    let sampled = gpu.texture(128, format, samples).create_view(&Default::default());
    let depth = gpu.texture(128, depth_format, samples).create_view(&Default::default());
    let attachment = wgpu::RenderPassColorAttachment {
        view: if samples > 1 { &sampled } else { &resolved },
        depth_slice: None,
        resolve_target: (samples > 1).then_some(&resolved),
        ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
    };
    let depth = wgpu::RenderPassDepthStencilAttachment {
        view: &depth,
        depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store }),
        stencil_ops: Some(Default::default()),
    };
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let descriptor = wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        depth_stencil_attachment: has_depth.then_some(depth),
        ..Default::default()
    };
    renderer.render(&batch, &mut encoder.begin_render_pass(&descriptor));
    gpu.queue.submit([encoder.finish()]);

    let mut screens = Library::new();
    let screen = screens.insert("screen", Asset::blank([128.0, 128.0])).unwrap();
    gpu.headless.renderer().set_texture(&screens, screen, &texture, Alpha::Premultiplied).unwrap();
    gpu.draw([Sprite::new(screen).at([64.0, 64.0])], Camera::with_scale(1.0, [128, 128]), Color::BLACK)
}

#[test]
fn all_of_it_works_in_a_hosts_pass_with_or_without_samples_and_depth() {
    let library = space();
    let list = busy_frame(library.sprite("ship").unwrap(), 1);
    for mut gpu in gpus() {
        let plain = in_host_pass(&mut gpu, wgpu::TextureFormat::Rgba8Unorm, 1, false, &library, &list);
        assert!(plain.pixels().filter(|pixel| pixel.0[..3] != [0; 3]).count() > 500);
        let sampled = in_host_pass(&mut gpu, wgpu::TextureFormat::Rgba8Unorm, 4, true, &library, &list);
        assert_alike("host-pass", &plain, &sampled, ROUNDING);
    }
}

#[test]
fn a_group_blends_in_linear_light_if_the_hosts_target_does() {
    let sprites = [
        everywhere(Color::hex(0x203040)),
        rect([0, 0], [32, 64], Color::WHITE.with_alpha(0.5)),
        rect([0, 0], [99, 32], grey(0.5)).blend(BlendMode::Add),
    ];
    let mut grouped = DrawList::new();
    grouped.grouped(&GroupStyle::new(), |list| list.extend(sprites));
    for mut gpu in gpus() {
        let mut draw = |list: &DrawList| {
            in_host_pass(&mut gpu, wgpu::TextureFormat::Rgba8UnormSrgb, 1, false, &Library::new(), list)
        };
        let expected = draw(&DrawList::from_iter(sprites));
        assert!(expected[(9, 40)][0] > 180);
        assert_alike("linear-group", &expected, &draw(&grouped), ROUNDING);
    }
}
