//! Measures what the puppets of a file cost to play.

use std::collections::{HashMap, HashSet};

use spritekiln::{Asset, Clip, Library, Puppet, Puppets, SpriteId};
use spritekiln_animate::internal::PuppetExt;
use spritekiln_core::internal::DrawingExt;

use crate::CommandResult;

pub(super) struct PuppetSurvey {
    pub puppets: Vec<PuppetCost>,
    /// The sprites of all the parts.
    part_sprites: HashSet<SpriteId>,
    /// All but the live parts, and those of the two dearest neighbouring frames.
    pub needed_at_once: Library,
}

pub(super) struct PuppetCost {
    pub name: String,
    pub clip: Clip,
    pub names: Vec<String>,
    pub parts: Vec<PartCost>,
    /// What a second of play bakes, if no frame of a live part stays resident until it shows again.
    pub texels_per_second: u64,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct PartCost {
    pub source: String,
    pub live_reasons: Vec<String>,
    pub sprite_count: usize,
    /// Those of its largest sprite.
    pub texels: u64,
}

type Texels = HashMap<SpriteId, u64>;

impl PuppetSurvey {
    /// This works out every frame of the live parts, so it fails if one of them is past a limit.
    pub fn of(library: &Library, zoom: f32) -> CommandResult<Self> {
        let mut texels = Texels::new();
        let mut still: HashSet<SpriteId> = HashSet::new();
        for (_, puppet) in library.puppets() {
            for part in puppet.parts() {
                for &id in &part.sprites {
                    texels.insert(id, texels_of(&library[id], zoom)?);
                }
                still.extend(part.sprites.iter().filter(|_| part.live_reasons.is_empty()));
            }
        }
        // A still part keeps its sprite resident, even if a live one shows it too.
        let live: HashSet<SpriteId> = texels.keys().copied().filter(|id| !still.contains(id)).collect();

        let mut puppets = Vec::new();
        let mut dearest = HashSet::new();
        for (name, puppet) in library.puppets() {
            let (baked_texels, pair) = play(&puppet, &live, &texels);
            if total(&pair, &texels) > total(&dearest, &texels) {
                dearest = pair;
            }
            puppets.push(PuppetCost::new(name, &puppet, baked_texels, &texels));
        }

        let mut needed_at_once = Library::new();
        for (_, name, asset) in
            library.sprites().filter(|(id, ..)| !live.contains(id) || dearest.contains(id))
        {
            needed_at_once.insert(name, asset.clone())?;
        }
        Ok(Self { puppets, part_sprites: texels.into_keys().collect(), needed_at_once })
    }
}

/// The sprites that are no part of a puppet.
pub(super) fn whole_sprites<'a>(
    library: &'a Library,
    survey: Option<&PuppetSurvey>,
) -> impl Iterator<Item = (&'a str, &'a Asset)> {
    let is_part = move |id: &SpriteId| survey.is_some_and(|survey| survey.part_sprites.contains(id));
    library.sprites().filter(move |(id, ..)| !is_part(id)).map(|(_, name, asset)| (name, asset))
}

impl PuppetCost {
    fn new(name: &str, puppet: &Puppet, baked_texels: u64, texels: &Texels) -> Self {
        let parts = puppet.parts().map(|part| PartCost {
            source: part.source.to_owned(),
            live_reasons: part.live_reasons.iter().map(|reason| reason.to_string()).collect(),
            sprite_count: part.sprites.len(),
            texels: part.sprites.iter().map(|id| texels[id]).max().unwrap_or(0),
        });
        Self {
            name: name.to_owned(),
            clip: puppet.clip().clone(),
            names: puppet.names().map(str::to_owned).collect(),
            parts: parts.collect(),
            texels_per_second: (baked_texels as f64 / f64::from(puppet.clip().seconds())) as u64,
        }
    }
}

fn texels_of(part: &Asset, zoom: f32) -> CommandResult<u64> {
    if let Some(cause) = part.drawing().failure() {
        return Err(cause.into());
    }
    let bounds = part.drawing().bounds();
    Ok(if bounds.is_empty() { 0 } else { (bounds.size() * zoom).ceil().as_dvec2().element_product() as u64 })
}

fn total(sprites: &HashSet<SpriteId>, texels: &Texels) -> u64 {
    sprites.iter().map(|id| texels[id]).fold(0, u64::saturating_add)
}

/// Returns the texels that one loop bakes, and the live sprites of its two dearest neighbouring frames.
fn play(puppet: &Puppet, live: &HashSet<SpriteId>, texels: &Texels) -> (u64, HashSet<SpriteId>) {
    let live_in = |frame: usize| -> HashSet<SpriteId> {
        puppet.at_frame(frame).sprites().into_iter().filter(|id| live.contains(id)).collect()
    };
    let count = puppet.clip().frames().len();
    let mut baked_texels: u64 = 0;
    let mut dearest = HashSet::new();
    let mut before = live_in(count - 1);
    for frame in 0..count {
        let now = live_in(frame);
        baked_texels = baked_texels.saturating_add(total(&(&now - &before), texels));
        let both = &now | &before;
        if total(&both, texels) > total(&dearest, texels) {
            dearest = both;
        }
        before = now;
    }
    (baked_texels, dearest)
}
