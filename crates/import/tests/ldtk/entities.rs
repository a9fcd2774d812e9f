//! Entities, and the fields of every kind.

use super::*;

fn entity(name: &str, members: Value) -> Value {
    let plain = json!({"__identifier": name, "iid": format!("iid-{name}"), "defUid": 3, "px": [20, 30],
        "width": 32, "height": 4, "__pivot": [0.5, 1]});
    with(plain, members)
}

fn entity_layer(entities: Value) -> Value {
    json!([layer("Things", "Entities", json!({"entityInstances": entities}))])
}

fn field(kind: &str, value: Value) -> Value {
    json!({"fieldInstances": [{"__identifier": "it", "__type": kind, "__value": value}]})
}

fn property(kind: &str, value: Value) -> (Property, TileMap, Library) {
    let (map, library) = first_map(&project(entity_layer(json!([entity("Door", field(kind, value))]))));
    let property = map.objects().next().unwrap().properties["it"].clone();
    (property, map, library)
}

#[test]
fn an_entity_is_an_object_with_a_box_around_its_pivot() {
    let (map, _) = first_map(&project(entity_layer(json!([entity("Door", json!({"__tags": ["solid"]}))]))));
    let door = map.objects().next().unwrap();
    assert_eq!([&door.name, &door.class, &door.iid, &door.tags[0]], ["Door", "Door", "iid-Door", "solid"]);
    assert_eq!([door.position, door.pivot], [vec2(20.0, 30.0), vec2(0.5, 1.0)]);
    assert_eq!(door.area().unwrap().bounds(), Rect::new([4.0, 26.0], [32.0, 4.0]));
}

#[test]
fn an_entitys_tile_is_fitted_as_its_definition_says() {
    let whole_box = Rect::new([4.0, 26.0], [32.0, 4.0]);
    let cases = [
        ("Stretch", "8 x 8 at 8, 0", whole_box),
        ("FitInside", "8 x 8 at 8, 0", Rect::new([18.0, 26.0], [4.0, 4.0])),
        ("Cover", "8 x 1 at 8, 7", whole_box),
        ("FullSizeCropped", "8 x 4 at 8, 4", Rect::new([16.0, 26.0], [8.0, 4.0])),
        ("FullSizeUncropped", "8 x 8 at 8, 0", Rect::new([16.0, 22.0], [8.0, 8.0])),
        ("NineSlice", "8 x 8 at 8, 0", whole_box),
    ];
    for (mode, part, area) in cases {
        let tile = json!({"__tile": {"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8}});
        let mut source = project(entity_layer(json!([entity("Door", tile)])));
        source["defs"]["entities"] =
            json!([{"uid": 3, "width": 1, "height": 1, "tileRenderMode": mode, "tileOpacity": 0.5}]);
        let (mut map, library) = first_map(&source);
        assert_eq!(drawn(&mut map, &library), [(format!("set.png: {part}"), area.center())], "{mode}");
        let door = map.objects().next().unwrap();
        assert_eq!(Rect::centered(Vec2::ZERO, Vec2::ONE).transformed(door.tile.unwrap().1), area, "{mode}");
        assert_eq!(door.opacity, 0.5);
        assert_eq!(warnings(&library).contains("is stretched"), mode == "NineSlice");
    }
}

#[test]
fn the_editors_icons_give_one_warning_and_only_if_they_are_used() {
    let icon = json!({"__tile": {"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8}});
    for count in [0, 2] {
        let mut source = project(entity_layer(json!(vec![entity("Door", icon.clone()); count])));
        source["defs"]["tilesets"][0] = with(tileset(), json!({"relPath": null, "embedAtlas": "LdtkIcons"}));
        let (map, library) = first_map(&source);
        assert_eq!(map.objects().filter(|object| object.tile.is_none()).count(), count);
        assert_eq!(warnings(&library).matches("part of the LDtk editor").count(), count.min(1));
    }
}

#[test]
fn each_kind_of_field_is_a_property() {
    let text = |text: &str| Property::String(text.to_owned());
    let cases = [
        ("Bool", json!(true), Property::Bool(true)),
        ("Int", json!(-2_000_000_001), Property::Int(-2_000_000_001)),
        ("Float", json!(2), Property::Float(2.0)),
        ("String", json!("Grüß"), text("Grüß")),
        ("Multilines", json!("a\nb"), text("a\nb")),
        ("FilePath", json!("../a.ogg"), Property::File("../a.ogg".to_owned())),
        ("Color", json!("#FF8000"), Property::Color(Color::hex(0xff8000))),
        ("Point", json!({"cx": 2, "cy": 1}), Property::Point(vec2(20.0, 12.0))),
        ("LocalEnum.Item", json!("Key"), text("Key")),
        ("ExternEnum.Item", json!("Key"), text("Key")),
        ("Tile", Value::Null, Property::Null),
        ("Array<LocalEnum.Item>", json!(["Key", null]), Property::List(vec![text("Key"), Property::Null])),
        ("Array<Point>", json!([]), Property::List(Vec::new())),
    ];
    for (kind, value, expected) in cases {
        let (property, _, library) = property(kind, value);
        assert_eq!(property, expected);
        assert_eq!(warnings(&library), "");
    }
    let (property, map, library) =
        property("Tile", json!({"tilesetUid": 1, "x": 8, "y": 0, "w": 16, "h": 8}));
    let Property::Tile(tile) = property else { panic!("{property:?}") };
    assert_eq!(library.name(map.tile(tile).unwrap().sprite()), Some("set.png: 16 x 8 at 8, 0"));
}

#[test]
fn a_field_that_cannot_be_read_is_null_with_a_warning() {
    let cases = [
        ("Int", json!(1e12), "32 bits"),
        ("Color", json!("red"), "`Color`"),
        ("Array<Int>", json!(1), "`Array`"),
        ("Curve", json!(1), "`Curve` is not known"),
        ("EntityRef", json!({"entityIid": "gone"}), "no entity `gone`"),
        ("Tile", json!({"tilesetUid": 9}), "no tileset 9"),
    ];
    for (kind, value, cause) in cases {
        let (property, _, library) = property(kind, value);
        assert_eq!(property, Property::Null);
        assert_says(warnings(&library), &["game.ldtk: level Cave, entity Door, field it", cause]);
    }
}

#[test]
fn a_reference_finds_its_entity_in_a_later_level() {
    let switch = entity("Switch", field("EntityRef", json!({"entityIid": "iid-Gate"})));
    let far = entity_layer(json!([entity("Rock", json!({})), entity("Gate", json!({}))]));
    let levels = json!([level("Near", entity_layer(json!([switch]))), level("Far", far)]);
    let (project, _) = read(&project_of(levels)).unwrap();
    let switch = project.levels[0].map.objects().next().unwrap();
    let Property::Object(id) = switch.properties["it"] else { panic!("{switch:?}") };
    let (level, gate) = project.object(id).unwrap();
    assert_eq!((level, gate.name.as_str()), (1, "Gate"));
}
