use super::*;

const UNIFORMS: &str = "
    struct Look { color: vec3f, choice: u32, turn: mat2x2f }
    var<uniform> view: Look;
    var < uniform > palette: array<vec4f, 3>;
    fn effect(pixel: Pixel) -> vec4f {
        return palette[view.choice] + vec4f(view.color, 0.0) + vec4f(view.turn * vec2f(1.0, 0.0), 0.0, 0.0);
    }";

#[test]
fn each_sprite_keeps_the_uniforms_that_it_was_drawn_with_and_they_share_a_draw_call() {
    let mut effect = Effect::new("look.wgsl", UNIFORMS).unwrap();
    let mut list = DrawList::new();
    let mut column = 0;
    let mut draw = |effect: &Effect| {
        list.push(effect.on(rect([column * 8, 0], [8, 64], Color::WHITE), [0.0; 4]));
        column += 1;
    };
    draw(&effect);
    effect.set_uniform("palette", &[1.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]).unwrap();
    draw(&effect);
    effect.set_uniform("view.choice", &[1.0]).unwrap();
    draw(&effect);
    effect.set_uniform("view", &[0.0, 0.0, 0.2, 2.0, 0.4, 0.6, 1.0, 1.0]).unwrap();
    draw(&effect);
    effect.set_uniform("palette[2]", &[0.0, 0.0, 0.8, 1.0]).unwrap();
    draw(&effect);
    for mut gpu in gpus() {
        let image = gpu.headless.render(&list, &camera(), Color::WHITE).unwrap();
        let colors = [4, 12, 20, 28, 36].map(|x| color_at(&image, x, 9));
        assert_eq!(colors, [Color::WHITE, RED, GREEN, Color::hex(0x669933), Color::hex(0x6699ff)]);
        assert_eq!(gpu.headless.stats().draw_calls, 1);
    }
}

#[test]
fn a_mistake_with_a_uniform_is_an_error_that_names_it() {
    let mut effect = Effect::new("look.wgsl", UNIFORMS).unwrap();
    let declaring = |line: &str| {
        Effect::new(
            "bad.wgsl",
            &format!("{line}\nfn effect(pixel: Pixel) -> vec4f {{ return pixel.color; }}"),
        )
        .map(drop)
    };
    let cases = [
        (effect.set_uniform("view.colour", &[0.0; 3]), "`view.color`"),
        (
            effect.set_uniform("view.color", &[0.0; 4]),
            "look.wgsl: uniform `view.color`: it holds 3 numbers, and was given 4",
        ),
        (effect.set_uniform("view.choice", &[f32::NAN]), "not finite"),
        (declaring("var<uniform> many: array<vec4f, 100000>;"), "more than 256 numbers"),
        (declaring("var<uniform> view: bool;"), "`view` is not made of"),
        (declaring("@group(0) @binding(20) var<uniform> bound: vec4f;"), "no bindings"),
    ];
    for (outcome, part) in cases {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(part), "{part} in: {message}");
    }
}

#[test]
fn a_second_sprite_is_read_across_its_bounds_and_repeats_on_every_kind_of_sprite() {
    let pixels = noise(16, 16, 1);
    let mut library = Library::new();
    let bitmap = add_bitmap(&mut library, "noise", &pixels, sheet::Options::new());
    let source = "fn effect(pixel: Pixel) -> vec4f { return second_at(floor(pixel.world) / 16.0 + 1.0 / 32.0) * pixel.color.a; }";
    let effect = Effect::new("noise.wgsl", source).unwrap().with_second(bitmap);
    let whole = Rect::new([0.0; 2], [64.0; 2]);
    let path = DrawnPath::fill(Path::rect(whole));
    let mesh = Mesh::grid(whole, [1, 1]);
    let kinds: [&dyn Fn(&mut DrawList); 4] = [
        &|list| list.push(effect.on(everywhere(Color::WHITE), [0.0; 4])),
        &|list| list.push(effect.on(Sprite::new(&path), [0.0; 4])),
        &|list| list.push(effect.on(Sprite::new(&mesh), [0.0; 4])),
        &|list| {
            list.post_processed(&PostProcess::new().effect(&effect, [0.0; 4]), |list| {
                list.push(everywhere(RED))
            })
        },
    ];
    for mut gpu in gpus() {
        gpu.headless.renderer().keep_baked(&library, 1.0, std::time::Duration::ZERO).unwrap();
        for kind in kinds {
            assert_alike(
                "second",
                &picture_of(|x, y| color_at(&pixels, x % 16, y % 16)),
                &render(&mut gpu, GREEN, kind),
                Tolerance::within(1),
            );
        }
    }
}

#[test]
fn a_vector_palette_is_baked_for_the_effect_at_any_zoom_and_a_stale_one_is_missing() {
    let swatches = Group::new()
        .fill(Path::rect(Rect::new([0.0, 0.0], [8.0, 4.0])), RED)
        .fill(Path::rect(Rect::new([8.0, 0.0], [8.0, 4.0])), BLUE);
    let (mut library, palette) = library_of(swatches);
    let lookup = "fn effect(pixel: Pixel) -> vec4f { return second_at(vec2f(pixel.parameters.x, 0.5)); }";
    let effect = Effect::new("palette.wgsl", lookup).unwrap().with_second(palette);
    let draw = |gpu: &mut Gpu, library: &Library, zoom: f32, index: f32| {
        gpu.headless.renderer().keep_baked(library, 1.0, std::time::Duration::ZERO).unwrap();
        let camera = camera().zoomed(zoom);
        let image = render_through(gpu, camera, GREEN, |list| {
            list.push(effect.on(Sprite::rect(camera.visible_area()), [index, 0.0, 0.0, 0.0]))
        });
        color_at(&image, 9, 9)
    };
    let mut gpus = Vec::from_iter(gpus());
    for gpu in &mut gpus {
        for zoom in [0.01, 1.0, 5000.0] {
            assert_eq!(
                [0.0, 0.4, 0.6, 1.0].map(|index| draw(gpu, &library, zoom, index)),
                [RED, RED, BLUE, BLUE]
            );
            assert!(gpu.headless.stats().resident_bytes < 4 << 20);
        }
    }
    library.remove(palette);
    for gpu in &mut gpus {
        assert_eq!((draw(gpu, &library, 1.0, 0.0), gpu.headless.stats().missing), (GREEN, 1));
    }
}

#[test]
fn an_effect_can_still_declare_the_names_that_inputs_use() {
    let source = "fn second_at(uv: vec2f) -> vec4f { return vec4f(0.0, 0.0, 1.0, 1.0); }
                  fn load_uniforms() -> f32 { return 1.0; }
                  fn effect(pixel: Pixel) -> vec4f { return second_at(pixel.uv) * load_uniforms(); }";
    let effect = Effect::new("own.wgsl", source).unwrap();
    for mut gpu in gpus() {
        let image = render(&mut gpu, GREEN, |list| list.push(effect.on(everywhere(Color::WHITE), [0.0; 4])));
        assert_eq!(color_at(&image, 9, 9), BLUE);
    }
}
