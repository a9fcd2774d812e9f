//! The sprites that can be placed.

use spritekiln::app::DroppedFile;
use spritekiln::prelude::*;

const BUILT_IN: [&str; 9] = ["keep", "tower", "tent", "pine", "oak", "menhir", "soldier", "bridge", "banner"];

pub struct Entry {
    pub name: String,
    pub sprite: SpriteId,
    /// It plays while the pointer is on the entry.
    pub clip: Option<Clip>,
}

pub struct Palette {
    pub entries: Vec<Entry>,
    imports: u32,
}

impl Palette {
    pub fn load(library: &mut Library) -> spritekiln::Result<Self> {
        library.add(svg::Options::new().only(BUILT_IN).parse(include_bytes!("../../assets/island.svg"))?)?;
        let mut entries = Vec::new();
        for name in BUILT_IN {
            entries.push(Entry { name: name.to_owned(), sprite: library.sprite(name)?, clip: None });
        }
        let robot = svg::Options::new().numbered_clips().frame_rate(8.0);
        library.add(robot.parse(include_bytes!("../../assets/robot.svg"))?)?;
        let walk = library.clip("walk")?;
        entries.push(Entry { name: "robot".to_owned(), sprite: walk.sprite_at(0.0), clip: Some(walk) });
        Ok(Self { entries, imports: 0 })
    }

    /// Adds a file's sprites, and returns the first.
    pub fn import(
        &mut self,
        file: &DroppedFile,
        library: &mut Library,
    ) -> spritekiln::Result<Option<SpriteId>> {
        let bytes = file.read()?;
        let extension = file.name().rsplit('.').next().unwrap_or_default().to_lowercase();
        let art = match extension.as_str() {
            "svg" | "svgz" => svg::Options::new().file_name(file.name()).parse(bytes)?,
            "json" | "lottie" => lottie::Options::new().file_name(file.name()).parse(bytes)?,
            _ => sheet::Options::new().file_name(file.name()).parse(bytes)?,
        };
        // A prefix lets two files have sprites of one name.
        self.imports += 1;
        let prefix = format!("{}:", self.imports);
        library.add(art.prefixed(&prefix))?;

        let first = self.entries.len();
        for (sprite, full_name, _) in library.sprites() {
            // The later frames of a clip have a slash in their names.
            let Some(name) = full_name.strip_prefix(&prefix).filter(|name| !name.contains('/')) else {
                continue;
            };
            self.entries.push(Entry { name: name.to_owned(), sprite, clip: library.clip(full_name).ok() });
        }
        Ok(self.entries.get(first).map(|entry| entry.sprite))
    }
}
