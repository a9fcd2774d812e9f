//! What is known of each character of a movie without playing it.

use std::collections::HashMap;
use std::sync::Arc;

use spritekiln_movie::swf::{Character, CharacterId, Instance, Movie, Timeline};

use super::fixed_sizes::FixedSizes;
use super::stay::Stay;
use crate::animation::find_cycles;

pub(in crate::swf) struct Cast {
    pub(super) movie: Arc<Movie>,
    traits: HashMap<CharacterId, Traits>,
    /// Those of each movie clip, by depth and then by time.
    stays: HashMap<CharacterId, Vec<Arc<Stay>>>,
}

/// What some art holds, at any depth of nesting.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    pub is_animated: bool,
    pub has_names: bool,
    /// Whether something in it blends with what is under it.
    pub blends: bool,
    /// Whether a colour transform in it takes colours, or alpha, out of their range. One from outside must then be
    /// joined with that before either is applied.
    pub has_wild_colors: bool,
    pub has_wild_alpha: bool,
    /// Whether its paths may overlap, each of which fades by itself.
    pub may_overlap: bool,
    pub sizes: FixedSizes,
}

impl Traits {
    pub fn join(&mut self, other: Self) {
        self.is_animated |= other.is_animated;
        self.has_names |= other.has_names;
        self.blends |= other.blends;
        self.has_wild_colors |= other.has_wild_colors;
        self.has_wild_alpha |= other.has_wild_alpha;
        self.may_overlap |= other.may_overlap;
        self.sizes.join(other.sizes);
    }
}

impl Cast {
    pub fn new(movie: Arc<Movie>) -> Self {
        let children = |id: CharacterId| movie.timeline(id).map(Timeline::characters).unwrap_or_default();
        let inner_first = find_cycles(movie.characters.keys().copied(), children).post_order;
        let mut cast = Self { movie: movie.clone(), traits: HashMap::new(), stays: HashMap::new() };
        for id in inner_first {
            let mut traits = Traits::default();
            match movie.characters.get(&id) {
                Some(Character::Shape(shape)) => {
                    shape.line_styles().for_each(|line| traits.sizes.add_line(line));
                    traits.may_overlap = shape.may_overlap();
                }
                Some(Character::MorphShape(morph)) => {
                    morph.line_styles().for_each(|line| traits.sizes.add_line(line));
                    traits.may_overlap = morph.line_styles().next().is_some();
                }
                Some(Character::MovieClip(timeline)) => {
                    let period = timeline.frame_count.max(1);
                    let stays = timeline
                        .depths()
                        .flat_map(|(depth, keyframes)| Stay::all_at(depth, keyframes, period));
                    let stays: Vec<Arc<Stay>> = stays.map(Arc::new).collect();
                    traits = cast.traits_of_stays(&stays);
                    cast.stays.insert(id, stays);
                }
                _ => {}
            }
            cast.traits.insert(id, traits);
        }
        cast
    }

    pub(super) fn traits(&self, id: CharacterId) -> Traits {
        self.traits.get(&id).copied().unwrap_or_default()
    }

    pub(super) fn stays(&self, id: CharacterId) -> &[Arc<Stay>] {
        self.stays.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Those of some stays of one timeline, as that shows them.
    pub(super) fn traits_of_stays(&self, stays: &[Arc<Stay>]) -> Traits {
        let mut all = Traits::default();
        for stay in stays {
            all.is_animated |= stay.keys.len() > 1 || !stay.lasts_throughout();
            all.may_overlap |= stay.depth != stays[0].depth;
            for instance in stay.instances() {
                let inside = self.traits_inside(instance);
                all.join(Traits {
                    has_names: inside.has_names || instance.given_name().is_some(),
                    has_wild_colors: inside.has_wild_colors || !instance.color_transform.has_plain_colors(),
                    has_wild_alpha: inside.has_wild_alpha || !instance.color_transform.has_plain_alpha(),
                    sizes: inside.sizes.transformed(instance.transform.matrix2),
                    ..inside
                });
            }
        }
        all
    }

    /// Those of an instance with its filters and its blend mode, but without its transforms.
    pub(super) fn traits_inside(&self, instance: &Instance) -> Traits {
        let mut traits = self.traits(instance.character);
        if !instance.is_isolated() {
            return traits;
        }
        instance.filters.iter().for_each(|filter| traits.sizes.add_filter(filter));
        traits.sizes.has_upright_box |= instance.background.is_some();
        // Its colour transform applies to the finished layer.
        let blends = instance.blend_mode.layer_blend().is_some();
        Traits { blends, has_wild_colors: false, has_wild_alpha: false, may_overlap: false, ..traits }
    }

    pub(super) fn is_morph(&self, id: CharacterId) -> bool {
        matches!(self.movie.characters.get(&id), Some(Character::MorphShape(_)))
    }

    /// What reports call an instance.
    pub(super) fn label(&self, instance: &Instance) -> Arc<str> {
        let id = instance.character;
        instance
            .given_name()
            .map_or_else(|| format!("symbol {id}"), |name| format!("{name} (symbol {id})"))
            .into()
    }
}
