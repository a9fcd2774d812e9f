use spritekiln_core::Camera;
use winit::event::{ElementState, TouchPhase};

use super::*;

fn input() -> Input {
    Input::new(Camera::fit([100.0, 100.0], [100, 100]), 0.0)
}

fn key_press(key: Key, is_repeat: bool) -> RawEvent {
    let modifiers = Modifiers::default();
    RawEvent::KeyPressed(KeyPress { key, logical_key: key, character: None, modifiers, is_repeat })
}

fn touch(id: u64, phase: TouchPhase, x: f32) -> RawEvent {
    RawEvent::Touch { id, phase, pixel: Vec2::new(x, 0.0) }
}

/// Begins a frame that has these events.
fn next_frame(input: &mut Input, events: &[RawEvent]) {
    input.end_frame();
    for event in events {
        input.apply(event);
    }
}

#[test]
fn a_tap_within_one_frame_is_seen_once() {
    let mut input = input();
    next_frame(&mut input, &[key_press(Key::Space, false), RawEvent::KeyReleased(Key::Space)]);
    assert!(input.key_pressed(Key::Space) && input.key_released(Key::Space));
    assert!(!input.key_down(Key::Space));
    next_frame(&mut input, &[]);
    assert!(!input.key_pressed(Key::Space) && input.events().is_empty());
}

#[test]
fn losing_focus_releases_held_keys_and_a_later_repeat_is_no_press() {
    let mut input = input();
    next_frame(&mut input, &[key_press(Key::KeyA, false), RawEvent::Focused(false)]);
    assert!(input.key_released(Key::KeyA) && !input.key_down(Key::KeyA));
    next_frame(&mut input, &[RawEvent::Focused(true), key_press(Key::KeyA, true)]);
    assert!(input.key_down(Key::KeyA) && !input.key_pressed(Key::KeyA));
}

#[test]
fn a_finger_that_is_left_takes_over_with_no_click_and_no_jump() {
    let mut input = input();
    next_frame(&mut input, &[touch(7, TouchPhase::Started, 10.0), touch(8, TouchPhase::Started, 80.0)]);
    assert_eq!(input.pointer(), Some(Vec2::new(10.0, 0.0)));
    next_frame(&mut input, &[touch(7, TouchPhase::Ended, 15.0), touch(8, TouchPhase::Moved, 82.0)]);
    assert!(input.button_down(Button::Left));
    assert!(!input.button_pressed(Button::Left) && !input.button_released(Button::Left));
    assert_eq!(input.pointer(), Some(Vec2::new(82.0, 0.0)));
    assert_eq!(input.drag(), Some(Vec2::new(7.0, 0.0)));
    next_frame(&mut input, &[touch(8, TouchPhase::Ended, 82.0)]);
    assert!(input.button_released(Button::Left));
}

#[test]
fn a_second_fingers_tap_within_one_frame_is_seen() {
    let mut input = input();
    next_frame(&mut input, &[touch(7, TouchPhase::Started, 10.0)]);
    next_frame(&mut input, &[touch(8, TouchPhase::Started, 80.0), touch(8, TouchPhase::Ended, 80.0)]);
    assert_eq!(
        input.touches_started().collect::<Vec<_>>(),
        [Touch { id: 8, position: Vec2::new(80.0, 0.0) }]
    );
    assert_eq!(input.touches().count(), 1);
}

#[test]
fn a_cancelled_touch_is_no_swipe_and_no_tap() {
    let mut input = input();
    next_frame(&mut input, &[touch(1, TouchPhase::Started, 10.0)]);
    next_frame(&mut input, &[touch(1, TouchPhase::Moved, 90.0), touch(1, TouchPhase::Cancelled, 90.0)]);
    assert!(!input.button_down(Button::Left) && !input.button_released(Button::Left));
    assert_eq!(input.drag(), None);
    assert_eq!(input.events().last(), Some(&Event::ButtonCancelled(Button::Left)));
    next_frame(&mut input, &[touch(2, TouchPhase::Started, 10.0), touch(2, TouchPhase::Cancelled, 10.0)]);
    assert!(!input.button_pressed(Button::Left));
    assert_eq!(input.touches_started().count(), 0);
}

#[test]
fn a_preedit_cursor_is_put_on_character_boundaries() {
    let (start, end) = (99, 4);
    let expected = RawEvent::ImePreedit { text: "日本".to_owned(), cursor: Some(3..6) };
    assert_eq!(RawEvent::ime_preedit("日本", Some(start..end)), expected);
}

fn random_event(random: &mut fastrand::Rng) -> RawEvent {
    let key = [Key::KeyA, Key::Space][random.usize(..2)];
    let state = [ElementState::Pressed, ElementState::Released][random.usize(..2)];
    let phases = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended, TouchPhase::Cancelled];
    match random.u32(..16) {
        0..=1 => key_press(key, random.bool()),
        2..=3 => RawEvent::KeyReleased(key),
        4 => RawEvent::Button(Button::Left, state),
        5 => RawEvent::Focused(random.bool()),
        6 => RawEvent::Suspended,
        _ => touch(random.u64(..3), phases[random.usize(..4)], random.f32() * 100.0),
    }
}

#[test]
fn the_events_alone_tell_what_is_held() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut input = input();
    let mut keys = std::collections::HashSet::new();
    let mut fingers = Vec::new();
    let mut is_button_down = false;
    for _ in 0..5000 {
        let events: Vec<RawEvent> = (0..random.u32(..5)).map(|_| random_event(&mut random)).collect();
        next_frame(&mut input, &events);
        for event in input.events() {
            match event {
                Event::KeyPressed(press) => _ = keys.insert(press.key),
                Event::KeyReleased(key) => assert!(keys.remove(key)),
                Event::ButtonPressed(_) => assert!(!std::mem::replace(&mut is_button_down, true)),
                Event::ButtonReleased(_) | Event::ButtonCancelled(_) => {
                    assert!(std::mem::take(&mut is_button_down));
                }
                Event::TouchStarted(touch) => fingers.push(touch.id),
                Event::TouchMoved(touch) => assert!(fingers.contains(&touch.id)),
                Event::TouchEnded(touch) | Event::TouchCancelled(touch) => {
                    fingers.retain(|id| *id != touch.id)
                }
                _ => {}
            }
        }
        assert_eq!(input.button_down(Button::Left), is_button_down);
        assert_eq!(input.touches().map(|touch| touch.id).collect::<Vec<_>>(), fingers);
        for key in [Key::KeyA, Key::Space] {
            assert_eq!(input.key_down(key), keys.contains(&key));
        }
    }
}

#[test]
fn two_fingers_pinch_and_neither_a_third_nor_a_lift_makes_a_jump() {
    use TouchPhase::{Ended, Moved, Started};
    let mut input = Input::new(Camera::fit([50.0, 50.0], [100, 100]), 0.0);
    let mut pinch_of = |events: &[RawEvent]| {
        next_frame(&mut input, events);
        input.pinch().map(|pinch| [pinch.center.x, pinch.pan.x, pinch.zoom])
    };
    assert_eq!(pinch_of(&[touch(1, Started, 30.0), touch(1, Moved, 40.0), touch(2, Started, 50.0)]), None);
    assert_eq!(pinch_of(&[touch(1, Moved, 30.0), touch(2, Moved, 70.0)]), Some([25.0, 2.5, 4.0]));
    assert_eq!(pinch_of(&[touch(3, Started, 0.0), touch(3, Moved, 10.0)]), None);
    assert_eq!(pinch_of(&[touch(1, Ended, 30.0), touch(3, Moved, 40.0)]), Some([27.5, 7.5, 0.5]));
    assert_eq!(pinch_of(&[touch(3, Moved, 70.0), touch(3, Moved, 40.0)]), Some([27.5, 0.0, 1.0]));
}
