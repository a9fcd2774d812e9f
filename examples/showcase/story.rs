//! What the captain says, as markup.

use super::battle::{Battle, Phase};

const BEFORE_WAVES: [&str; 4] = [
    "Welcome to the watch, [name]{player}[/name]! The [foe]gloams[/foe] are after our [icon=flame] lantern. \
     Choose a [b]flag[/b], spend your [icon=coin] on a soldier, and sound the [icon=horn] horn.",
    "Well held, [name]{player}[/name]. More come at sunset. A [b]mortar[/b] scatters a crowd, \
     and a [frost]frost staff[/frost] slows it.",
    "That makes [b]{kills}[/b] of them, and the light is going. [b]Promote[/b] your soldiers, \
     and take a [icon=lens] look at their new hats.",
    "Do you hear that? [foe][shake]Thousands[/shake][/foe] of them. Spend every [icon=coin] you have, \
     [name]{player}[/name]. It is an hour to dawn.",
];
const WON: &str = "[b][wave]Dawn![/wave][/b] The [icon=flame] lantern still burns, and [b]{kills}[/b] gloams are gone. \
                   The island will remember [name]{player}[/name].";
const LOST: &str = "[foe][b]The lantern is out.[/b][/foe] We took [b]{kills}[/b] of them with us, [name]{player}[/name]. \
                    Post more soldiers next time.";

/// She is silent during a wave.
pub fn line(battle: &Battle) -> Option<&'static str> {
    match battle.phase {
        Phase::Calm => Some(BEFORE_WAVES[battle.wave]),
        Phase::Wave => None,
        Phase::Won => Some(WON),
        Phase::Lost => Some(LOST),
    }
}
