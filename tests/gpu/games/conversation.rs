//! The example of dialogue, read and typed in.

use spritekiln::prelude::*;

use super::dialogue;
use crate::compare::*;

#[test]
fn the_dialogue_follows_a_link_and_shows_a_players_tags_as_text() {
    let (app, library, update) = dialogue::game().unwrap();
    let mut game = app.replay(library, dialogue::SIZE.as_uvec2(), update).unwrap();
    // The first press finishes a page, and the second turns it.
    for _ in 0..3 {
        game.tap(Key::Space).play(2).unwrap();
    }
    game.click([270.0, 450.0]).play(2).unwrap().tap(Key::Space).play(2).unwrap();
    game.tap(Key::Enter).play(1).unwrap();
    game.type_text("[b]not bold[/b] {words} 🙂").tap(Key::Space).tap(Key::Enter).type_text("café سلام");
    game.chord([Key::ShiftLeft, Key::Home]).play(2).unwrap();
    let stats = game.frame().stats();
    assert_eq!((stats.draw_calls, stats.missing), (1, 0));
    assert_matches_reference("dialogue", "replay", &game.picture().unwrap(), Outliers::at_most(200));
}
