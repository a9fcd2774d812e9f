//! Chooses the symbols of a movie that become sprites and clips.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{Brush, Layer, Node, Outline, unknown_name};
use spritekiln_core::{Asset, HitShape, Rect, Result};
use spritekiln_files::limits;

use super::movie::{Character, MAIN, Movie};
use super::player::View;
use super::shape::placed;
use super::timeline::Instance;
use crate::animation::{Outcome, Reel, Timeline, Work, checked, on_page};
use crate::naming::{Role, role};

#[derive(Clone, Debug, Default)]
pub(super) enum Selection {
    #[default]
    Named,
    Only(Vec<String>),
    All,
    Stage,
}

pub(super) fn add(movie: Arc<Movie>, selection: &Selection, reel: &mut Reel) -> Result<()> {
    let mut named: BTreeMap<String, Instance> = BTreeMap::new();
    let is_art = |id: &u16| {
        *id != MAIN && movie.characters.get(id).is_some_and(|kind| !matches!(kind, Character::Undrawn))
    };
    let exports = || movie.exports.iter().filter(|(_, id)| is_art(id));
    named.extend(exports().map(|(name, id)| (name.clone(), Instance::of(*id))));
    if movie.timeline(MAIN).is_some_and(|main| main.instances().next().is_some()) || named.is_empty() {
        named.entry(reel.stem()).or_insert(Instance::of(MAIN));
    }
    let mut known = BTreeMap::new();
    for (prefix, id) in exports().map(|(name, id)| (format!("{name}."), *id)).chain([(String::new(), MAIN)]) {
        for (name, child) in &*known.entry(id).or_insert_with(|| children(&movie, id)) {
            named.entry(format!("{prefix}{name}")).or_insert_with(|| child.clone());
        }
        if named.len() as u64 > limits::ANIMATION_FRAMES {
            return Err(reel
                .error(None, format!("it is past the limit of {} named symbols", limits::ANIMATION_FRAMES)));
        }
    }

    let chosen: BTreeMap<String, Instance> = match selection {
        Selection::Stage => return add_stage(movie, reel),
        Selection::Named => named,
        Selection::All => {
            let names: BTreeMap<u16, &String> = exports().map(|(name, id)| (*id, name)).collect();
            let name = |id: &u16| names.get(id).map_or_else(|| id.to_string(), |name| (*name).clone());
            movie.characters.keys().filter(|id| is_art(id)).map(|id| (name(id), Instance::of(*id))).collect()
        }
        Selection::Only(names) => {
            let whole = |name: &str| {
                named.get(name).cloned().or_else(|| name.parse().ok().filter(is_art).map(Instance::of))
            };
            let find = |path: &String| {
                // The names of classes have dots too, so each start of the path is tried.
                let starts = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
                let below = |(start, rest): (&str, &str)| {
                    rest.split('.').try_fold(whole(start)?, |parent, name| {
                        children(&movie, parent.character).remove(name)
                    })
                };
                let found = whole(path).or_else(|| starts.filter_map(below).next());
                let unknown = || reel.error(None, unknown_name(path, named.keys().map(String::as_str)));
                Ok((path.clone(), found.ok_or_else(unknown)?))
            };
            names.iter().map(find).collect::<Result<_>>()?
        }
    };
    chosen.into_iter().try_for_each(|(name, instance)| add_symbol(&movie, name, instance, reel))
}

/// The named children of a symbol, each as it first looks there, around its own registration point.
fn children(movie: &Movie, id: u16) -> BTreeMap<String, Instance> {
    let mut children = BTreeMap::new();
    for instance in movie.timeline(id).into_iter().flat_map(|timeline| timeline.instances()) {
        // Animate makes up names that start with two underscores.
        if let Some(name) =
            instance.name.as_deref().filter(|name| role(name) == Role::Art && !name.starts_with("__"))
        {
            children.entry(name.to_owned()).or_insert_with(|| {
                let mut child = instance.clone();
                (child.transform.translation, child.blend) = (Vec2::ZERO, swf::BlendMode::Normal);
                child
            });
        }
    }
    children
}

fn timeline(movie: &Movie, name: String, id: u16, page: Option<Rect>) -> Timeline {
    let labels = movie.timeline(id).into_iter().flat_map(|timeline| &timeline.labels);
    Timeline {
        name,
        length: movie.lengths.get(&id).copied().map(f64::from),
        rate: movie.rate,
        labels: labels.map(|(frame, label)| (f64::from(*frame)..0.0, label.clone())).collect(),
        page,
        middle: None,
    }
}

fn add_stage(movie: Arc<Movie>, reel: &mut Reel) -> Result<()> {
    let stage = movie.stage;
    let timeline = timeline(&movie, reel.stem(), MAIN, Some(stage));
    let draw = move |time: f64, work: &mut Work| {
        let backdrop = Outline::rect(stage)
            .map(|outline| placed(outline, Brush::Solid(movie.background), Affine2::IDENTITY));
        let mut nodes = Vec::from_iter(backdrop.transpose()?);
        movie.draw(&Instance::of(MAIN), time as u32, View::default(), work, &mut nodes)?;
        on_page(nodes, stage)
    };
    reel.add(timeline, draw, |_, asset, _| Ok(asset.with_origin(stage.min)))
}

fn add_symbol(movie: &Arc<Movie>, name: String, instance: Instance, reel: &mut Reel) -> Result<()> {
    let (shared, drawn) = (movie.clone(), instance.clone());
    let draw = move |time: f64, work: &mut Work| {
        let mut nodes = Vec::new();
        shared.draw(
            &drawn,
            time as u32,
            View { hides_markers: true, ..View::default() },
            work,
            &mut nodes,
        )?;
        checked(Node::layer(Layer::of(nodes)))
    };
    let middle = movie.grids.get(&instance.character).map(|grid| grid.transformed(instance.transform));
    let timeline = Timeline { middle, ..timeline(movie, name, instance.character, None) };
    reel.add(timeline, draw, |time, asset, work| {
        with_markers(asset, movie, (instance.character, instance.transform), time as u32, work)
    })
}

/// At any depth, children named `pivot`, `point…` and `hitbox…` mean what they do in an SVG.
fn with_markers(
    mut asset: Asset,
    movie: &Movie,
    (symbol, transform): (u16, Affine2),
    age: u32,
    work: &mut Work,
) -> Outcome<Asset> {
    for (_, child, age) in movie.timeline(symbol).into_iter().flat_map(|timeline| timeline.at(age)) {
        work.spend(1)?;
        let (name, to_sprite) = (child.name.as_deref().unwrap_or_default(), transform * child.transform);
        asset = match role(name) {
            Role::Art if child.is_hidden || child.masks_to.is_some() => asset,
            Role::Art => {
                work.inside(|work| with_markers(asset, movie, (child.character, to_sprite), age, work))?
            }
            Role::Pivot => asset.with_origin(to_sprite.translation),
            Role::Point => asset.with_point(name, to_sprite.translation),
            Role::Hitbox => {
                let mut nodes = Vec::new();
                movie.draw(
                    &Instance::of(child.character),
                    age,
                    View { is_mask: true, ..View::default() },
                    work,
                    &mut nodes,
                )?;
                match checked(Node::layer(Layer::of(nodes)))?.tight_bounds(Affine2::IDENTITY) {
                    bounds if bounds.is_empty() => asset,
                    bounds => asset.with_hit_shape(name, HitShape::Rect(bounds).transformed(to_sprite)),
                }
            }
        };
    }
    Ok(asset)
}
