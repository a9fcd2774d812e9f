//! A steady frame, which is one like the last but moved, allocates only what wgpu needs to upload it.

use std::time::Duration;

use spritekiln::prelude::*;
use spritekiln::wgpu;

use crate::art::*;
use crate::gpu::{Gpu, gpus};

const VIEW_BYTES: usize = 64;
const INSTANCE_BYTES: usize = 40;
/// A batch compares each list with the last, so it has two buffers to grow, in its first two frames.
const GROWING_FRAMES: u32 = 2;
const STEADY_FRAMES: u32 = 24;

fn buffer(gpu: &Gpu, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// Counts this thread's allocations. The wait after them returns wgpu's staging memory, so each count starts alike.
fn allocations(gpu: &Gpu, work: impl FnOnce()) -> u64 {
    let count = allocation_counter::measure(work).count_total;
    gpu.queue.submit([]);
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    count
}

/// `fill` adds `sprites` copies of the sprite that it is given.
#[track_caller]
fn check(sprites: usize, is_sorted_by_layer: bool, fill: impl Fn(&mut DrawList, Sprite)) {
    let (library, id) = library_of(square(4.0, RED));
    let zeros = vec![0; sprites * INSTANCE_BYTES];
    for (gpu, is_kept_baked) in gpus().zip([false, true]).chain(gpus().zip([true, false])) {
        let target = Target::new(wgpu::TextureFormat::Rgba8Unorm);
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target).unwrap();
        renderer.bake(&library, 1.0).unwrap();
        let mut batch = renderer.create_batch();
        let mut list = DrawList::new();
        let view = buffer(&gpu, VIEW_BYTES, wgpu::BufferUsages::UNIFORM);
        let instances = buffer(&gpu, zeros.len(), wgpu::BufferUsages::VERTEX);

        for frame in 0..GROWING_FRAMES + STEADY_FRAMES {
            let position = Vec2::splat(frame as f32);
            let camera = Camera::with_scale(1.0, [64, 64]).looking_at(position);
            let ours = allocations(&gpu, || {
                list.clear();
                fill(&mut list, Sprite::new(id).at(position));
                if is_kept_baked {
                    renderer.keep_baked(&library, 1.0, Duration::MAX).unwrap();
                }
                renderer.prepare(&mut batch, &list, &camera).unwrap();
            });
            let wgpu_alone = allocations(&gpu, || {
                gpu.queue.write_buffer(&view, 0, &zeros[..VIEW_BYTES]);
                gpu.queue.write_buffer(&instances, 0, &zeros);
            });
            assert_eq!(batch.stats().sorted, is_sorted_by_layer);
            assert_eq!(batch.stats().uploaded_bytes, zeros.len());
            if frame >= GROWING_FRAMES {
                assert!(ours <= wgpu_alone, "frame {frame}: {ours} allocations against {wgpu_alone}");
            }
        }
    }
}

fn check_layered(sprites: usize) {
    check(sprites, true, |list, sprite| {
        list.extend((0..sprites as i32).map(|index| sprite.layer(-index % 7)));
    });
}

/// A long list is written straight to the queue's memory.
#[test]
fn every_steady_frame_of_a_long_list_allocates_no_more_than_two_writes() {
    check_layered(5000);
}

/// A short list is compared with the last one.
#[test]
fn every_steady_frame_of_a_short_list_allocates_no_more_than_two_writes() {
    check_layered(500);
}

#[test]
fn every_steady_frame_of_a_y_sorted_list_allocates_no_more_than_two_writes() {
    const SPRITES: usize = 5000;
    check(SPRITES, false, |list, sprite| {
        let top_left = sprite.transform().translation;
        let scattered = (0..SPRITES).map(|index| sprite.at(top_left + vec2(0.0, (index % 61) as f32)));
        list.y_sorted(|list| list.extend(scattered));
    });
}
