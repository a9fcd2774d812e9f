//! A game for the browser's tests. It tells in its title what it has seen, and draws a red disc under each finger.

use std::fmt::Write;

use spritekiln::app::Fetch;
use spritekiln::prelude::*;

/// The keys that start a fetch, and the paths that `tests/web/server.py` answers.
const FETCHES: [(Key, &str); 5] = [
    (Key::Digit1, "data/held"),
    (Key::Digit2, "data/missing"),
    (Key::Digit3, "data/cut"),
    (Key::Digit4, "data/gzipped"),
    (Key::Digit5, "data/huge"),
];

#[derive(Default)]
struct Probe {
    fetch: Option<Fetch>,
    news: String,
}

impl Probe {
    fn update(&mut self, frame: &mut Frame) {
        let keys: Vec<Key> = frame.input().key_presses().map(|press| press.key).collect();
        for key in keys {
            self.obey(key, frame);
        }
        self.follow_fetch();
        let fingers: Vec<Vec2> = frame.input().touches().map(|touch| touch.position).collect();
        let mut title = self.news.clone();
        for finger in fingers {
            frame.draw(Sprite::new(Shape::circle(4.0)).at(finger).tinted(Color::hex(0xff0000)));
            _ = write!(title, " ({:.0}, {:.0})", finger.x, finger.y);
        }
        frame.set_title(title);
    }

    fn obey(&mut self, key: Key, frame: &mut Frame) {
        self.news = format!("{key:?}");
        if let Some((_, path)) = FETCHES.iter().find(|(other, _)| *other == key) {
            self.fetch = Some(frame.fetch(*path));
        }
        match key {
            Key::KeyC => self.fetch = None,
            Key::KeyF => frame.fail(spritekiln::Error::file("level.kiln", None, "it is <b>broken</b>")),
            // The probe is built without `pack-movies`, and the shooter's explosion is a Lottie.
            Key::KeyM => {
                if let Err(error) = pack::parse(spritekiln_example_art::SHOOTER) {
                    frame.fail(error);
                }
            }
            Key::KeyP => panic!("the probe was told to panic"),
            _ => {}
        }
    }

    fn follow_fetch(&mut self) {
        let Some(fetch) = &mut self.fetch else { return };
        let Some(outcome) = fetch.take() else {
            self.news = format!("{} bytes, {:?}", fetch.received_bytes(), fetch.progress());
            return;
        };
        self.news = match outcome {
            Ok(bytes) => format!("sum {}", bytes.into_iter().map(u64::from).sum::<u64>()),
            Err(error) => error.to_string(),
        };
        self.fetch = None;
    }
}

fn main() -> spritekiln::Result<()> {
    let mut probe = Probe { news: "ready".to_owned(), ..Probe::default() };
    // Frames come only on demand, so a fetch that did not wake the game would never be seen to end.
    App::new("Probe", [100.0, 200.0]).on_demand(true).run(Library::new(), move |frame| probe.update(frame))
}
