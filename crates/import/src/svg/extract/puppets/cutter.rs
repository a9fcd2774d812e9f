//! Cuts the art of a sprite into runs, each of which belongs to one part.

use spritekiln_core::Result;
use spritekiln_core::internal::{Layer, Node};
use usvg::{BlendMode, Group};

use crate::svg::convert::Converter;
use crate::svg::extract::index::ElementId;
use crate::svg::extract::markers::Markers;
use crate::svg::extract::rewrite::wrapped_element;

/// One place in the drawing order.
pub(super) enum Cut {
    /// Art in design units, with the part that it belongs to.
    Art(ElementId, Node),
    /// The end of a part's art.
    End(ElementId),
}

pub(super) struct Cutter<'a, 'b> {
    pub name: &'a str,
    pub markers: &'a Markers<'a>,
    pub converter: &'a mut Converter<'b>,
    pub cuts: Vec<Cut>,
}

impl<'b> Cutter<'_, 'b> {
    pub fn cut_owner(&mut self, owner: ElementId, branch: &[&'b Group]) -> Result<()> {
        if let Some(bond) = branch.iter().find_map(|group| joint_effect(group)) {
            return self.keep_whole(owner, branch, bond);
        }
        self.cut_group(owner, &mut branch.to_vec())
    }

    /// Cuts the last group of a branch, which runs down from the root.
    fn cut_group(&mut self, part: ElementId, branch: &mut Vec<&'b Group>) -> Result<()> {
        let Some(&group) = branch.last() else { return Ok(()) };
        if let Some(bond) = bond_of(group) {
            return self.keep_whole(part, branch, bond);
        }
        let with_parts = |node: &'b usvg::Node| match node {
            usvg::Node::Group(child)
                if self.part_of(child, part).is_some() || self.holds_parts(child, part) =>
            {
                Some(&**child)
            }
            _ => None,
        };
        let children: Vec<Option<&'b Group>> = group.children().iter().map(with_parts).collect();
        let mut start = 0;
        for (index, child) in children.into_iter().enumerate() {
            let Some(child) = child else { continue };
            self.add_run(part, &group.children()[start..index], branch)?;
            start = index + 1;
            let inner = self.part_of(child, part);
            branch.push(child);
            self.cut_group(inner.unwrap_or(part), branch)?;
            branch.pop();
            self.cuts.extend(inner.map(Cut::End));
        }
        self.add_run(part, &group.children()[start..], branch)
    }

    /// The part that a group wraps, if that lies inside `outer` in the file. A `<use>` can bring in others.
    fn part_of(&self, group: &Group, outer: ElementId) -> Option<ElementId> {
        wrapped_element(group)
            .filter(|id| self.markers.index.ancestors(*id).skip(1).any(|ancestor| ancestor == outer))
    }

    fn holds_parts(&self, group: &Group, outer: ElementId) -> bool {
        group.children().iter().any(|child| match child {
            usvg::Node::Group(child) => {
                self.part_of(child, outer).is_some() || self.holds_parts(child, outer)
            }
            _ => false,
        })
    }

    fn keep_whole(&mut self, part: ElementId, branch: &[&'b Group], bond: &str) -> Result<()> {
        let Some(&group) = branch.last() else { return Ok(()) };
        if self.holds_parts(group, part) {
            let name = self.markers.index.elements[part].name().unwrap_or(self.name);
            let cause = format!("{bond} makes one picture of the parts in `{name}`, so they cannot move");
            self.markers.diagnostics.warn(self.name, cause);
        }
        self.add_run(part, group.children(), branch)
    }

    /// Adds some children of a branch's last group, with the transforms and the clips of all its groups.
    fn add_run(&mut self, part: ElementId, siblings: &'b [usvg::Node], branch: &[&'b Group]) -> Result<()> {
        if siblings.is_empty() {
            return Ok(());
        }
        let mut nodes = self.converter.siblings(siblings)?;
        for group in branch.iter().rev() {
            nodes = vec![self.converter.wrap(group, nodes)?];
        }
        let layer = Layer { transform: self.markers.page.transform, ..Layer::of(nodes) };
        self.cuts.push(Cut::Art(part, self.converter.layer(layer)?));
        Ok(())
    }
}

/// Why a group's children must be drawn together to look right, if they must.
fn bond_of(group: &Group) -> Option<&'static str> {
    joint_effect(group).or_else(|| group.children().iter().any(blends).then_some("a blend mode"))
}

fn joint_effect(group: &Group) -> Option<&'static str> {
    let effects = [
        (group.opacity().get() < 1.0, "an opacity"),
        (!group.filters().is_empty(), "a filter"),
        (group.mask().is_some(), "a mask"),
    ];
    effects.into_iter().find_map(|(is_there, name)| is_there.then_some(name))
}

/// Whether a node, or something in it, blends with what is under the node.
fn blends(node: &usvg::Node) -> bool {
    let usvg::Node::Group(group) = node else { return false };
    group.blend_mode() != BlendMode::Normal
        || (!group.should_isolate() && group.children().iter().any(blends))
}
