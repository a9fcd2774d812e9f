//! What the smith says, as markup.

/// One boxful of speech.
pub struct Page {
    /// A link with this name leads here.
    pub name: &'static str,
    pub markup: &'static str,
    /// The page that follows, unless the player must choose by a link.
    pub next: Option<&'static str>,
}

pub const PAGES: [Page; 5] = [
    Page {
        name: "welcome",
        markup: "Mind the anvil, [name]{player}[/name]! 👋 The forge has been [shake]roaring[/shake] 🔥 since dawn, \
                 and I hear that a [wave]dragon[/wave] 🐉 is [i]very[/i] keen to meet you.",
        next: Some("offer"),
    },
    Page {
        name: "offer",
        markup: "What will it be? A [link=sword][u]sword[/u][/link] [icon=sword] is [price]30[/price] [icon=coin], \
                 and a [link=shield][u]shield[/u][/link] [icon=shield] is [s]25[/s] [price]20[/price] [icon=coin]. \
                 Or we can just [link=gossip][u]gossip[/u][/link].",
        next: None,
    },
    Page {
        name: "sword",
        markup: "[size=150%][icon=sword][/size] Folded [b]forty[/b] times! Point the sharp end at the dragon. \
                 [size=75%]No refunds for melting.[/size] 😅",
        next: Some("offer"),
    },
    Page {
        name: "shield",
        markup: "[size=150%][icon=shield][/size] A wise choice. 👍🏽 Its last owner hardly got \
                 [shake]singed[/shake] at all.",
        next: Some("offer"),
    },
    Page {
        name: "gossip",
        markup: "The caravan's cook 👩🏾‍🍳 greets me with [color=#9be89b]مرحبا[/color] and the ferryman with \
                 [color=#9be89b]Καλημέρα[/color]. Neither has [wave]ever[/wave] paid.",
        next: Some("offer"),
    },
];

pub fn page(name: &str) -> Option<&'static Page> {
    PAGES.iter().find(|page| page.name == name)
}
