//! What a bake asks of the GPU: its triangles, passes, traffic, scratch memory and pipelines.

use std::time::Duration;

use spritekiln::prelude::*;
use spritekiln::{BakeReport, wgpu};

use crate::art::*;
use crate::compare::*;
use crate::gpu::{Gpu, gpus};
use crate::heavy_paths::rays;

fn page_library(source: &str) -> Library {
    let mut library = Library::new();
    library.add(svg::Options::new().page("page").parse(source).unwrap()).unwrap();
    library
}

/// The report, and the number of slices.
fn bake_in_slices(gpu: &mut Gpu, library: &Library) -> (BakeReport, usize) {
    let renderer = gpu.headless.renderer();
    renderer.start_bake(library, 1.0).unwrap();
    for slices in 1.. {
        renderer.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        if let Some(report) = renderer.continue_bake(Duration::from_secs(1)).unwrap() {
            return (report, slices);
        }
    }
    unreachable!()
}

fn blending_squares(count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(3);
    let square = |_| {
        let [x, y] = [(); 2].map(|()| random.u32(0..6));
        let (color, mode) =
            (random.u32(..0x100_0000), ["overlay", "multiply", "difference"][random.usize(..3)]);
        format!(
            r##"<rect x="{x}" y="{y}" width="10" height="10" fill="#{color:06x}" style="mix-blend-mode:{mode}"/>"##
        )
    };
    document(16, &(0..count).map(square).collect::<String>())
}

/// `benches/slices.rs` times the slices.
#[test]
fn k2_rays_from_one_point_cost_their_segments_and_not_their_crossings() {
    for mut gpu in gpus() {
        let (report, slices) = bake_in_slices(&mut gpu, &page_library(&rays(720)));
        // Each ray is two triangles, and they cross a million times.
        assert!((2 * 720..=4 * 720 + 8).contains(&report.triangles), "{report:?}");
        assert_eq!((slices, report.passes), (1, 2));
    }
}

#[test]
fn k3_no_submit_has_more_than_64_passes_and_blend_modes_cost_their_number() {
    for mut gpu in gpus() {
        let few = gpu.headless.bake(&page_library(&blending_squares(300)), 1.0).unwrap();
        let many = gpu.headless.bake(&page_library(&blending_squares(3000)), 1.0).unwrap();
        assert!(many.passes > 1000 && many.most_passes_in_a_submit <= 64, "{many:?}");
        assert!(many.submits * 64 >= many.passes);
        assert!(many.triangles < 11 * few.triangles && many.passes < 11 * few.passes, "{few:?} {many:?}");
        assert!(many.scratch_bytes < 8 << 20, "{many:?}");
    }
}

#[test]
fn a_small_sprite_with_much_work_is_spread_over_slices_and_gives_the_same_pixels() {
    let mut random = fastrand::Rng::with_seed(5);
    let chart: String =
        (0..12_000).map(|step| format!("L{:.3} {}", step as f32 / 60.0, random.u32(90..110))).collect();
    let stroke = format!(
        r#"<path d="M0 100{chart}" fill="none" stroke="red" stroke-opacity=".5" stroke-linejoin="round"/>"#
    );
    for source in [document(200, &stroke), blending_squares(200)] {
        let library = page_library(&source);
        for mut gpu in gpus() {
            let whole = gpu.page(&source, 1.0);
            gpu.headless.bake(&Library::new(), 1.0).unwrap();
            let (report, slices) = bake_in_slices(&mut gpu, &library);
            assert!(slices >= 3, "{slices} slices: {report:?}");
            let camera = Camera::with_scale(1.0, whole.dimensions());
            let sliced = gpu.draw([Sprite::new(library.sprite("page").unwrap())], camera, Color::TRANSPARENT);
            assert_alike("sliced", &whole, &sliced, EXACT);
        }
    }
}

#[test]
fn adding_a_sprite_moves_its_own_bytes_and_not_a_page() {
    let (mut library, _) = library_of(square(1500.0, RED));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        library
            .insert(gpu.name.clone(), Drawing::new(disc(8.0 + gpu.name.len() as f32, BLUE)).unwrap())
            .unwrap();
        let report = gpu.headless.bake(&library, 1.0).unwrap();
        assert!(report.bytes > 8 << 20 && report.baked == 1);
        assert_eq!((report.passes, report.submits), (2, 1));
        assert!((1..8 << 10).contains(&report.bytes_loaded) && report.bytes_stored < 64 << 10, "{report:?}");
    }
}

#[test]
fn scratch_memory_is_kept_for_the_next_bake_and_freed_when_none_comes() {
    let mut gpu = gpus().next().unwrap();
    let first = gpu.headless.bake(&library_of(square(300.0, RED)).0, 1.0).unwrap();
    assert_eq!(gpu.headless.renderer().scratch_bytes(), first.scratch_bytes);
    let (library, id) = library_of(square(4.0, RED));
    assert!(gpu.headless.bake(&library, 1.0).unwrap().scratch_bytes > first.scratch_bytes);

    std::thread::sleep(Duration::from_millis(2050));
    let image = gpu.draw([Sprite::new(id)], Camera::with_scale(1.0, [2, 2]), BLUE);
    assert_eq!((gpu.headless.renderer().scratch_bytes(), image[(0, 0)].0), (0, RED.to_array()));
}

#[test]
fn once_pipelines_are_built_ahead_no_art_needs_another() {
    let sources = [
        include_str!("../scenes/filters.svg"),
        include_str!("../scenes/layers.svg"),
        &rays(99),
        &blending_squares(40),
    ];
    for mut gpu in gpus() {
        assert!(gpu.headless.bake(&library_of(square(4.0, RED)).0, 1.0).unwrap().pipelines_built > 0);
        let mut built = 0.0;
        while built < 1.0 {
            let now_built = gpu.headless.renderer().build_pipelines(Duration::ZERO).unwrap();
            assert!(now_built > built && now_built < built + 0.1);
            built = now_built;
        }
        for source in sources {
            let report =
                gpu.headless.bake(&page_library(source), BakeOptions::new(0.5).mip_levels(2)).unwrap();
            assert!(report.passes > 0 && report.pipelines_built == 0);
        }
    }
}
