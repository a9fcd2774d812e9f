//! What reaches the game.

use serde_json::json;
use spritekiln_core::{Color, HitShape};

use super::*;

fn with_tiles(tiles: &str) -> String {
    TILESET.replace("</tileset>", &format!("{tiles}</tileset>"))
}

#[test]
fn m3_each_frame_of_a_tile_lasts_its_own_time() {
    let frames = [(7, 100), (2, 50), (19, 300)]
        .map(|(id, time)| format!(r#"<frame tileid="{id}" duration="{time}"/>"#))
        .concat();
    let tileset = with_tiles(&format!(r#"<tile id="0"><animation>{frames}</animation></tile>"#));
    let mut loaded = read(tmx(&(tileset + &layer("1,0,0,0,0,0")))).unwrap();
    for (step, corner) in [(0.0, "16, 8"), (0.12, "16, 0"), (0.2, "32, 24"), (0.14, "16, 8")] {
        loaded.0.update(step);
        assert_eq!(
            drawn(&mut loaded, Camera::with_scale(1.0, [24, 16]))[0].0,
            format!("set.png: 8 x 8 at {corner}")
        );
    }
}

#[test]
fn m5_parallax_multiplies_through_groups_and_counts_from_the_views_centre() {
    let inner = layer("1,0,0,0,0,0").replace("<layer", r#"<layer parallaxx="0.5""#);
    let map = tmx(&format!(r#"{TILESET}<group parallaxx="0.5">{inner}</group>"#))
        .replace("<map", r#"<map parallaxoriginx="-50""#);
    let mut loaded = read(map).unwrap();
    for window in [[200, 100], [1920, 1080], [333, 777]] {
        let camera = Camera::with_scale(1.0, window).looking_at([350.0, 0.0]);
        assert_eq!(drawn(&mut loaded, camera)[0].1, vec2(4.0 + 300.0, 4.0));
    }
}

#[test]
fn shapes_are_data_and_are_not_drawn() {
    let objects = r#"<objectgroup draworder="index"><object name="door" type="exit" x="10" y="20" width="4" height="2" rotation="90"/>
        <object x="2" y="2" width="6" height="6"><ellipse/></object><object x="5" y="5"><polygon points="0,0 4,0 0,4"/></object>
        <object x="5" y="5"><polyline points="0,0 -4,1"/></object><object x="7" y="9"><point/></object>
        <object id="9" width="9" height="9"><text>Keep out</text></object></objectgroup>"#;
    let mut loaded = read(tmx(objects)).unwrap();
    assert_eq!(drawn(&mut loaded, Camera::with_scale(1.0, [99, 99])), []);
    let [door, disc, ramp, path, spot, sign] = &loaded.0.layers()[0].objects[..] else { panic!() };
    let turned = door.area().unwrap().bounds();
    assert!(
        door.class == "exit"
            && turned.min.abs_diff_eq(vec2(8.0, 20.0), 1e-4)
            && turned.max.abs_diff_eq(vec2(10.0, 24.0), 1e-4)
    );
    assert_eq!(disc.area(), Some(&HitShape::Circle { center: vec2(5.0, 5.0), radius: 3.0 }));
    assert_eq!(
        ramp.area(),
        Some(&HitShape::Polygon([vec2(5.0, 5.0), vec2(9.0, 5.0), vec2(5.0, 9.0)].into()))
    );
    assert_eq!(path.shape, ObjectShape::Line(vec![vec2(5.0, 5.0), vec2(1.0, 6.0)]));
    assert_eq!(
        (&spot.shape, spot.position, sign.text.as_deref()),
        (&ObjectShape::Point, vec2(7.0, 9.0), Some("Keep out"))
    );
    assert_says(&loaded.1.warnings()[0], &["level.tmx", "object 9", "text"]);
}

#[test]
fn a_tile_has_its_collision_shapes_and_properties() {
    let tile = r#"<tile id="1" class="spike"><properties><property name="harm" type="float" value="1.5"/></properties>
        <objectgroup><object x="0" y="6" width="8" height="2"/></objectgroup></tile>"#;
    let (map, _) = read(tmx(&(with_tiles(tile) + &layer("0,0,0,0,0,2")))).unwrap();
    assert_eq!(map.tile(map.tile_named("spike").unwrap()).unwrap().properties["harm"].as_f32(), Some(1.5));
    assert_eq!(
        Vec::from_iter(map.hit_shapes(0, [2, 1])),
        [HitShape::Rect(Rect::new([16.0, 14.0], [8.0, 2.0]))]
    );
}

#[test]
fn properties_of_every_type_in_json() {
    let entry =
        |name: &str, value| json!({"name": name, "type": name, "value": value, "propertytype": "Loot"});
    let properties = [
        entry("bool", json!(true)),
        entry("color", json!("#80ff0000")),
        entry("file", json!("a.ogg")),
        entry("object", json!(7)),
        entry("string", json!("a <b>\nc")),
        entry("class", json!({"gold": 3})),
    ];
    let (map, _) = read(forms::tmj(json!({"type": "objectgroup", "properties": properties}))).unwrap();
    let class = Property::Class("Loot".into(), [("gold".into(), Property::Int(3))].into());
    let expected = [
        Property::Bool(true),
        class,
        Property::Color(Color::rgba(255, 0, 0, 128)),
        Property::File("a.ogg".into()),
        Property::Object(7),
        Property::String("a <b>\nc".into()),
    ];
    assert_eq!(Vec::from_iter(map.layers()[0].properties.values().cloned()), expected);
}

#[test]
fn two_maps_share_the_sprites_of_a_tileset() {
    let (_, mut library) = read(tmx(TILESET)).unwrap();
    Options::new().file_name("other.tmx").files(files()).parse(tmx(TILESET), &mut library).unwrap();
    assert_eq!(library.sprites().count(), 20);
}

#[test]
fn an_isometric_tileset_has_its_shapes_on_the_floor_of_its_tiles() {
    let tileset = with_tiles(
        r#"<grid orientation="isometric" width="8" height="4"/>
        <tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>"#,
    );
    let (map, _) = read(tmx(&(tileset + &layer("1,0,0,0,0,0")))).unwrap();
    let floor = map.tile(map.get(0, [0, 0]).unwrap().tile()).unwrap().shapes[0].area().unwrap();
    assert_eq!(floor.bounds(), Rect::new([0.0, 4.0], [8.0, 4.0]));
    assert!(floor.contains([4.0, 6.0]) && !floor.contains([0.5, 4.5]));
}

#[test]
fn hexagons_of_odd_sizes_step_by_whole_pixels_as_in_the_editor() {
    for (height, side, step) in [(65, 33, 49.0), (64, 33, 48.0), (65, 32, 48.0)] {
        let shape = format!(r#""hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="{side}""#);
        let map = tmx("")
            .replace(r#""orthogonal""#, &shape)
            .replace(r#"height="8""#, &format!(r#"height="{height}""#));
        assert_eq!(read(map).unwrap().0.layout().cell_area([0, 10]).min.y, 10.0 * step);
    }
}

#[test]
fn an_object_of_tiled_1_9_keeps_its_class_over_its_templates() {
    let files = files().with("enemy.tx", r#"<template><object class="Minion"/></template>"#);
    let objects = r#"<objectgroup><object template="enemy.tx" class="Boss"/><object template="enemy.tx"/></objectgroup>"#;
    let (map, _) = read_with(files, tmx(objects)).unwrap();
    assert_eq!(Vec::from_iter(map.objects().map(|object| &*object.class)), ["Boss", "Minion"]);
}

#[test]
fn objects_on_an_isometric_map_are_ordered_by_their_y_on_screen() {
    let objects = r#"<object id="1" name="front" x="24" y="8"/><object id="2" name="back" x="8" y="16"/>"#;
    let names = |orientation: &str, order: &str| {
        let map = tmx(&format!(r#"<objectgroup draworder="{order}">{objects}</objectgroup>"#));
        let (map, _) = read(map.replace("orthogonal", orientation)).unwrap();
        Vec::from_iter(map.objects().map(|object| object.name.clone()))
    };
    assert_eq!(names("isometric", "topdown"), ["back", "front"]);
    assert_eq!(names("isometric", "index"), ["front", "back"]);
    assert_eq!(names("orthogonal", "topdown"), ["front", "back"]);
}

#[test]
fn an_old_image_layer_is_placed_by_its_x_and_y() {
    let offset = |map: String| read(map).unwrap().0.layers()[0].offset;
    let xml = |place: &str| tmx(&format!(r#"<imagelayer {place}><image source="set.png"/></imagelayer>"#));
    assert_eq!(offset(xml(r#"x="16" y="-4""#)), vec2(16.0, -4.0));
    assert_eq!(offset(xml(r#"x="16" y="-4" offsetx="1" offsety="2""#)), vec2(1.0, 2.0));
}

#[test]
fn images_inside_a_map_and_inside_a_tileset_are_read() {
    use base64::Engine;

    let image = |width: u32| {
        let mut png = std::io::Cursor::new(Vec::new());
        RgbaImage::from_pixel(width, 8, [255; 4].into()).write_to(&mut png, ImageFormat::Png).unwrap();
        let base64 = base64::engine::general_purpose::STANDARD.encode(png.into_inner());
        let (start, end) = base64.split_at(20);
        format!("<image format='png'><data encoding='base64'>\r\n {start}\r\n {end}\r\n</data></image>")
    };
    let tileset = |attributes: &str, width| {
        format!(r#"<tileset {attributes} name="set" tilewidth="8" tileheight="8">{}</tileset>"#, image(width))
    };
    let body = format!(
        r#"{}<tileset firstgid="3" source="sets/b.tsx"/>{}<imagelayer name="sky">{}</imagelayer>
        <imagelayer name="torn"><image><data encoding="base64">!</data></image></imagelayer>"#,
        tileset(r#"firstgid="1""#, 16),
        layer("2,5,0,0,0,0"),
        image(5),
    );
    let mut loaded = read_with(Files::new().with("sets/b.tsx", tileset("", 24)), tmx(&body)).unwrap();
    let seen = drawn(&mut loaded, Camera::with_scale(1.0, [64, 64]));
    let expected = [("level.tmx#image1", 8.0), ("sets/b.tsx#image1", 8.0), ("level.tmx#image2", 5.0)];
    assert_eq!(seen.len(), expected.len(), "{seen:?}");
    let library = &loaded.1;
    for ((name, _), (image, width)) in seen.iter().zip(expected) {
        assert_says(name, &[image]);
        assert_eq!(library[library.sprite(name).unwrap()].size(), vec2(width, 8.0));
    }
    let [warning] = library.warnings() else { panic!("{:?}", library.warnings()) };
    assert_says(warning, &["level.tmx#image3", "Base64"]);
}
