//! Clips that are longer than the atlas, and clips that fit.

use spritekiln::Art;

use super::*;

/// A clip of a file, at 60 frames a second.
fn long_clip(frames: u32) -> (Library, Clip) {
    let mut art = Art::new("clip");
    let names = Vec::from_iter((0..frames).map(|frame| frame.to_string()));
    for (name, frame) in names.iter().zip(0..) {
        art.push(name, badge(frame));
    }
    art.push_clip("all", names.iter().map(|name| (name.as_str(), 1.0 / 60.0))).unwrap();
    let mut library = Library::new();
    library.add(art).unwrap();
    let clip = library.clip("all").unwrap();
    (library, clip)
}

#[test]
fn z6_a_lottie_of_900_frames_starts_at_once_and_plays_within_its_budget() {
    let source = r#"{"v":"5.7.0","fr":60,"ip":0,"op":900,"w":200,"h":200,"layers":[{"ty":4,"ip":0,"op":900,"st":0,"ks":{},
        "shapes":[{"ty":"el","p":{"a":0,"k":[100,100]},"s":{"a":1,"k":[
            {"t":0,"s":[100,190],"o":{"x":0,"y":0},"i":{"x":1,"y":1}},{"t":900,"s":[190,100]}]}},
        {"ty":"fl","c":{"a":0,"k":[1,0,0,1]},"o":{"a":0,"k":100}}]}]}"#;
    let mut library = Library::new();
    library.add(lottie::parse(source).unwrap()).unwrap();
    let clip = library.clips().next().unwrap().1.clone();
    assert_eq!(clip.frames().len(), 900);
    let mut game = game_with(budget(4 * MIB), &library, [200, 200], |frame| {
        frame.draw(clip.sprite_at(frame.seconds()));
    });
    assert!(game.frame().bake_report().baked <= 4, "{}", game.frame().bake_report());
    let stats = play(&mut game, 900);
    assert!(
        stats.iter().all(|stats| stats.atlas_bytes <= 4 * MIB && stats.wrong_scale == 0 && stats.quads == 1)
    );
    // No frame is baked twice.
    assert!(stats.iter().map(|stats| stats.baked_texels).sum::<u64>() < 900 * 150 * 150);
}

#[test]
fn the_frames_of_a_clip_are_baked_before_they_show_at_any_speed_and_backwards() {
    let (library, clip) = long_clip(300);
    let (in_code, ids) = badges(300);
    let cases = [
        (&library, clip.clone(), 1.0),
        (&library, clip.clone(), 0.3),
        (&library, clip.clone(), 3.0),
        (&library, clip.reversed(), 1.0),
        (&in_code, Clip::from_sprites(ids, 60.0).unwrap(), 1.0),
    ];
    for (library, clip, speed) in cases {
        let mut late_frames = Vec::new();
        let mut game = game_with(budget(2 * MIB), library, [150, 150], |frame| {
            let shown = clip.sprite_at(frame.seconds() * speed);
            if frame.renderer().regions(shown).first().is_none_or(|region| region.scale != 3.0) {
                late_frames.push((frame.seconds() * 60.0).round() as u32);
            }
            frame.draw(Sprite::new(shown).at([75.0; 2]).scaled(3.0));
        });
        play(&mut game, 90);
        drop(game);
        assert!(late_frames.iter().all(|frame| *frame <= 4), "{late_frames:?} at {speed}");
    }
}

#[test]
fn a_clip_that_fits_stays_resident() {
    let (library, clip) = long_clip(40);
    let mut game = game(&library, [150, 150], |frame| {
        frame.draw(Sprite::new(clip.sprite_at(frame.seconds())).at([75.0; 2]).scaled(3.0));
    });
    play(&mut game, 45);
    assert!(play(&mut game, 200).iter().all(is_idle));
}
