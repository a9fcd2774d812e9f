//! What playing a puppet bakes, and what it allocates.

use spritekiln::FrameStats;
use spritekiln::app::Replay;

use super::*;

fn game<'a>(library: &Library, update: impl FnMut(&mut Frame) + 'a) -> Replay<'a> {
    App::new("test", [400.0, 400.0]).replay(library.clone(), [400, 400], update).unwrap()
}

#[track_caller]
fn play(game: &mut Replay<'_>, frames: usize) -> Vec<FrameStats> {
    let stats = Vec::from_iter((0..frames).map(|_| game.play(1).unwrap().frame().stats()));
    assert!(stats.iter().all(|stats| stats.missing == 0));
    stats
}

fn baked(stats: &[FrameStats]) -> u64 {
    stats.iter().map(|stats| stats.baked_texels).sum()
}

#[test]
fn layers_that_only_move_turn_scale_and_fade_bake_nothing_once_they_are_resident() {
    let keyed = |key: &str, from: Value, to: Value| {
        let transform = with(json!({"p": still([32, 32])}), json!({key: moving(from, to, json!({}))}));
        let shapes =
            json!([{"ty": "el", "s": still([20, 9 + key.as_bytes()[0] % 9])}, stroke(2), fill([0, 1, 0])]);
        with(layer(shapes), json!({"ks": transform}))
    };
    let layers = json!([
        keyed("p", json!([-20, 0]), json!([70, 50])),
        keyed("r", json!([0]), json!([400])),
        keyed("s", json!([0, 0]), json!([250, 120])),
        keyed("o", json!([100]), json!([0])),
    ]);
    let (library, puppet) = puppet_of(&animation(layers));
    assert_eq!(live_reasons(&puppet), [""; 0]);
    let mut game = game(&library, |frame| {
        // The second loop is slower, so it shows times that the first did not.
        let seconds = frame.seconds().min(2.0) + (frame.seconds() - 2.0).max(0.0) * 0.37;
        frame.draw(Sprite::new(puppet.at(seconds)).scaled(5.0));
    });
    assert!(baked(&play(&mut game, 120)) > 0);
    assert_eq!(baked(&play(&mut game, 360)), 0);
}

#[test]
fn a_crowd_at_many_times_is_one_draw_call_that_bakes_nothing() {
    let library = read(Options::new().puppets().size([64.0; 2]), SCOUT).unwrap();
    let puppet = library.puppet("wave").unwrap();
    assert_eq!((puppet.parts().count(), live_reasons(&puppet).len()), (21, 0));
    let mut game = game(&library, |frame| {
        for number in 0..200 {
            let place = vec2((number % 20) as f32 * 18.0 + 30.0, (number / 20) as f32 * 33.0 + 70.0);
            frame.draw(Sprite::new(puppet.at(frame.seconds() + number as f32 * 0.0183)).at(place));
        }
    });
    play(&mut game, 30);
    let stats = play(&mut game, 60);
    assert!(stats.iter().all(|stats| (stats.sprites, stats.draw_calls, stats.baked_texels) == (4200, 1, 0)));
}

#[test]
fn only_the_shape_that_changes_is_baked_as_it_plays_and_it_is_on_time() {
    let blob =
        json!({"ty": "el", "p": still([32, 32]), "s": moving(json!([4, 8]), json!([8, 4]), json!({}))});
    let groups = json!([{"ty": "gr", "it": [blob, fill([0, 0, 1])]}, {"ty": "gr", "it": [rect([0.0, 0.0, 64.0, 64.0]), fill([1, 0, 0])]}]);
    let source = animation(json!([layer(groups)])).to_string();
    let options = Options::new().frame_rate(60.0).anchor([0.0, 0.0]);

    let library = read(options.clone(), &source).unwrap();
    let clip = library.clip("wave").unwrap();
    let mut whole =
        game(&library, |frame| frame.draw(Sprite::new(clip.sprite_at(frame.seconds())).scaled(4.0)));

    let library = read(options.puppets(), &source).unwrap();
    let puppet = library.puppet("wave").unwrap();
    let mut parts = game(&library, |frame| frame.draw(Sprite::new(puppet.at(frame.seconds())).scaled(4.0)));

    let stats = play(&mut parts, 60);
    assert!(stats[5..].iter().all(|stats| stats.wrong_scale == 0));
    assert!(baked(&stats) * 10 < baked(&play(&mut whole, 60)));
}

#[test]
fn loading_does_not_work_out_each_frame() {
    let spokes = json!({"ty": "sr", "sy": 1, "pt": still(500), "ir": still(9), "or": moving(json!([10]), json!([30]), json!({}))});
    let source = animation(json!([layer(json!([spokes, fill([1, 0, 0])]))])).to_string();
    let allocated = |options: Options| {
        allocation_counter::measure(|| drop(read(options.frame_rate(500.0), &source).unwrap())).bytes_total
    };
    assert!(allocated(Options::new().puppets()) * 10 < allocated(Options::new()));
}

#[test]
fn a_steady_list_of_poses_allocates_nothing() {
    let library = read(Options::new().puppets(), SCOUT).unwrap();
    let puppet = library.puppet("wave.walk").unwrap();
    let mut list = DrawList::new();
    let mut fill = |seconds: f32| {
        list.clear();
        list.extend((0..100).map(|number| Sprite::new(puppet.at(seconds + number as f32 * 0.007))));
    };
    fill(0.0);
    assert_eq!(allocation_counter::measure(|| fill(0.3)).count_total, 0);
}

#[test]
fn the_drawings_of_a_frame_by_frame_animation_are_baked_just_before_they_show() {
    let drawing = |frame: i32| {
        with(block([0.0, 0.0, 40.0, f64::from(frame + 1)]), json!({"ip": frame, "op": frame + 1}))
    };
    let (library, puppet) =
        puppet_of(&with(animation((0..60).map(drawing).collect()), json!({"op": 60, "fr": 30})));
    let mut late_frames = 0;
    let mut game = game(&library, |frame| {
        let pose = puppet.at(frame.seconds());
        late_frames += usize::from(frame.renderer().regions(pose.sprites()[0]).is_empty());
        frame.draw(Sprite::new(pose));
    });
    assert!(game.frame().bake_report().baked <= 4, "{}", game.frame().bake_report());
    play(&mut game, 120);
    drop(game);
    assert_eq!(late_frames, 0);
}
