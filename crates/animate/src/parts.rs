//! How a puppet's art is cut up, for the command to report.

use std::collections::HashSet;

use spritekiln_core::SpriteId;

use crate::Puppet;
use crate::timeline::slot::SlotContent;

/// One part of a [`Puppet`], as [`PuppetExt::parts`] reports it.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    /// The layer, the symbol or the group that it comes from.
    pub source: &'a str,
    /// Its sprites, in the order that they first show. A still part has one.
    pub sprites: Vec<SpriteId>,
    /// Why it is live, and so is baked again as it changes. A still part has no reasons.
    pub live_reasons: Vec<&'a str>,
}

/// What the command reads of a [`Puppet`] and games need not.
pub trait PuppetExt {
    /// Its parts, from the bottom to the top.
    fn parts(&self) -> impl Iterator<Item = Part<'_>>;
}

#[doc(hidden)]
impl PuppetExt for Puppet {
    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.rig.timeline.slots.iter().filter_map(|slot| {
            let SlotContent::Art { showings, live_reasons, .. } = &slot.content else { return None };
            let mut seen = HashSet::new();
            let ids = showings.values().flatten().map(|showing| self.rig.sprites[showing.sprite as usize].0);
            let sprites = ids.filter(|id| seen.insert(*id)).collect();
            Some(Part {
                source: &slot.label,
                sprites,
                live_reasons: live_reasons.iter().map(AsRef::as_ref).collect(),
            })
        })
    }
}
