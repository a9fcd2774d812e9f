//! Sprites that show a list drawn off screen, or a host's texture.

use spritekiln::Alpha;
use spritekiln::prelude::*;
use spritekiln::wgpu::{self, TextureFormat};

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

#[test]
fn a_list_drawn_to_a_sprite_looks_as_it_does_drawn_directly() {
    let mut library = space();
    let cache = library.insert("cache", Asset::blank([160.0, 120.0]).with_pivot([0.0, 0.0])).unwrap();
    let scene = ["planet", "ship"]
        .map(|name| Sprite::new(library.sprite(name).unwrap()).at([80.0, 60.0]).scaled(0.5).rotated(0.4));
    let camera = Camera::with_scale(1.5, [240, 180]);
    for mut gpu in gpus() {
        let direct = gpu.picture(&library, scene, camera, BLUE);
        gpu.headless
            .renderer()
            .render_to_sprite(&library, cache, &DrawList::from_iter(scene), &camera, Color::TRANSPARENT)
            .unwrap();
        assert_alike("cached", &direct, &gpu.draw([Sprite::new(cache)], camera, BLUE), ROUNDING);
        assert_eq!(gpu.headless.stats().quads, 1);
    }
}

#[test]
fn a_staging_buffer_can_draw_its_own_last_picture() {
    let (mut library, dot) =
        library_of(Group::new().fill(Path::rect(Rect::new([0.0, 0.0], [1.0, 1.0])), RED));
    let stage = library.insert("stage", Asset::blank([4.0, 1.0]).with_pivot([0.0, 0.0])).unwrap();
    let camera = Camera::with_scale(1.0, [4, 1]);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for x in [0.0, 2.0] {
            let list = DrawList::from_iter([Sprite::new(stage), Sprite::new(dot).at([x, 0.0])]);
            gpu.headless
                .renderer()
                .render_to_sprite(&library, stage, &list, &camera, Color::TRANSPARENT)
                .unwrap();
        }
        let reds: Vec<u8> =
            gpu.draw([Sprite::new(stage)], camera, Color::BLACK).pixels().map(|pixel| pixel[0]).collect();
        assert_eq!(reds, [255, 0, 255, 0]);
    }
}

#[test]
fn a_host_texture_keeps_its_colours_and_its_place_in_the_order() {
    let (mut library, red) = library_of(square(8.0, RED));
    let video = library.insert("video", Asset::blank([8.0, 8.0])).unwrap();
    let cases = [
        (TextureFormat::Rgba8Unorm, Alpha::Straight, [0, 200, 0, 128]),
        (TextureFormat::Rgba8Unorm, Alpha::Premultiplied, [0, 100, 0, 128]),
        (TextureFormat::Rgba8UnormSrgb, Alpha::Straight, [0, 200, 0, 128]),
    ];
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        for (format, alpha, texel) in cases {
            let texture = gpu.texture(1, format, 1);
            gpu.queue.write_texture(
                texture.as_image_copy(),
                &texel,
                wgpu::TexelCopyBufferLayout::default(),
                texture.size(),
            );
            gpu.headless.renderer().set_texture(&library, video, &texture, alpha).unwrap();
            let sprites = [Sprite::new(red), Sprite::new(video), Sprite::new(red).at([5.0, 0.0])];
            let image = gpu.draw(sprites, Camera::with_scale(1.0, [2, 1]), Color::BLACK);
            assert_eq!((image[(0, 0)].0, image[(1, 0)].0), ([127, 100, 0, 255], RED.to_array()));
            assert_eq!(gpu.headless.stats().draw_calls, 3);
        }
        let (plain, multisampled) =
            (gpu.texture(4, TextureFormat::Rgba8Unorm, 1), gpu.texture(4, TextureFormat::Rgba8Unorm, 4));
        assert!(
            gpu.headless.renderer().set_texture(&library, video, &multisampled, Alpha::Straight).is_err()
        );
        assert!(gpu.headless.renderer().set_texture(&library, red, &plain, Alpha::Straight).is_err());
    }
}
