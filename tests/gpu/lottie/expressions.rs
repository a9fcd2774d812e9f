//! Expressions, held to arithmetic.

use std::f64::consts::TAU;

use super::*;

/// Where a formula should put a layer in each frame.
type PositionAt<'a> = &'a dyn Fn(f64) -> [f64; 2];

fn formula(property: Value, source: &str) -> Value {
    with(property, json!({"x": format!("var $bm_rt;\n{source}")}))
}

/// From (10, 0) at frame 4 to (20, 0) at frame 8, and to (40, 0) at frame 12.
fn three_keys() -> Value {
    json!({"a": 1, "k": [{"t": 4, "s": [10, 0]}, {"t": 8, "s": [20, 0]}, {"t": 12, "s": [40, 0]}]})
}

/// A small square with this position, over some other layers, on a page that is large enough for it to stray.
fn mover(position: Value, others: Value) -> Value {
    let square =
        with(block([500.0, 500.0, 2.0, 2.0]), json!({"ind": 1, "ip": 0, "op": 40, "ks": {"p": position}}));
    let layers = [square].into_iter().chain(others.as_array().unwrap().clone()).collect();
    with(animation(layers), json!({"w": 1000, "h": 1000, "op": 40}))
}

/// The square's position at each half frame, both in whole frames and as a puppet.
#[track_caller]
fn assert_moves(source: &Value, expected: impl Fn(f64) -> [f64; 2]) {
    let options = Options::new().frame_rate(20.0).anchor([0.0, 0.0]);
    let whole = read(options.clone(), source.to_string()).unwrap();
    let parts = read(options.puppets(), source.to_string()).unwrap();
    assert_eq!(whole.warnings(), []);
    let clip = whole.clip("wave").unwrap();
    let puppet = parts.puppet("wave").unwrap();
    for index in 0..80 {
        let time = index as f64 / 2.0;
        let expected = Vec2::from(expected(time).map(|coordinate| coordinate as f32 + 500.0));
        let in_frame = whole[clip.frames()[index].sprite].drawing().bounds().min;
        assert!(in_frame.abs_diff_eq(expected, 0.03), "frame {time}: {in_frame} is not {expected}");
        let in_pose = puppet.at_frame(index).bounds().min;
        assert!(in_pose.abs_diff_eq(expected, 0.05), "pose {time}: {in_pose} is not {expected}");
    }
}

fn keyed(time: f64) -> f64 {
    let time = time.clamp(4.0, 12.0);
    if time < 8.0 { time * 2.5 } else { time * 5.0 - 20.0 }
}

#[test]
fn loops_repeat_bounce_build_up_and_go_on() {
    let phase = |time: f64| (time - 4.0).rem_euclid(8.0);
    let cycles = |time: f64| ((time - 4.0) / 8.0).floor();
    let cases: [(&str, &dyn Fn(f64) -> f64); 8] = [
        ("'cycle'", &|time| keyed(4.0 + phase(time))),
        ("", &|time| keyed(4.0 + phase(time))),
        ("type = \"Cycle\", numKeyframes = 0", &|time| keyed(4.0 + phase(time))),
        ("'pingpong'", &|time| keyed(12.0 - ((time - 4.0).rem_euclid(16.0) - 8.0).abs())),
        ("'offset'", &|time| keyed(4.0 + phase(time)) + 30.0 * cycles(time)),
        ("'continue'", &|time| if time < 4.0 { time * 2.5 } else { time * 5.0 - 20.0 }),
        ("'cycle', 1", &|time| keyed(if time < 4.0 { 4.0 } else { 8.0 } + time.rem_euclid(4.0))),
        ("'cycle', 9", &|time| keyed(4.0 + phase(time))),
    ];
    for (arguments, looped) in cases {
        let with_loop =
            |name: &str| mover(formula(three_keys(), &format!("$bm_rt = {name}({arguments});")), json!([]));
        assert_moves(&with_loop("loopOut"), |time| {
            [if time > 12.0 { looped(time) } else { keyed(time) }, 0.0]
        });
        assert_moves(&with_loop("loopIn"), |time| [if time < 4.0 { looped(time) } else { keyed(time) }, 0.0]);
    }
    let last_fifth = mover(formula(three_keys(), "$bm_rt = loopOutDuration('cycle', 0.2);"), json!([]));
    assert_moves(&last_fifth, |time| [keyed(if time > 12.0 { 10.0 + time % 2.0 } else { time }), 0.0]);
    let both_ways = mover(
        formula(three_keys(), "$bm_rt = sub(sum(loopIn('offset'), loopOut('offset')), value);"),
        json!([]),
    );
    assert_moves(&both_ways, |time| [keyed(4.0 + phase(time)) + 30.0 * cycles(time), 0.0]);
}

#[test]
fn formulas_follow_time_and_value() {
    let cases: [(&str, PositionAt<'_>); 9] = [
        ("$bm_rt = [$bm_mul(time, 30), $bm_neg(value[0])];", &|time| [time * 3.0, -keyed(time)]),
        ("value + [0, Math.sin(time * 2 * Math.PI) * 25] // No result is assigned.", &|time| {
            [keyed(time), (time / 10.0 * TAU).sin() * 25.0]
        }),
        ("$bm_rt = [Math.floor(timeToFrames() / 4) * 7, 0];", &|time| [(time / 4.0).floor() * 7.0, 0.0]),
        ("$bm_rt = linear(time, 1, 3, [0, 0], [80, 40]);", &|time| {
            [4.0, 2.0].map(|speed| speed * (time - 10.0).clamp(0.0, 20.0))
        }),
        ("$bm_rt = [ease(time, 0, 4, 0, 64), 0];", &|time| [time * time * (60.0 - time) / 500.0, 0.0]),
        ("$bm_rt = clamp(value, [15, 0], [30, 0]);", &|time| [keyed(time).clamp(15.0, 30.0), 0.0]),
        ("$bm_rt = valueAtTime(time - framesToTime(5));", &|time| [keyed(time - 5.0), 0.0]),
        ("$bm_rt = [thisComp.width / 100 + index, outPoint + key(numKeys).time];", &|_| [11.0, 5.2]),
        (
            "function half(x) { var k = 2; switch (x > 20) { case true: return x / k; default: return 0; } }
             let k = 5; $bm_rt = [half(value[0]), k];",
            &|time| [if keyed(time) > 20.0 { keyed(time) / 2.0 } else { 0.0 }, 5.0],
        ),
    ];
    for (source, expected) in cases {
        assert_moves(&mover(formula(three_keys(), source), json!([])), expected);
    }
}

#[test]
fn a_swing_after_the_last_key_dies_away() {
    let source = "var n = nearestKey(time).index;\r\n\
        if (key(n).time > time) { n--; }\r\n\
        try { /* Before the first key there is none to ask for. */\r\n\
          n < numKeys && key(0);\r\n\
          $bm_rt = (t = time - key(n).time, v = velocityAtTime(key(n).time - 0.01), value + v * Math.sin(t * 9) / Math.exp(t));\r\n\
        } catch (error) { $bm_rt = value; }";
    assert_moves(&mover(formula(three_keys(), source), json!([])), |time| {
        let seconds = (time - 12.0).max(0.0) / 10.0;
        [keyed(time) + 50.0 * (seconds * 9.0).sin() / seconds.exp(), 0.0]
    });
}

#[test]
fn links_lead_to_layers_shapes_and_controls() {
    let slider = json!({"ty": 5, "nm": "Größe", "mn": "ADBE Slider Control", "ix": 1, "ef": [
        {"ty": 0, "nm": "Slider", "mn": "ADBE Slider Control-0001", "ix": 1, "v": moving(json!([0]), json!([30]), json!({}))}]});
    let group =
        json!({"ty": "gr", "nm": "Box", "it": [with(rect([0.0, 0.0, 6.0, 8.0]), json!({"nm": "Path"}))]});
    let others = json!([
        {"ty": 3, "nm": "Guide 2", "ind": 2, "ks": {"p": three_keys()}, "ef": [slider]},
        {"ty": 3, "nm": "Echo", "ind": 7, "ks": {"p": formula(still([0, 0]), "$bm_rt = thisComp.layer(2).position * 2;")}},
        {"ty": 4, "nm": "Split", "ks": {"p": {"s": true, "x": still(3), "y": still(4)}}, "shapes": [group]},
    ]);
    let slid = |time: f64| [time.min(10.0) * 3.0, 0.0];
    let cases: [(&str, PositionAt<'_>); 8] = [
        ("thisComp.layer('Guide 2').transform.position", &|time| [keyed(time), 0.0]),
        ("thisComp.layer('Guide ' + (index + 1))('ADBE Transform Group')('Position').value", &|time| {
            [keyed(time), 0.0]
        }),
        ("thisComp.layer(7).transform.position.valueAtTime(time - 0.3)", &|time| {
            [keyed(time - 3.0) * 2.0, 0.0]
        }),
        ("[thisComp.layer(2).effect('Gr\\xF6\\u00DFe')('Slider'), 0]", &slid),
        ("[thisComp.layer(2)('Effects')(1)('ADBE Slider Control-0001'), 0]", &slid),
        ("thisComp.layer('Split').position", &|_| [3.0, 4.0]),
        ("thisComp.layer('Split').content('Box').content('Path').size", &|_| [6.0, 8.0]),
        // A property that reads itself sees its keyframes.
        ("transform.position + [1, 1]", &|_| [6.0, 7.0]),
    ];
    for (source, expected) in cases {
        assert_moves(
            &mover(formula(still([5, 6]), &format!("$bm_rt = {source};")), others.clone()),
            expected,
        );
    }
}

#[test]
fn a_path_can_loop_and_be_linked_to() {
    let triangle = |side: i32| json!([{"c": true, "v": [[0, 0], [side, 0], [0, side]]}]);
    let growing = formula(moving(triangle(10), triangle(30), json!({})), "$bm_rt = loopOut('pingpong');");
    let linked = formula(path(&[[0, 0]], true), "$bm_rt = thisComp.layer('Master').content('Path 1').path;");
    let source = animation(json!([
        layer(json!([{"ty": "sh", "ks": linked}, fill([1, 0, 0])])),
        {"ty": 4, "nm": "Master", "op": 1, "shapes": [{"ty": "sh", "nm": "Path 1", "ks": growing}]},
    ]));
    assert_bounds(&source, 5.0, [0.0, 0.0, 20.0, 20.0]);
    assert_bounds(&source, 18.0, [0.0, 0.0, 14.0, 14.0]);
}

#[test]
fn a_formula_covers_all_the_times_at_which_its_layer_counts() {
    let clock = || json!({"p": formula(still([0, 0]), "$bm_rt = [time * 10, 0];")});
    let square = || block([500.0, 500.0, 2.0, 2.0]);
    let page = |layers: Value| {
        let inner = with(square(), json!({"ip": -100, "op": 300, "ks": clock()}));
        with(
            animation(layers),
            json!({"w": 1000, "h": 1000, "op": 40, "assets": [{"id": "inner", "layers": [inner]}]}),
        )
    };
    let holding = |more: Value| page(json!([with(json!({"ty": 0, "refId": "inner"}), more)]));
    assert_moves(&holding(json!({"st": 30, "sr": 0.5})), |time| [(time - 30.0) * 2.0, 0.0]);
    assert_moves(&holding(json!({"tm": moving(json!([20]), json!([10]), json!({}))})), |time| {
        [200.0 - time.min(10.0) * 10.0, 0.0]
    });
    assert_moves(&holding(json!({"tm": formula(still(0), "$bm_rt = time * 5;")})), |time| [time * 5.0, 0.0]);
    let brief_parent = json!({"ty": 3, "ind": 1, "ip": 0, "op": 1, "ks": clock()});
    assert_moves(&page(json!([with(square(), json!({"parent": 1})), brief_parent])), |time| [time, 0.0]);
}

/// A formula of `time`, as text and as its value at each whole frame.
fn random_formula(random: &mut fastrand::Rng, depth: u8) -> (String, Vec<f64>) {
    if depth == 0 {
        let number = f64::from(random.u8(1..9)) / 2.0;
        let times = (0..40).map(|frame| f64::from(frame) / 10.0);
        return if random.bool() {
            ("time".into(), times.collect())
        } else {
            (number.to_string(), vec![number; 40])
        };
    }
    let [(a, left), (b, right), (c, third)] = [(); 3].map(|()| random_formula(random, depth - 1));
    let (text, function): (String, fn(f64, f64, f64) -> f64) = match random.u8(..5) {
        0 => (format!("({a} - {b} - {c})"), |a, b, c| a - b - c),
        1 => (format!("({a}+{b}*{c}/8)"), |a, b, c| a + b * c / 8.0),
        2 => (format!("sub({a}, - {b})"), |a, b, _| a + b),
        3 => (format!("Math.max({a}, {b}, {c})"), |a, b, c| a.max(b).max(c)),
        _ => (format!("({a} < 1.234 || !({b} > 1.234) ? {c} : Math.cos({c}))"), |a, b, c| {
            if a < 1.234 || b <= 1.234 { c } else { c.cos() }
        }),
    };
    (text, (0..40).map(|frame| function(left[frame], right[frame], third[frame])).collect())
}

#[test]
fn random_formulas_are_right_at_each_whole_frame() {
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..40 {
        let (text, values) = random_formula(&mut random, 3);
        let source = mover(formula(still([0, 0]), &format!("$bm_rt = [{text}, 0];")), json!([]));
        let library = read(Options::new(), source.to_string()).unwrap();
        assert_eq!(library.warnings(), [], "{text}");
        for (frame, value) in library.clip("wave").unwrap().frames().iter().zip(values) {
            let x = library[frame.sprite].drawing().bounds().min.x - 500.0;
            assert!((f64::from(x) - value).abs() < 0.01, "{text}: {x} is not {value}");
        }
    }
}

#[test]
fn any_other_expression_says_why_it_keeps_its_keyframes() {
    let doubling: String =
        (0..40).map(|n| format!("function f{n}() {{ return f{0}() + f{0}(); }}", n + 1)).collect();
    let cases = [
        ("$bm_rt = wiggle(2, 9);".to_owned(), "`wiggle`"),
        ("try { $bm_rt = random(); } catch (e) { $bm_rt = [0, 0]; }".to_owned(), "`random`"),
        ("for (i = 0; i < 3; i++) {}".to_owned(), "`for`"),
        ("$bm_rt = thisComp.layer('Gone').position;".to_owned(), "the layer `Gone` is not there"),
        ("$bm_rt = [1 / (time - 2), 0];".to_owned(), "not a number"),
        ("$bm_rt = [1, 2".to_owned(), "cut short"),
        ("function f() { return f(); } f()".to_owned(), "200 levels"),
        ("(".repeat(999), "64 levels"),
        (format!("1{}", "+1".repeat(2000)), "200 levels"),
        ("1;".repeat(9999), "4096 tokens"),
        (format!("s = 'abc';{}", "s += s;".repeat(50)), "1024 bytes"),
        (format!("{doubling} function f40() {{ return 1; }} f0()"), "steps"),
    ];
    for (source, cause) in cases {
        let source = mover(formula(still([5, 6]), &source), json!([]));
        let (library, id) = frame(&source, 0.0);
        let [warning] = library.warnings() else { panic!("{cause}: {:?}", library.warnings()) };
        assert_eq!(warning.element, "layer art");
        assert!(
            warning.cause.starts_with("an expression is not run") && warning.cause.contains(cause),
            "{warning}"
        );
        assert_eq!(library[id].drawing().bounds().min, vec2(505.0, 506.0));
    }
}
