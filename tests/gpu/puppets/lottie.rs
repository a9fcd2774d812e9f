//! A Lottie's puppet shows what its whole frames do.

use super::*;
use crate::gpu::gpus;

const ZOOM: f32 = 3.0;

#[track_caller]
fn assert_same_as_frames(gpu: &mut Gpu, name: &str, source: &str, frames: &[usize]) {
    let options = Options::new().anchor([0.0, 0.0]).size([64.0; 2]);
    let whole = read(options.clone(), source).unwrap();
    let parts = read(options.puppets(), source).unwrap();
    // The picture is wider than the composition, so that it shows what is not cut off.
    let camera = Camera::with_scale(ZOOM, [(72.0 * ZOOM) as u32; 2]).looking_at([32.0; 2]);
    let clip = whole.clip("wave").unwrap();
    let expected = Vec::from_iter(
        frames.iter().map(|frame| picture(gpu, &whole, [clip.frames()[*frame].sprite], camera)),
    );
    for (frame, expected) in frames.iter().zip(expected) {
        let pose = parts.puppet("wave").unwrap().at_frame(*frame);
        let actual = picture(gpu, &parts, [Sprite::new(pose)], camera);
        assert_alike_but_softer(&format!("puppet-{name}-{frame}"), &expected, &actual);
    }
}

/// Makes animations out of everything that decides how a puppet is cut up.
struct Animator(fastrand::Rng);

impl Animator {
    fn one_in(&mut self, count: u8) -> bool {
        self.0.u8(..count) == 0
    }

    /// Some numbers in a range. One time in `rarity`, they change.
    fn property<const N: usize>(&mut self, range: std::ops::Range<i32>, rarity: u8) -> Value {
        let [from, to] = [(); 2].map(|()| Value::from_iter([(); N].map(|()| self.0.i32(range.clone()))));
        if self.one_in(rarity) { moving(from, to, json!({})) } else { still(from) }
    }

    fn transform(&mut self, place: std::ops::Range<i32>) -> Value {
        let opacity = if self.one_in(2) { still(100) } else { self.property::<1>(20..101, 2) };
        json!({"p": self.property::<2>(place, 2), "a": self.property::<2>(-5..5, 6), "r": self.property::<1>(-90..90, 2),
            "s": self.property::<2>(70..140, 3), "o": opacity})
    }

    fn shapes(&mut self, depth: u8) -> Vec<Value> {
        let kind = if self.0.bool() { "rc" } else { "el" };
        let mut items =
            vec![json!({"ty": kind, "p": self.property::<2>(-8..8, 8), "s": self.property::<2>(10..30, 6)})];
        if depth > 0 && self.0.bool() {
            let mut inner = self.shapes(depth - 1);
            inner.push(with(self.transform(-10..10), json!({"ty": "tr"})));
            items.push(json!({"ty": "gr", "it": inner}));
        }
        if self.one_in(6) {
            items.push(
                json!({"ty": "tm", "s": still(0), "e": self.property::<1>(50..100, 2), "m": self.0.u8(1..3)}),
            );
        }
        if self.0.bool() {
            items.push(with(
                stroke(3),
                json!({"c": self.property::<3>(0..2, 4), "w": self.property::<1>(2..5, 6)}),
            ));
        }
        items
            .push(json!({"ty": "fl", "c": self.property::<3>(0..2, 4), "o": self.property::<1>(50..101, 4)}));
        if self.one_in(8) {
            items.push(json!({"ty": "rp", "c": still(2), "tr": {"p": self.property::<2>(5..15, 2), "eo": still(60)}}));
        }
        items
    }

    fn layers(&mut self, may_nest: bool) -> Vec<Value> {
        let mut layers = Vec::new();
        for index in 1..=self.0.u8(2..5) {
            let mut layer = if may_nest && self.one_in(3) {
                let more = json!({"ty": 0, "refId": "inner", "w": 48, "h": 48, "st": self.0.i8(-3..3)});
                with(more, json!({"ks": self.transform(0..30)}))
            } else {
                with(layer(self.shapes(2).into()), json!({"ks": self.transform(10..54)}))
            };
            layer["ind"] = index.into();
            if index > 1 && self.one_in(4) {
                layer["parent"] = (index - 1).into();
                layer["ks"] = self.transform(-15..15);
            }
            match self.0.u8(..12) {
                0 => layer["bm"] = self.0.u8(1..3).into(),
                1 => layer["op"] = 5.into(),
                2 => {
                    layer["masksProperties"] = json!([{"mode": "a", "pt": path(&[[-20, -20], [30, -5], [0, 30]], true), "o": self.property::<1>(50..101, 2)}])
                }
                3 if index > 1 => {
                    layer["tt"] = self.0.u8(1..3).into();
                    let matte: &mut Value = layers.last_mut().unwrap();
                    matte["td"] = 1.into();
                }
                _ => {}
            }
            layers.push(layer);
        }
        layers
    }

    fn animation(&mut self) -> Value {
        let assets = json!({"assets": [{"id": "inner", "layers": self.layers(false)}]});
        with(animation(self.layers(true).into()), assets)
    }
}

#[test]
fn random_animations_look_the_same_as_parts() {
    for (mut gpu, seeds) in gpus().zip([0..24, 24..30]) {
        for seed in seeds {
            let source = Animator(fastrand::Rng::with_seed(seed)).animation().to_string();
            assert_same_as_frames(&mut gpu, &format!("random-{seed}"), &source, &[0, 7, 12]);
        }
    }
}

#[test]
fn the_examples_characters_look_the_same_as_parts() {
    for mut gpu in gpus() {
        assert_same_as_frames(&mut gpu, "scout", SCOUT, &[5, 33, 60]);
        assert_same_as_frames(&mut gpu, "fox", include_str!("../../../assets/fox.json"), &[3, 35]);
    }
}

#[test]
fn a_live_part_says_why_it_is_live() {
    let square = || rect([0.0, 0.0, 20.0, 20.0]);
    let keyed = |from: Value, to: Value| moving(from, to, json!({}));
    let slide = || json!({"ks": {"p": keyed(json!([0, 0]), json!([9, 9]))}});
    let mask = |opacity: Value| json!({"masksProperties": [{"mode": "a", "pt": path(&[[0, 0], [9, 0], [0, 9]], true), "o": opacity}]});
    let block = || block([0.0, 0.0, 20.0, 20.0]);
    let fading =
        json!({"ty": 0, "refId": "pair", "w": 64, "h": 64, "ks": {"o": keyed(json!([0]), json!([100]))}});
    let cases = [
        (
            json!([layer(json!([{"ty": "el", "s": keyed(json!([9, 9]), json!([20, 9]))}, fill([1, 0, 0])]))]),
            Some("size is animated"),
        ),
        (
            json!([layer(json!([square(), {"ty": "tm", "e": keyed(json!([9]), json!([90]))}, stroke(2)]))]),
            Some("trim"),
        ),
        (json!([with(block(), mask(keyed(json!([9]), json!([90]))))]), Some("mask")),
        (
            json!([with(block(), with(slide(), json!({"td": 1}))), with(block(), json!({"tt": 1}))]),
            Some("matte"),
        ),
        (json!([with(block(), with(slide(), json!({"bm": 1}))), block()]), Some("blend mode")),
        (json!([fading]), Some("fades as one")),
        (json!([with(block(), with(slide(), mask(still(100))))]), None),
        (
            json!([layer(json!([square(), {"ty": "fl", "c": keyed(json!([1, 0, 0]), json!([0, 0, 1]))}]))]),
            None,
        ),
    ];
    for (layers, reason) in cases {
        let assets = json!({"assets": [{"id": "pair", "layers": [with(block(), slide()), block()]}]});
        let (_, puppet) = puppet_of(&with(animation(layers), assets));
        let reasons = live_reasons(&puppet);
        assert_eq!(reasons.is_empty(), reason.is_none(), "{reasons:?}");
        assert!(reason.is_none_or(|word| reasons.join(" ").contains(word)), "{reason:?} in {reasons:?}");
    }
}

#[test]
fn markers_and_a_stated_size_mean_the_same_for_frames_and_for_parts() {
    let mut source = figure([100, 100]);
    let pivot = json!({"ty": 3, "nm": "Pivot 1", "parent": 1, "ks": {"p": still([0, 50])}});
    source["layers"].as_array_mut().unwrap().push(pivot);
    let options = Options::new().size([100.0, 300.0]);

    let library = read(options.clone(), source.to_string()).unwrap();
    let frame = &library[library.clip("wave").unwrap().sprite_at(1.0)];
    assert_eq!(frame.size(), vec2(100.0, 100.0));
    let parts = read(options.puppets(), source.to_string()).unwrap();
    let puppet = parts.puppet("wave").unwrap();
    let pose = puppet.at(1.0);

    for tip in [frame.point("point_tip").ok(), pose.point(puppet.part("point_tip").unwrap())] {
        assert_near(tip, [1.0, -17.0]);
    }
    for fist in [frame.hit_shapes().next().unwrap().1, &pose.hit_shapes()[0].1] {
        assert_near(Some(fist.bounds().min), [2.5, -22.5]);
        assert_near(Some(fist.bounds().max), [7.5, -17.5]);
    }
    // The pivot follows the body, which moves by 10 of these units.
    assert_near(Some(puppet.bounds().min), frame.bounds().min.into());
    assert_near(Some(puppet.bounds().size()), [110.0, 100.0]);
    // The hit box reaches further right than the hand, and is not drawn.
    assert!((frame.drawing().bounds().max.x - frame.origin().x - 7.0).abs() < 0.01);
    assert!((pose.bounds().max.x - 7.0).abs() < 0.01);
    let as_played = read(Options::new().ignore_names().puppets(), source.to_string()).unwrap();
    assert_eq!(as_played.puppet("wave").unwrap().parts().count(), 5);
}

#[test]
fn merges_effects_text_and_expressions_look_the_same_as_parts() {
    let keyed = |from: Value, to: Value| moving(from, to, json!({}));
    let slide = || json!({"p": keyed(json!([16, 16]), json!([40, 40]))});
    let spin = || json!({"p": still([32, 32]), "r": keyed(json!([0]), json!([80]))});
    let square = || rect([-12.0, -12.0, 24.0, 24.0]);
    let block = |transform: Value, more: Value| {
        with(with(layer(json!([square(), fill([1, 0, 0])])), json!({"ks": transform})), more)
    };
    let shapes = |shapes: Value| with(layer(shapes), json!({"ks": spin()}));
    let shadow = || json!({"sy": [{"ty": 1, "c": still([0, 0, 1]), "a": still(120), "d": still(6)}]});
    let ramp = effect("ADBE Ramp", json!([[0, 0], [0, 1, 0, 1], [64, 0], [0, 0, 1, 1], 1, 0, 0]));
    let mut blur = effect("ADBE Gaussian Blur 2", json!([6]));
    let still_blur = blur.clone();
    blur["ef"][0]["v"] = keyed(json!([0]), json!([12]));
    let hole = |transform: Value| json!({"ty": "gr", "it": [rect([-24.0, -24.0, 12.0, 12.0]), fill([0, 0, 1]), with(transform, json!({"ty": "tr"}))]});
    let blinking = json!({"k": [{"t": 0, "s": [20, 20], "h": 1}, {"t": 2, "s": [30, 10], "h": 1}, {"t": 4, "s": [9, 30]}], "x": "loopOut('pingpong')"});
    let word = || with(caption(json!({"f": "Blocks", "t": "AA", "s": 20})), json!({"ks": slide()}));
    let mut typed = word();
    typed["t"]["a"] = json!([{"s": {"s": keyed(json!([0]), json!([100]))}, "a": {"o": still(0)}}]);
    let cases = [
        (block(spin(), json!({"ef": [still_blur]})), None),
        (block(spin(), json!({"ef": [blur]})), Some("effect")),
        (block(slide(), shadow()), None),
        (block(spin(), shadow()), Some("layer style")),
        (block(slide(), json!({"ef": [ramp]})), Some("gradient ramp")),
        (
            shapes(
                json!([square(), hole(json!({"p": still([16, 16])})), {"ty": "mm", "mm": 3}, fill([1, 0, 0])]),
            ),
            None,
        ),
        (
            shapes(json!([square(), hole(slide()), {"ty": "mm", "mm": 3}, fill([1, 0, 0])])),
            Some("group of shapes moves"),
        ),
        (
            shapes(json!([square(), {"ty": "pb", "a": keyed(json!([-30]), json!([30]))}, fill([1, 0, 0])])),
            Some("modifier"),
        ),
        (shapes(json!([{"ty": "el", "s": blinking}, fill([1, 0, 0])])), Some("size")),
        (block(json!({"p": still([32, 32]), "r": {"k": 0, "x": "time * 50"}}), json!({})), None),
        (word(), None),
        (typed, Some("text")),
    ];
    let mut gpu = gpus().next().unwrap();
    for (number, (layer, reason)) in cases.into_iter().enumerate() {
        let source = with_fonts(json!([layer]));
        let reasons = live_reasons(&puppet_of(&source).1).join(" ");
        assert!(reason.map_or(reasons.is_empty(), |word| reasons.contains(word)), "case {number}: {reasons}");
        assert_same_as_frames(
            &mut gpu,
            &format!("features-{number}"),
            &source.to_string(),
            &[0, 4, 5, 6, 7, 14],
        );
    }
}
