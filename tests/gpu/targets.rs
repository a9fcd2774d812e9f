//! Drawing in a host's render pass.

use spritekiln::prelude::*;
use spritekiln::wgpu::{self, TextureFormat};

use crate::art::*;
use crate::gpu::{Gpu, gpus};

/// The first texel after 50% white is drawn over black.
fn half_white(gpu: &Gpu, format: TextureFormat, samples: u32, depth: Option<TextureFormat>) -> [u8; 4] {
    let (library, id) = library_of(square(16.0, Color::WHITE.with_alpha(0.5)));
    let target = depth.into_iter().fold(Target::new(format).samples(samples), Target::depth);
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target).unwrap();
    renderer.bake(&library, 1.0).unwrap();
    let mut batch = renderer.create_batch();
    renderer
        .prepare(&mut batch, &DrawList::from_iter([Sprite::new(id)]), &Camera::with_scale(1.0, [4, 4]))
        .unwrap();

    let view = |format, samples| gpu.texture(4, format, samples).create_view(&Default::default());
    let (plain, multisampled, depth) =
        (view(format, 1), view(format, samples), depth.map(|depth| view(depth, samples)));
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: if samples > 1 { &multisampled } else { &plain },
            depth_slice: None,
            resolve_target: (samples > 1).then_some(&plain),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                store: wgpu::StoreOp::Store,
            },
        })],
        depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Default::default()),
            stencil_ops: view.texture().format().has_stencil_aspect().then(Default::default),
        }),
        ..Default::default()
    });
    renderer.render(&batch, &mut pass);
    drop(pass);
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 8,
        usage,
        mapped_at_creation: false,
    });
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() };
    encoder.copy_texture_to_buffer(plain.texture().as_image_copy(), destination, Default::default());
    gpu.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |mapped| mapped.unwrap());
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    buffer.get_mapped_range(..).unwrap()[..4].try_into().unwrap()
}

#[test]
fn b5_half_white_is_128_on_a_plain_target_and_188_on_an_srgb_one() {
    for gpu in gpus() {
        assert_eq!(half_white(&gpu, TextureFormat::Rgba8Unorm, 1, None), [128, 128, 128, 255]);
        assert!(half_white(&gpu, TextureFormat::Rgba8UnormSrgb, 1, None)[0].abs_diff(188) <= 1);
    }
}

#[test]
fn b5_the_app_blends_as_an_art_tool_does() {
    let (library, id) = library_of(square(16.0, Color::WHITE.with_alpha(0.5)));
    let image = App::new("", [8.0, 8.0])
        .replay(library, [16, 16], |frame| frame.draw(id))
        .unwrap()
        .play(1)
        .unwrap()
        .picture()
        .unwrap();
    assert_eq!(image[(4, 4)].0, [128, 128, 128, 255]);
}

#[test]
fn any_samples_and_depth_give_the_same_colour() {
    for gpu in gpus() {
        for (samples, depth) in
            [(4, None), (1, Some(TextureFormat::Depth32Float)), (4, Some(TextureFormat::Depth24PlusStencil8))]
        {
            assert_eq!(half_white(&gpu, TextureFormat::Rgba8Unorm, samples, depth), [128, 128, 128, 255]);
        }
        assert_eq!(half_white(&gpu, TextureFormat::Bgra8Unorm, 1, None), [128, 128, 128, 255]);
        let [low, high, ..] = half_white(&gpu, TextureFormat::Rgba16Float, 1, None);
        assert!(u16::from_le_bytes([low, high]).abs_diff(0x3800) < 8, "0x3800 is one half");
    }
}

#[test]
fn a_target_that_cannot_blend_is_an_error() {
    for gpu in gpus() {
        assert!(Renderer::new(&gpu.device, &gpu.queue, Target::new(TextureFormat::Rgba8Uint)).is_err());
    }
}
