//! Sprites, clips, puppets and groups.

use spritekiln::pack::{self, Builder};
use spritekiln::prelude::*;
use spritekiln::{Art, Drawing};
use spritekiln_animate::internal::PuppetExt;

use super::{contact_sheet, library_of, packed, path, through_pack};
use crate::art::document;
use crate::compare::{Tolerance, assert_alike};
use crate::gpu::gpus;
use crate::swf::fixtures::{movie, sampler};

/// A part that is turned is filtered, and its place in the atlas can change the rounding.
const SAME: Tolerance = Tolerance::within(1);

/// Art of every kind, each with a name for its test.
fn samples() -> Vec<(String, Art)> {
    let mut samples = Vec::new();
    for scene in ["filters", "layers", "lighting", "shapes"] {
        samples.push((
            scene.to_owned(),
            svg::Options::new().page(scene).load(path(&format!("tests/scenes/{scene}.svg"))),
        ));
    }
    let swf_bytes = movie(&sampler());
    let others = [
        ("space", svg::load(path("assets/space.svg"))),
        ("robot", svg::Options::new().puppets().load(path("assets/robot.svg"))),
        ("slime", sheet::load(path("assets/slime.json"))),
        ("blast", lottie::load(path("assets/blast.json"))),
        ("fox", lottie::Options::new().size([90.0; 2]).load(path("assets/fox.json"))),
        ("fox-parts", lottie::Options::new().puppets().load(path("assets/fox.json"))),
        ("scout-parts", lottie::Options::new().puppets().load(path("assets/scout.json"))),
        ("swf", swf::Options::new().all_symbols().parse(&swf_bytes)),
        ("swf-parts", swf::Options::new().stage().puppets().parse(&swf_bytes)),
    ];
    samples.extend(others.map(|(name, art)| (name.to_owned(), art)));
    samples.into_iter().map(|(name, art)| (name, art.unwrap())).collect()
}

/// All that a game can ask of a library's art, besides its pictures.
fn facts(library: &Library) -> Vec<String> {
    let clip_facts = |clip: &Clip| {
        let frames = Vec::from_iter(clip.frames().iter().map(|frame| (frame.seconds, frame.labels.clone())));
        format!("{frames:?} {:?}", clip.plays())
    };
    let mut facts = Vec::new();
    for (_, name, asset) in library.sprites() {
        let marks = (Vec::from_iter(asset.hit_shapes()), Vec::from_iter(asset.points()), asset.borders());
        facts.push(format!("{name} {:?} {:?} {marks:?}", asset.bounds(), asset.sampling()));
    }
    for (name, clip) in library.clips() {
        let sprites = Vec::from_iter(clip.frames().iter().map(|frame| library.name(frame.sprite)));
        facts.push(format!("{name} {sprites:?} {}", clip_facts(clip)));
    }
    for (name, puppet) in library.puppets() {
        let pose = puppet.at(0.3);
        let reasons = Vec::from_iter(puppet.parts().map(|part| part.live_reasons.join(", ")));
        facts.push(format!(
            "{name} {:?} {:?} {reasons:?} {}",
            pose.bounds(),
            pose.hit_shapes(),
            clip_facts(puppet.clip())
        ));
    }
    facts
}

#[test]
fn every_kind_of_art_looks_and_measures_as_its_source_does() {
    let libraries =
        samples().into_iter().map(|(name, art)| (name, library_of(art.clone()), through_pack(art)));
    let libraries = Vec::from_iter(libraries);
    for (name, source, from_pack) in &libraries {
        assert_eq!(facts(source), facts(from_pack), "{name}");
    }
    for mut gpu in gpus() {
        for (name, source, from_pack) in &libraries {
            let expected = contact_sheet(&mut gpu, source);
            assert!(expected.pixels().any(|pixel| pixel != &expected[(0, 0)]), "{name} draws nothing");
            assert_alike(&format!("pack-{name}"), &expected, &contact_sheet(&mut gpu, from_pack), SAME);
        }
    }
}

#[test]
fn the_same_art_gives_the_same_bytes() {
    for ((name, one), (_, other)) in samples().into_iter().zip(samples()) {
        assert!(packed(one) == packed(other), "{name}");
    }
}

#[test]
fn the_puppets_of_a_later_file_find_their_own_parts() {
    let fox = || lottie::Options::new().puppets().load(path("assets/fox.json")).unwrap();
    let scout = || lottie::Options::new().puppets().load(path("assets/scout.json")).unwrap();
    let mut source = library_of(scout());
    source.add(fox()).unwrap();
    let bytes = Builder::new().art(scout()).unwrap().art(fox()).unwrap().to_bytes().unwrap();
    let mut from_pack = library_of(pack::parse(bytes).unwrap().art());
    let mut gpu = gpus().next().unwrap();
    assert_alike(
        "pack-two-puppets",
        &contact_sheet(&mut gpu, &source),
        &contact_sheet(&mut gpu, &from_pack),
        SAME,
    );

    // Removing a part removes the puppets of its own file only.
    let part = from_pack.puppet("fox").unwrap().parts().next().unwrap().sprites[0];
    from_pack.remove(part);
    assert!(from_pack.puppet("fox").is_err() && from_pack.puppet("scout").is_ok());
}

fn squiggle(seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let segments: String =
        (0..400).map(|_| format!("L{} {}", random.f32() * 60.0, random.f32() * 60.0)).collect();
    format!("M0 0{segments}")
}

#[test]
fn a_shape_that_repeats_is_stored_once_across_files() {
    let size_with = |seed_of: fn(u64) -> u64| {
        let mut builder = Builder::new();
        for number in 0..40 {
            let body = format!(r##"<path d="{}" fill="#{number:06}"/>"##, squiggle(seed_of(number)));
            builder
                .art(svg::Options::new().whole(format!("shape{number}")).parse(document(64, &body)).unwrap())
                .unwrap();
        }
        builder.to_bytes().unwrap().len()
    };
    // Twenty of these are more than Deflate's window holds.
    assert!(size_with(|number| number % 20) * 10 < size_with(|number| number) * 6);
}

#[test]
fn an_animation_is_stored_as_a_timeline_and_not_as_frames() {
    let size_at =
        |rate| packed(lottie::Options::new().frame_rate(rate).load(path("assets/fox.json")).unwrap()).len();
    let frames_at =
        |rate| lottie::Options::new().frame_rate(rate).load(path("assets/fox.json")).unwrap().sprites().len();
    let bytes_per_frame = (size_at(30.0) - size_at(3.0)) / (frames_at(30.0) - frames_at(3.0));
    assert!(bytes_per_frame < 40, "{bytes_per_frame}");
}

fn square(name: &str, color: &str) -> Art {
    let source = document(8, &format!(r#"<rect id="{name}" width="8" height="8" fill="{color}"/>"#));
    svg::Options::new().file_name(format!("{name}.svg")).parse(source).unwrap()
}

#[test]
fn art_joins_the_group_that_it_was_packed_in() {
    let mut builder = Builder::new();
    builder.group("caves").art(square("bat", "red")).unwrap().group("").art(square("hero", "blue")).unwrap();
    let mut library = Library::new();
    library.add_to("common", pack::parse(builder.to_bytes().unwrap()).unwrap().art()).unwrap();
    builder.art(square("sword", "gray")).unwrap();
    library.reload(pack::parse(builder.to_bytes().unwrap()).unwrap().art()).unwrap();

    let names = |library: &Library| Vec::from_iter(library.sprites().map(|(_, name, _)| name.to_owned()));
    library.remove_group("caves");
    assert_eq!(names(&library), ["hero", "sword"]);
    library.remove_group("common");
    assert!(names(&library).is_empty());
}

#[test]
fn a_reload_keeps_the_ids_and_shows_the_new_art() {
    let open = |color| pack::parse(packed(square("door", color))).unwrap().art();
    let mut library = library_of(open("red"));
    let door = library.sprite("door").unwrap();
    let mut gpu = gpus().next().unwrap();
    let camera = Camera::with_scale(1.0, [2, 2]);
    assert_eq!(gpu.picture(&library, [door], camera, Color::BLACK)[(1, 1)].0, [255, 0, 0, 255]);
    library.reload(open("blue")).unwrap();
    assert_eq!(gpu.picture(&library, [door], camera, Color::BLACK)[(1, 1)].0, [0, 0, 255, 255]);
}

#[test]
fn a_pack_keeps_its_warnings_and_no_folder() {
    let mut art = Art::new("/somewhere/private/ship.svg");
    art.push("ship", Drawing::default());
    art.warn("hull", "it is haunted");
    let library = library_of(pack::Pack::parse_named("art.kiln", packed(art)).unwrap().art());
    assert_eq!(library.warnings()[0].to_string(), "art.kiln: ship.svg: hull: it is haunted");
}

#[test]
fn a_name_that_is_taken_is_refused_and_the_builder_goes_on() {
    let mut builder = Builder::new();
    builder.art(square("door", "red")).unwrap();
    assert!(builder.art(square("door", "blue")).err().unwrap().to_string().contains("door"));
    let pack = pack::parse(builder.art(square("key", "blue")).unwrap().to_bytes().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(pack.art().sprites().map(|(name, _)| name.to_owned())), ["door", "key"]);
    assert!(Builder::new().art(pack.art()).err().unwrap().to_string().contains("it is a pack already"));
}
