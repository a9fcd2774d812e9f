//! Saving a file changes what is drawn.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use spritekiln::Reloader;
use spritekiln::prelude::*;

use crate::art::*;
use crate::gpu::gpus;

fn next_outcome(reloader: &mut Reloader, library: &mut Library) -> spritekiln::Result<PathBuf> {
    let attempt = |_| {
        std::thread::sleep(Duration::from_millis(10));
        reloader.poll(library).pop()
    };
    (0..3000).find_map(attempt).expect("no change was seen")
}

#[test]
fn saves_are_followed_and_a_broken_one_keeps_the_old_art() {
    let source =
        |fill: &str| document(8, &format!(r#"<rect id="hero" width="8" height="8" fill="{fill}"/>"#));
    for mut gpu in gpus() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("hero.svg");
        fs::write(&path, source("red")).unwrap();
        let (mut reloader, mut library) = (Reloader::new().unwrap(), Library::new());
        library.add(reloader.watch(&path, |path| svg::load(path)).unwrap()).unwrap();
        let hero = library.sprite("hero").unwrap();
        let variant =
            library.insert_recolored("variant", hero, ColorMap::new().swap(BLUE, Color::WHITE)).unwrap();
        let mut color = |library: &Library, id| {
            gpu.picture(library, [Sprite::new(id)], Camera::with_scale(1.0, [1, 1]), Color::BLACK)[(0, 0)].0
        };

        fs::write(folder.path().join("hero.svg.tmp"), source("blue")).unwrap();
        fs::rename(folder.path().join("hero.svg.tmp"), &path).unwrap();
        assert_eq!(next_outcome(&mut reloader, &mut library).unwrap(), path);
        assert_eq!([color(&library, hero), color(&library, variant)], [BLUE.to_array(), [255; 4]]);

        fs::write(&path, &source("lime")[..70]).unwrap();
        let error = next_outcome(&mut reloader, &mut library).unwrap_err().to_string();
        assert!(error.contains("hero.svg") && error.contains("XML"), "{error}");
        assert_eq!(color(&library, hero), BLUE.to_array());

        fs::write(&path, source("lime").replace("hero", "renamed")).unwrap();
        while next_outcome(&mut reloader, &mut library).is_err() {}
        assert_eq!(
            [color(&library, hero), color(&library, library.sprite("renamed").unwrap())],
            [BLUE.to_array(), GREEN.to_array()]
        );
        assert_eq!(library.warnings()[0].element, "hero");
    }
}
