//! Names and ids.

use spritekiln_core::*;

fn square(side: f32) -> Drawing {
    Drawing::new(Group::new().fill(Path::rect(Rect::new([0.0, 0.0], [side, side])), Color::BLACK)).unwrap()
}

#[test]
fn a_wrong_name_suggests_the_right_one() {
    let mut library = Library::new();
    library.insert("hero", square(1.0)).unwrap();
    library.insert("tree", square(1.0)).unwrap();
    assert_eq!(
        library.sprite("heor").unwrap_err().to_string(),
        "nothing is named `heor`; did you mean `hero`?"
    );
    assert_eq!(library.sprite("zzz").unwrap_err().to_string(), "nothing is named `zzz`");
}

#[test]
fn a_clashing_file_adds_nothing_until_it_is_prefixed() {
    let mut library = Library::new();
    library.insert("hero", square(1.0)).unwrap();
    let mut art = Art::new("more.svg");
    art.push("tree", square(2.0));
    art.push("hero", square(3.0));
    assert!(library.add(art.clone()).unwrap_err().to_string().starts_with("more.svg: hero: "));
    assert_eq!(library.sprites().count(), 1);
    library.add(art.prefixed("more/")).unwrap();
    assert_eq!(library[library.sprite("more/hero").unwrap()].size().x, 3.0);
}

#[test]
fn stale_and_foreign_ids_find_nothing() {
    let mut library = Library::new();
    let old = library.insert("old", square(1.0)).unwrap();
    assert!(library.remove(old).is_some());
    let new = library.insert("new", square(2.0)).unwrap();
    let foreign = Library::new().insert("new", square(3.0)).unwrap();
    assert_eq!((old.index(), foreign.index()), (new.index(), new.index()));
    assert!(library.get(old).is_none() && library.get(foreign).is_none() && library.remove(old).is_none());
    assert_eq!(library.name(new), Some("new"));
}
