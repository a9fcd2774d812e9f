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

/// This ends at once only if removing a group does not look at the sprites of all the others.
#[test]
fn f13_each_of_20000_groups_is_removed_with_its_own_sprites_only() {
    let mut library = Library::new();
    let art = square(1.0);
    let mut insert =
        |number: usize| library.insert_into(&number.to_string(), format!("sprite {number}"), art.clone());
    let ids = Vec::from_iter((0..20_000).map(|number| insert(number).unwrap()));
    // The new sprite takes the slot of one from group 7.
    library.remove(ids[7]);
    let kept = library.insert_into("kept", "kept", art).unwrap();
    for (number, id) in ids.iter().enumerate() {
        assert_eq!(library.get(*id).is_some(), number != 7);
        library.remove_group(&number.to_string());
    }
    assert_eq!(Vec::from_iter(library.sprites().map(|(id, ..)| id)), [kept]);
}
