//! Files that are damaged or past a limit, and libraries that change under a puppet.

use super::*;

#[test]
fn the_readers_limits_hold_for_puppets() {
    let refused = |source: Value, cause: &str| {
        let error = read(Options::new().puppets(), source.to_string()).unwrap_err().to_string();
        assert!(error.starts_with("art/wave.json: ") && error.contains(cause), "{error}");
    };
    let repeated = |copies: Value, times: usize| {
        let repeaters = vec![json!({"ty": "rp", "c": copies}); times];
        animation(json!([layer([rect([0.0, 0.0, 1.0, 1.0])].into_iter().chain(repeaters).collect())]))
    };
    refused(repeated(still(1_000_000), 1), "a repeater of 1000000 is past the limit");
    refused(repeated(moving(json!([1]), json!([1_000_000]), json!({})), 1), "is past the limit");
    refused(repeated(still(1000), 9), "steps for a frame");
    refused(with(animation(json!([])), json!({"op": 1e9})), "65536 frames");
}

#[test]
fn an_animation_with_too_many_layers_to_cut_up_is_one_live_part_with_a_warning() {
    // Each composition uses the next one eight times, at different times.
    let uses = |level: u8| {
        Value::from_iter((0..8).map(|frame| json!({"ty": 0, "refId": level, "ip": frame, "op": frame + 1})))
    };
    let mut assets = Vec::from_iter((0..6).map(|level| json!({"id": level, "layers": uses(level + 1)})));
    assets.push(json!({"id": 6, "layers": [block([0.0, 0.0, 8.0, 8.0])]}));
    let source = with(animation(uses(0)), json!({"assets": assets}));
    let library = read(Options::new().puppets(), source.to_string()).unwrap();
    let [warning] = library.warnings() else { panic!("{:?}", library.warnings()) };
    assert!(warning.cause.contains("one live part"), "{warning}");
    assert_eq!(library.puppet("wave").unwrap().at(0.3).bounds().size(), vec2(8.0, 8.0));
}

#[test]
fn no_changed_number_makes_loading_or_posing_panic() {
    let mut source = figure([100, 100]);
    let shapes = json!([{"ty": "el", "s": moving(json!([3, 3]), json!([9, 9]), json!({}))}, fill([1, 0, 0]),
        {"ty": "rp", "c": still(2), "tr": {"r": moving(json!([1]), json!([9]), json!({}))}}]);
    source["assets"] = json!([{"id": 1, "layers": [layer(shapes)]}]);
    let inner = json!({"ty": 0, "refId": 1, "w": 9, "h": 9, "sr": 2, "st": 1, "tm": moving(json!([0]), json!([1]), json!({}))});
    source["layers"].as_array_mut().unwrap().push(inner);
    let whole = source.to_string();
    let mut random = fastrand::Rng::with_seed(3);
    let mut loaded = 0;
    for _ in 0..600 {
        let values = ["0", "-1", "3", "1e-9", "1e30", "1e300", "-4e9", "null"];
        let text = with_digits_replaced(&whole, &values, &mut random);
        let Ok(library) = read(Options::new().puppets().frames(8.0..12.0), &text) else { continue };
        loaded += 1;
        for (_, puppet) in library.puppets() {
            let pose = puppet.at(0.05).blended(puppet.at(0.33), 0.7);
            assert!(pose.sprites().iter().all(|id| library.get(*id).is_some()));
        }
    }
    assert!(loaded > 250, "only {loaded} loaded");
}

#[test]
fn a_reload_replaces_the_parts_and_removing_one_drops_the_puppet() {
    let (mut library, old) = puppet_of(&figure([100, 100]));
    let hand = old.part("hand").unwrap();
    let mut source = figure([200, 100]);
    source["layers"].as_array_mut().unwrap().remove(4);
    let options = Options::new().puppets().anchor([0.0, 0.0]).file_name("art/wave.json");
    library.reload(options.parse(source.to_string()).unwrap()).unwrap();
    assert_eq!((library.sprites().count(), library.warnings().len()), (3, 0));
    let new = library.puppet("wave").unwrap();
    assert_near(new.at(0.0).point(hand), [180.0, 80.0]);

    assert!(library.add(options.parse(source.to_string()).unwrap()).is_err());
    library.remove(new.at(0.0).sprites()[0]);
    assert_eq!(library.puppets().count(), 0);
}
