//! Clips and their players.

use spritekiln_core::*;

fn sprites(count: usize) -> Vec<SpriteId> {
    let mut library = Library::new();
    (0..count).map(|number| library.insert(number.to_string(), Drawing::default()).unwrap()).collect()
}

/// The frames that show in the middle of each tenth of a second.
fn shown(clip: &Clip, steps: usize) -> Vec<usize> {
    let mut player = ClipPlayer::new();
    let step = |number: usize| {
        _ = player.advance(clip, if number == 0 { 0.05 } else { 0.1 });
        assert_eq!(player.sprite(clip), clip.sprite_at(number as f32 * 0.1 + 0.05));
        player.sprite(clip).index()
    };
    (0..steps).map(step).collect()
}

#[test]
fn s5_a_long_step_fires_the_event_and_the_finish_once() {
    let ids = sprites(5);
    let clip = Clip::from_sprites(ids.clone(), 10.0).unwrap().labeled(2, "hit").unwrap().once();
    let mut player = ClipPlayer::new();
    assert_eq!(Vec::from_iter(player.advance(&clip, 2.0)), [ClipEvent::Label("hit"), ClipEvent::Finished]);
    assert_eq!(player.advance(&clip, 2.0).count(), 0);
    assert!(player.is_finished() && player.sprite(&clip) == ids[4]);
    assert!(size_of::<ClipPlayer>() <= 12);
}

#[test]
fn each_way_of_playing_has_its_order() {
    let clip = Clip::from_sprites(sprites(3), 10.0).unwrap();
    assert_eq!(shown(&clip, 7), [0, 1, 2, 0, 1, 2, 0]);
    assert_eq!(shown(&clip.once(), 7), [0, 1, 2, 2, 2, 2, 2]);
    assert_eq!(shown(&clip.repeated(2), 7), [0, 1, 2, 0, 1, 2, 2]);
    assert_eq!(shown(&clip.reversed(), 7), [2, 1, 0, 2, 1, 0, 2]);
    assert_eq!(shown(&clip.ping_pong(), 7), [0, 1, 2, 1, 0, 1, 2]);
    assert_eq!(shown(&clip.ping_pong().once(), 7), [0, 1, 2, 1, 0, 0, 0]);
    assert_eq!(shown(&clip.ping_pong().repeated(2), 11), [0, 1, 2, 1, 0, 1, 2, 1, 0, 0, 0]);
    assert_eq!(shown(&clip.once().ping_pong().reversed().looping(), 7), [2, 1, 0, 1, 2, 1, 0]);
    assert_eq!(shown(&Clip::from_sprites(sprites(1), 10.0).unwrap().ping_pong().once(), 3), [0, 0, 0]);
    let uneven = Clip::new(sprites(3).into_iter().zip([0.3, 0.0, 0.1])).unwrap();
    assert_eq!(shown(&uneven, 5), [0, 0, 0, 2, 0]);
}

#[test]
fn speed_pause_and_seek() {
    let clip = Clip::from_sprites(sprites(10), 10.0).unwrap();
    let clip = clip.labeled(3, "step").unwrap().labeled(7, "land").unwrap();
    let mut player = ClipPlayer::new();
    player.set_speed(2.0);
    assert_eq!((player.advance(&clip, 0.1).count(), player.frame(&clip)), (0, 2));
    player.set_paused(true);
    assert_eq!((player.advance(&clip, 5.0).count(), player.frame(&clip)), (0, 2));
    player.set_paused(false);
    player.seek(&clip, clip.time_of("land").unwrap());
    assert_eq!(Vec::from_iter(player.advance(&clip, 0.0)), [ClipEvent::Label("land")]);
    for bad_step in [f32::NAN, f32::INFINITY, -1.0] {
        assert_eq!((player.advance(&clip, bad_step).count(), player.frame(&clip)), (0, 7));
    }
    assert!(clip.time_of("lnad").unwrap_err().to_string().contains("`land`"));
}

#[test]
fn steps_that_add_up_to_a_frame_reach_it() {
    let (clip, mut player) = (Clip::from_sprites(sprites(12), 12.0).unwrap(), ClipPlayer::new());
    for step in 1..=600 {
        _ = player.advance(&clip, 1.0 / 60.0);
        assert_eq!(player.frame(&clip), step / 5 % 12, "at step {step}");
    }
}

#[test]
fn events_are_the_same_however_time_is_cut_up() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        // Sixteenths add up exactly, so the expected events can be counted in whole numbers.
        let lengths: Vec<u32> =
            (0..random.usize(1..6)).map(|frame| random.u32(u32::from(frame == 0)..5)).collect();
        let frames =
            sprites(lengths.len()).into_iter().zip(lengths.iter().map(|length| *length as f32 / 16.0));
        let labeled = |clip: Clip, frame: usize| clip.labeled(frame, frame.to_string()).unwrap();
        let plays = random.u16(0..4);
        let clip = (0..lengths.len()).fold(Clip::new(frames).unwrap(), labeled).repeated(plays);
        let steps: Vec<u32> = (0..random.usize(1..12)).map(|_| random.u32(0..20)).collect();

        let (total, mut time, mut expected) = (steps.iter().sum::<u32>(), 0, Vec::new());
        for number in (0..).take_while(|number| plays == 0 || *number <= lengths.len() * usize::from(plays)) {
            if time > total {
                break;
            }
            let is_over = plays > 0 && number == lengths.len() * usize::from(plays);
            expected.push(if is_over { "end".to_owned() } else { (number % lengths.len()).to_string() });
            time += lengths[number % lengths.len()];
        }
        let mut player = ClipPlayer::new();
        let events = steps.iter().flat_map(|step| player.advance(&clip, *step as f32 / 16.0));
        let name = |event| if let ClipEvent::Label(label) = event { label } else { "end" };
        assert_eq!(Vec::from_iter(events.map(name)), expected, "{lengths:?} x {plays} in {steps:?}");
    }
}

#[test]
fn a_clip_that_cannot_play_is_an_error() {
    let ids = sprites(2);
    for seconds in [[0.0, 0.0], [1.0, -0.5], [1.0, f32::NAN], [1.0, f32::INFINITY]] {
        assert!(Clip::new(ids.iter().copied().zip(seconds)).is_err(), "{seconds:?}");
    }
    assert!(Clip::from_sprites([], 10.0).is_err());
    assert!(Clip::from_sprites(ids, 10.0).unwrap().labeled(2, "late").is_err());
}

#[test]
fn d5_a_step_of_a_century_reports_a_thousand_runs_and_ends_in_the_right_place() {
    let sprite = Library::new().insert("a", Drawing::default()).unwrap();
    let clip = Clip::new([(sprite, 4.0), (sprite, 3.0)]).unwrap().labeled(1, "step").unwrap();
    let mut player = ClipPlayer::new();
    assert_eq!(player.advance(&clip, 3e9).count(), 1001);
    assert_eq!((player.seconds(&clip), player.frame(&clip)), (4.0, 1));
    assert_eq!(player.advance(&clip, 7.0 * 1000.0).count(), 1000);
    assert_eq!(ClipPlayer::new().advance(&clip.repeated(5000), 3e9).last(), Some(ClipEvent::Finished));
}
