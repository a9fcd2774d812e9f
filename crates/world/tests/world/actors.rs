use super::*;

#[test]
fn a_handle_never_stands_for_another_actor() {
    let (library, [art]) = library_of([[10.0, 10.0]]);
    let (mut world, mut other) = (World::new(&library), World::new(&library));
    let (old, foreign) = (world.spawn(Actor::new(art).flagged(1)), other.spawn(Actor::new(art)));
    assert!(world.get(foreign).is_none());
    assert_eq!(world.despawn(old).unwrap().flags, 1);
    let new = world.spawn(Actor::new(art));
    assert!(world.get(old).is_none() && world.despawn(old).is_none() && world.edit(old, |_| ()).is_none());
    assert!(matches!(world.set_parent(new, old), Err(Error::StaleId)));
    assert_eq!((world.len(), world.at([0.0, 0.0])), (1, vec![new]));
}

#[test]
fn children_follow_hide_and_go_with_their_parents() {
    let (library, [hull, gun]) = library_of([[40.0, 20.0], [4.0, 4.0]]);
    let mut world = World::new(&library);
    let turret = world.spawn(Actor::new(gun).at([10.0, 0.0]).layer(1));
    let tank =
        world.spawn(Actor::new(hull).rotated(std::f32::consts::FRAC_PI_2).scaled(2.0).moving([8.0, 0.0]));
    world.set_parent(turret, tank).unwrap();
    assert!(matches!(world.set_parent(tank, turret), Err(Error::OwnAncestor)));
    world.update(0.5);
    assert!(world.transform(turret).unwrap().translation.abs_diff_eq(vec2(4.0, 20.0), 1e-4));
    assert_eq!(world.at([4.0, 20.0]), [turret, tank]);

    world.edit(tank, |tank| tank.is_visible = false);
    assert_eq!(drawn(|list| world.draw(list, &looking_at([0.0, 0.0]))), []);
    assert_eq!((world.at([4.0, 20.0]).len(), world.overlaps(0, 0).len()), (0, 1));
    world.despawn(tank);
    assert!(world.is_empty() && world.get(turret).is_none());
}

#[test]
fn an_endless_area_of_negative_width_holds_nothing() {
    let (library, [art]) = library_of([[10.0, 10.0]]);
    let mut world = World::new(&library);
    let actor = world.spawn(Actor::new(art));
    let strip = |width: f32| Rect::new([-width / 2.0, -1e30], [width, 2e30]);
    assert_eq!(world.in_area(strip(1000.0)), [actor]);
    // Enough of them that a walk down the rows would never end.
    for width in 1000..2000 {
        assert_eq!(world.in_area(strip(-(width as f32))), []);
    }
}

#[test]
fn a_chain_of_any_depth_needs_no_stack() {
    let mut world = World::new(&Library::new());
    let last = world.spawn(Actor::default());
    let mut top = last;
    for _ in 0..3000 {
        let parent = world.spawn(Actor::default().at([1.0, 0.0]));
        world.set_parent(top, parent).unwrap();
        top = parent;
    }
    let walk = move || {
        world.edit(top, |top| top.position.y = 5.0);
        world.transform(last).unwrap().translation
    };
    assert_eq!(
        std::thread::Builder::new().stack_size(64 << 10).spawn(walk).unwrap().join().unwrap(),
        vec2(3000.0, 5.0)
    );
}

#[test]
fn a_y_sorted_layer_keeps_a_family_together() {
    let (library, [tree, hero, hat]) = library_of([[10.0, 10.0]; 3]);
    let mut world = World::new(&library);
    let walker = world.spawn(Actor::new(hero).at([0.0, -3.0]).moving([0.0, 6.0]));
    world.spawn(Actor::new(tree));
    let worn = world.spawn(Actor::new(hat).at([0.0, -20.0]));
    world.set_parent(worn, walker).unwrap();
    let order = |world: &mut World| {
        Vec::from_iter(drawn(|list| world.draw(list, &looking_at([0.0, 0.0]))).into_iter().map(|(id, _)| id))
    };
    world.set_y_sorted(0, true);
    assert_eq!(order(&mut world), [hero, hat, tree]);
    world.update(1.0);
    assert_eq!(order(&mut world), [tree, hero, hat]);
    world.set_y_sorted(0, false);
    assert_eq!(order(&mut world), [hero, hat, tree]);
}

#[test]
fn clips_play_and_report_their_events_once() {
    let (library, frames) = library_of([[10.0, 10.0], [30.0, 30.0]]);
    let clip = Clip::from_sprites(frames, 10.0).unwrap().labeled(1, "boom").unwrap().once();
    let mut world = World::new(&library);
    let bomb = world.spawn(Actor::animated(&clip));
    assert_eq!(world.at([12.0, 0.0]), []);
    world.update(5.0);
    assert_eq!(
        Vec::from_iter(world.events()),
        [(bomb, ClipEvent::Label("boom")), (bomb, ClipEvent::Finished)]
    );
    assert_eq!(world.at([12.0, 0.0]), [bomb]);
    world.edit(bomb, |bomb| bomb.play(&clip));
    world.update(5.0);
    assert_eq!((world.events().count(), world[bomb].shown()), (0, Some(frames[1])));
}

#[test]
fn drawing_between_steps_blends_moves_but_not_jumps() {
    let (library, [art]) = library_of([[10.0, 10.0]]);
    let mut world = World::new(&library);
    let runner = world.spawn(Actor::new(art).moving([1000.0, 0.0]));
    world.update(1.0);
    // It has left the view by the end of the step.
    let between = |world: &mut World| drawn(|list| world.draw_between(list, &looking_at([200.0, 0.0]), 0.25));
    assert_eq!(between(&mut world), [(art, vec2(250.0, 0.0))]);
    world.skip_between(runner);
    assert_eq!(
        (between(&mut world), world.position_between(runner, 0.25)),
        (vec![], Some(vec2(1000.0, 0.0)))
    );
}

#[test]
fn hit_shapes_come_from_the_art_and_follow_a_reload() {
    let (mut library, [art]) = library_of([[100.0, 100.0]]);
    let mut world = World::new(&library);
    let ship = world.spawn(Actor::new(art).at([500.0, 0.0]));
    assert_eq!(world.at([540.0, 0.0]), [ship]);
    let cockpit = HitShape::Circle { center: vec2(-30.0, 0.0), radius: 5.0 };
    library.replace(art, Asset::blank([100.0, 100.0]).with_hit_shape("hitbox", cockpit)).unwrap();
    world.sync(&library);
    assert_eq!(
        (world.at([540.0, 0.0]), world.at([470.0, 4.0]), world.at([474.0, 4.0])),
        (vec![], vec![ship], vec![])
    );
    world.edit(ship, |ship| ship.scale.x = -1.0);
    assert_eq!(world.at([530.0, 4.0]), [ship]);
}

#[test]
fn numbers_that_are_not_finite_harm_no_other_actor() {
    let (library, [art]) = library_of([[10.0, 10.0]]);
    let mut world = World::new(&library);
    let sound = world.spawn(Actor::new(art));
    for bad in [f32::NAN, f32::INFINITY, f32::MIN, 1e30] {
        world.spawn(Actor::new(art).at([bad, 0.0]).moving([0.0, bad]).spinning(bad));
        world.update(bad);
        world.spawn(Actor::new(art).scaled(bad).colliding(Collider::None));
        _ = (world.in_area(Rect::new([bad; 2], [bad; 2])), world.overlaps(0, 0));
        world.draw(&mut DrawList::new(), &looking_at([bad, bad]));
    }
    assert_eq!(world.at([0.0, 0.0]), [sound]);
}
