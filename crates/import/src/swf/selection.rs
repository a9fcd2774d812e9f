//! Chooses the symbols of a movie that become sprites and clips.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::Result;
use spritekiln_core::internal::unknown_name;
use spritekiln_files::limits;
use spritekiln_movie::Role;
use spritekiln_movie::swf::{BlendMode, Character, CharacterId, Instance, MAIN_TIMELINE, Movie};

use super::sprites::SymbolAdder;
use crate::animation::ArtBuilder;

#[derive(Clone, Debug, Default)]
pub(super) enum Selection {
    #[default]
    Named,
    Only(Vec<String>),
    All,
    Stage,
}

type InstancesByName = BTreeMap<String, Instance>;

pub(super) fn add_selection(
    movie: &Arc<Movie>,
    selection: &Selection,
    builder: &mut ArtBuilder,
) -> Result<()> {
    let named = named_symbols(movie, builder)?;
    let adder = SymbolAdder::new(movie, builder);
    let selected = match selection {
        Selection::Stage => return adder.add_stage(builder),
        Selection::Named => named,
        Selection::All => all_symbols(movie),
        Selection::Only(paths) => {
            let mut selected = InstancesByName::new();
            for path in paths {
                let Some(instance) = find_by_path(movie, &named, path) else {
                    return Err(builder.error(None, unknown_name(path, named.keys().map(String::as_str))));
                };
                selected.insert(path.clone(), instance);
            }
            selected
        }
    };
    for (name, instance) in selected {
        adder.add_symbol(name, instance, builder)?;
    }
    Ok(())
}

/// Whether the id is that of a character which can be drawn, other than the main timeline.
fn is_symbol(movie: &Movie, id: CharacterId) -> bool {
    id != MAIN_TIMELINE && !matches!(movie.characters.get(&id), None | Some(Character::LeftOut))
}

fn exported_symbols(movie: &Movie) -> impl Iterator<Item = (&String, CharacterId)> {
    movie.exports.iter().map(|(name, id)| (name, *id)).filter(|(_, id)| is_symbol(movie, *id))
}

/// The exported symbols, the main timeline, and the named children of both.
fn named_symbols(movie: &Movie, builder: &ArtBuilder) -> Result<InstancesByName> {
    let mut named: InstancesByName =
        exported_symbols(movie).map(|(name, id)| (name.clone(), Instance::of(id))).collect();
    let main_has_content =
        movie.timeline(MAIN_TIMELINE).is_some_and(|main| main.instances().next().is_some());
    if main_has_content || named.is_empty() {
        named.entry(builder.file_stem()).or_insert(Instance::of(MAIN_TIMELINE));
    }

    let exported_parents = exported_symbols(movie).map(|(name, id)| (format!("{name}."), id));
    let parents = exported_parents.chain([(String::new(), MAIN_TIMELINE)]);
    // A symbol may be exported under many names, so its children are found only once.
    let mut children_by_parent = BTreeMap::new();
    for (prefix, id) in parents {
        let children = children_by_parent.entry(id).or_insert_with(|| named_children(movie, id));
        for (name, child) in children {
            named.entry(format!("{prefix}{name}")).or_insert_with(|| child.clone());
        }
        if named.len() as u64 > limits::ANIMATION_FRAMES {
            let cause = format!("it is past the limit of {} named symbols", limits::ANIMATION_FRAMES);
            return Err(builder.error(None, cause));
        }
    }
    Ok(named)
}

/// Every symbol, by its exported name or else by its id.
fn all_symbols(movie: &Movie) -> InstancesByName {
    let names: BTreeMap<CharacterId, &String> =
        exported_symbols(movie).map(|(name, id)| (id, name)).collect();
    let mut symbols = InstancesByName::new();
    for id in movie.characters.keys().copied().filter(|id| is_symbol(movie, *id)) {
        let name = match names.get(&id) {
            Some(&name) => name.clone(),
            None => id.to_string(),
        };
        symbols.insert(name, Instance::of(id));
    }
    symbols
}

/// Finds a symbol by a name or an id, which may be followed by the names of children: `Hero.arm.hand`.
fn find_by_path(movie: &Movie, named: &InstancesByName, path: &str) -> Option<Instance> {
    if let Some(instance) = find_by_name_or_id(movie, named, path) {
        return Some(instance);
    }
    // Class names have dots too, so every dot is tried as the end of the name, from the last one back.
    for (dot, _) in path.rmatch_indices('.') {
        let Some(root) = find_by_name_or_id(movie, named, &path[..dot]) else { continue };
        if let Some(instance) = find_descendant(movie, root, &path[dot + 1..]) {
            return Some(instance);
        }
    }
    None
}

fn find_by_name_or_id(movie: &Movie, named: &InstancesByName, name: &str) -> Option<Instance> {
    if let Some(instance) = named.get(name) {
        return Some(instance.clone());
    }
    let id = name.parse().ok()?;
    is_symbol(movie, id).then(|| Instance::of(id))
}

fn find_descendant(movie: &Movie, root: Instance, path: &str) -> Option<Instance> {
    let mut instance = root;
    for name in path.split('.') {
        instance = named_children(movie, instance.character).remove(name)?;
    }
    Some(instance)
}

/// The named children of a symbol. Each is as it first appears there, but around its own registration point.
fn named_children(movie: &Movie, id: CharacterId) -> InstancesByName {
    let mut children = InstancesByName::new();
    let Some(timeline) = movie.timeline(id) else { return children };
    for instance in timeline.instances() {
        let Some(name) = instance.given_name() else { continue };
        if instance.role != Role::Art || children.contains_key(&**name) {
            continue;
        }
        let mut child = instance.clone();
        child.transform.translation = Vec2::ZERO;
        child.blend_mode = BlendMode::Normal;
        children.insert(name.to_string(), child);
    }
    children
}
