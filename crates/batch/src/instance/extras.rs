//! Gives each detail the records of its mask, and of its effect's second sprite and uniforms.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use spritekiln_atlas::internal::NoEntry;
use spritekiln_core::SpriteId;
use spritekiln_core::internal::{Detail, DrawListExt, EffectInputs};

use super::builder::{BuildInput, InstanceBuilder};
use super::pieces::push_piece_list;
use crate::buffers::details::MAX_DETAILS;

/// Where each of these starts in the data table, or 0 for none. Its twin is in `shared/detail.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Extras {
    mask: u32,
    second: u32,
    uniforms: u32,
    padding: u32,
}

/// The extras of one list. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct DetailExtras {
    /// By the indices of the details: where the extras of each start, or 0.
    pub starts: Vec<u32>,
    /// What has been written for some inputs, by their address.
    of_inputs: FxHashMap<usize, Extras>,
}

impl InstanceBuilder {
    /// This comes last, when the builder has added all its own details.
    pub(super) fn build_extras(&mut self, input: &mut BuildInput<'_>) {
        self.extras.starts.clear();
        self.extras.of_inputs.clear();
        let own_details = std::mem::take(&mut self.extra_details);
        let mut last = Extras::zeroed();
        let mut start = 0;
        for detail in input.list.list.details().iter().chain(&own_details).take(MAX_DETAILS) {
            let extras = self.extras_of(detail, input);
            if extras != last {
                start = if extras == Extras::zeroed() { 0 } else { self.table.push(&extras) };
                last = extras;
            }
            self.extras.starts.push(start);
        }
        self.extra_details = own_details;
    }

    #[inline]
    fn extras_of(&mut self, detail: &Detail, input: &mut BuildInput<'_>) -> Extras {
        let mask = detail.mask.map_or(0, |index| self.masks.start_of(index));
        let Some(inputs) = &detail.effect_inputs else { return Extras { mask, ..Extras::zeroed() } };
        let address = Arc::as_ptr(inputs).addr();
        let extras = match self.extras.of_inputs.get(&address) {
            Some(extras) => *extras,
            None => self.push_inputs(inputs, input),
        };
        self.extras.of_inputs.insert(address, extras);
        Extras { mask, ..extras }
    }

    fn push_inputs(&mut self, inputs: &EffectInputs, input: &mut BuildInput<'_>) -> Extras {
        if self.table.is_full() {
            self.summary.overflow += 1;
            return Extras::zeroed();
        }
        let second = inputs.second.map_or(0, |second| self.push_second(second, input));
        Extras { second, uniforms: self.table.push_numbers(&inputs.uniforms), ..Extras::zeroed() }
    }

    /// A sprite that is not in the atlas reads as clear.
    fn push_second(&mut self, id: SpriteId, input: &mut BuildInput<'_>) -> u32 {
        match input.view.table.note_second(id) {
            Ok((summary, regions @ [_, ..])) => {
                return push_piece_list(&mut self.table, regions, summary.sampling);
            }
            Err(NoEntry::Full) => self.summary.overflow += 1,
            _ => self.summary.missing += 1,
        }
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::buffers::data_table::assert_twins;

    #[test]
    fn the_shaders_read_the_extras_as_they_are_written() {
        assert_twins!(Full, "load_extras", Extras { mask, second, uniforms });
    }
}
