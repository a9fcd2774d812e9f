use std::time::Duration;

use spritekiln::image::Rgba;

use super::*;
use crate::art::*;
use crate::gpu::gpus;

/// Four squares of four colours and a disc, over bounds from (0, 0) to (side, side).
fn quarters(side: f32) -> (Library, SpriteId) {
    let mut group = Group::new();
    for (corner, color) in
        [([0.0, 0.0], RED), ([1.0, 0.0], GREEN), ([0.0, 1.0], BLUE), ([1.0, 1.0], Color::WHITE)]
    {
        group = group.fill(Path::rect(Rect::new(Vec2::from(corner) * side / 2.0, [side / 2.0; 2])), color);
    }
    library_of(group.fill(Path::circle([side / 2.0; 2], side / 4.0), Color::hex(0x804020)))
}

fn follow(gpu: &mut Gpu, library: &Library) {
    gpu.headless.renderer().keep_baked(library, 1.0, Duration::ZERO).unwrap();
}

#[test]
fn colours_are_interpolated_with_their_alpha_and_triangles_meet_with_no_seam() {
    let corner =
        |x: f32, y: f32| Vertex::new([x, y]).with_color(if x == 0.0 { RED } else { BLUE.with_alpha(0.0) });
    let mesh = Mesh::new(
        [corner(0.0, 0.0), corner(64.0, 0.0), corner(0.0, 64.0), corner(64.0, 64.0)],
        [0, 1, 2, 2, 1, 3],
    );
    let expected = RgbaImage::from_fn(64, 64, |x, _| {
        let share = (x as f32 + 0.5) / 64.0;
        Rgba([((1.0 - share) * 255.0).round() as u8, (share * 255.0).round() as u8, 0, 255])
    });
    for mut gpu in gpus() {
        let image = gpu.draw([Sprite::new(&mesh)], Camera::with_scale(1.0, [64, 64]), GREEN);
        assert_alike("mesh-colours", &expected, &image, Tolerance::within(1));
        assert_eq!(gpu.headless.stats().triangles, 2);
    }
}

#[test]
fn an_unwarped_grid_looks_like_its_sprite_after_any_bake() {
    let (library, id) = quarters(40.0);
    let mesh = Mesh::grid(library[id].bounds(), [5, 3]).with_art(id);
    for mut gpu in gpus() {
        for scale in [1.0, 3.0] {
            let camera = Camera::with_scale(scale, [SIDE; 2]);
            let expected = gpu.picture(&library, [Sprite::new(id).at([2.0, 2.0])], camera, Color::BLACK);
            assert_alike(
                "grid",
                &expected,
                &gpu.draw([Sprite::new(&mesh).at([2.0, 2.0])], camera, Color::BLACK),
                ROUNDING.with_outliers_if_coarse(40),
            );
        }
    }
}

#[test]
fn a_mesh_shows_art_that_a_whole_bake_has_split() {
    let (library, id) = quarters(300.0);
    let mesh = Mesh::grid(library[id].bounds(), [2, 2]).with_art(id);
    let camera = Camera::with_scale(1.0, [300, 300]);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, BakeOptions::new(1.0).page_size(128)).unwrap();
        let expected = gpu.draw([Sprite::new(id)], camera, Color::BLACK);
        assert!(gpu.headless.stats().quads > 4);
        assert_alike(
            "split-grid",
            &expected,
            &gpu.draw([Sprite::new(&mesh)], camera, Color::BLACK),
            ROUNDING,
        );
    }
}

#[test]
fn at_a_deep_zoom_a_mesh_is_sharp_and_bakes_only_what_is_in_sight() {
    let (library, id) = quarters(100.0);
    let mesh = Mesh::grid(library[id].bounds(), [4, 4]).with_art(id);
    let camera = Camera::with_scale(400.0, [512, 512]).looking_at([50.0, 25.0]);
    for mut gpu in gpus() {
        follow(&mut gpu, &library);
        let image = gpu.draw([Sprite::new(&mesh)], camera, Color::BLACK);
        let stats = gpu.headless.stats();
        assert!(stats.wrong_scale == 0 && stats.missing == 0 && stats.resident_bytes < 12 << 20, "{stats:?}");
        assert_alike(
            "deep-grid",
            &gpu.draw([Sprite::new(id)], camera, Color::BLACK),
            &image,
            Tolerance::within(4),
        );
    }
}

#[test]
fn a_rope_is_sharp_at_a_deep_zoom_where_its_art_repeats() {
    let (library, id) = quarters(16.0);
    let belt = Mesh::rope([[0.0, 8.0], [64.0, 8.0]], Rope::new(16.0).repeated(16.0)).with_art(id);
    let camera = Camera::with_scale(512.0, [SIDE; 2]).looking_at([32.0, 8.0]);
    let colors = [[GREEN, RED], [Color::WHITE, BLUE]];
    let expected =
        RgbaImage::from_fn(SIDE, SIDE, |x, y| Rgba(colors[y as usize / 64][x as usize / 64].to_array()));
    for mut gpu in gpus() {
        follow(&mut gpu, &library);
        assert_alike("deep-belt", &expected, &gpu.draw([Sprite::new(&belt)], camera, Color::BLACK), ROUNDING);
    }
}

#[test]
fn a_waving_flag_stops_baking() {
    let (library, id) = quarters(60.0);
    let camera = Camera::with_scale(1.0, [SIDE; 2]);
    for mut gpu in gpus() {
        let renderer = gpu.headless.renderer();
        let mut batch = renderer.create_batch();
        let mut baked = Vec::new();
        for frame in 0..60 {
            let mut flag = Mesh::grid(Rect::new([20.0, 20.0], [60.0, 60.0]), [12, 2]).with_art(id);
            for vertex in flag.vertices_mut() {
                vertex.position.y += 4.0 * (vertex.uv.x * 7.0 - frame as f32 * 0.4).sin();
            }
            renderer.keep_baked(&library, 1.0, Duration::MAX).unwrap();
            renderer.prepare(&mut batch, &DrawList::from_iter([Sprite::new(&flag)]), &camera).unwrap();
            assert_eq!(batch.stats().missing, 0);
            baked.push(batch.stats().baked_texels);
        }
        assert!(baked[..10].iter().sum::<u64>() > 0 && baked[10..].iter().sum::<u64>() == 0, "{baked:?}");
    }
}

#[test]
fn a_rope_has_smooth_edges_that_agree_with_resvg() {
    let points = [[-50.0, -30.0], [-10.0, -20.0], [20.0, 10.0], [30.0, 45.0]];
    let svg = r#"<path d="M-50 -30L-10 -20L20 10L30 45" fill="none" stroke="white" stroke-width="7"/>"#;
    let tolerance = Tolerance { channel: 16, outliers: Outliers::at_most(8) };
    for mut gpu in gpus() {
        for (zoom, focus) in [(0.3, Vec2::ZERO), (1.0, Vec2::ZERO), (20.0, vec2(-49.0, -33.0))] {
            let camera = camera_on(focus, zoom);
            let actual = draw_one(&mut gpu, Sprite::new(&Mesh::rope(points, 7.0)), camera);
            assert_agrees(
                &format!("rope-{zoom}-{}", gpu.name),
                &resvg_picture(svg, &camera),
                &actual,
                tolerance,
            );
        }
    }
}

#[test]
fn a_rope_repeats_scrolls_tapers_and_fades() {
    let (library, id) = quarters(16.0);
    let line = [[0.0, 8.0], [20.0, 8.0], [20.0, 8.0], [64.0, 8.0]];
    let camera = Camera::with_scale(1.0, [64, 16]);
    for mut gpu in gpus() {
        follow(&mut gpu, &library);
        let tiles = (-1..4).map(|index| Sprite::new(id).at([index as f32 * 16.0 + 5.0, 0.0]));
        let expected = gpu.draw(tiles, camera, Color::BLACK);
        let belt = Mesh::rope(line, Rope::new(16.0).repeated(16.0).scrolled(5.0 + 16_000.0)).with_art(id);
        assert_alike("belt", &expected, &gpu.draw([Sprite::new(&belt)], camera, Color::BLACK), ROUNDING);

        let wedge =
            draw_one(&mut gpu, Sprite::new(&Mesh::rope(line, Rope::new(0.0).tapered_to(12.0))), camera);
        assert!((coverage(&wedge) / (64.0 * 6.0) - 1.0).abs() < 0.02, "{}", coverage(&wedge));
        let fading = Mesh::rope(line, Rope::new(8.0).colored(RED.with_alpha(0.0), RED));
        let image = draw_one(&mut gpu, Sprite::new(&fading), camera);
        assert!([8, 32, 56].iter().all(|x| image[(*x, 8)][3].abs_diff(*x as u8 * 4 + 2) <= 4));
    }
}

#[test]
fn a_mesh_shows_a_bitmap_or_a_sprite_that_was_drawn_off_screen() {
    let pixels = noise(8, 8, 1);
    let mut library = Library::new();
    let bitmap = add_bitmap(&mut library, "noise", &pixels, sheet::Options::new());
    let blank = library.insert("blank", Asset::blank([8.0, 8.0])).unwrap();
    let expected = RgbaImage::from_fn(32, 32, |x, y| pixels[(x / 4, y / 4)]);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let list = DrawList::from_iter([bitmap]);
        gpu.headless
            .renderer()
            .render_to_sprite(&library, blank, &list, &Camera::with_scale(1.0, [8, 8]), RED)
            .unwrap();
        for art in [bitmap, blank] {
            let mesh = Mesh::grid(Rect::new([0.0; 2], [32.0; 2]), [3, 1]).with_art(art);
            let image = gpu.draw(
                [Sprite::new(&mesh).sampling(Sampling::Nearest)],
                Camera::with_scale(1.0, [32, 32]),
                RED,
            );
            assert_alike("mesh-bitmap", &expected, &image, EXACT);
        }
    }
}

#[test]
fn bad_indices_and_numbers_are_invalid_and_stale_art_is_missing() {
    let (mut library, id) = quarters(16.0);
    library.remove(id);
    let corners = [[0.0, 0.0], [30.0, 0.0], [0.0, 30.0]].map(Vertex::new);
    let area = Rect::new([0.0; 2], [30.0; 2]);
    let line = [[0.0, 0.0], [30.0, 0.0]];
    let invalid = [
        Mesh::new(corners, [0, 1, 3]),
        Mesh::new(corners, [0, 1, 2, 0]),
        Mesh::new([corners[0], corners[1], Vertex::new([f32::NAN, 0.0])], [0, 1, 2]),
        Mesh::new([corners[0], corners[1], corners[2].with_uv([f32::INFINITY, 0.0])], [0, 1, 2]),
        Mesh::grid(area, [0, 4]),
        Mesh::grid(area, [u32::MAX, 4]),
        Mesh::rope([[0.0, 0.0], [f32::NAN, 0.0]], 4.0),
        Mesh::rope(line, f32::NAN),
        Mesh::rope(line, Rope::new(4.0).repeated(0.0)),
        Mesh::rope(line, Rope::new(4.0).scrolled(f32::INFINITY)),
    ];
    let others = [Mesh::rope([[1.0, 1.0]], 4.0), Mesh::new([], []), Mesh::grid(area, [1, 1]).with_art(id)];
    for mut gpu in gpus() {
        let sprites = invalid.iter().chain(&others).map(Sprite::new);
        assert_eq!(
            coverage(&gpu.picture(&library, sprites, camera_on(Vec2::ZERO, 1.0), Color::TRANSPARENT)),
            0.0
        );
        assert_eq!((gpu.headless.stats().invalid, gpu.headless.stats().missing), (invalid.len(), 1));
    }
}
