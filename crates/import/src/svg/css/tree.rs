//! Gives each element of a file its computed style.
//!
//! A clone inherits from its `<use>`, and selectors see nothing around it, but usvg copies the original as it is
//! written. So a `<use>` of art whose style that changes is pointed at a copy, which is styled as a clone.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use glam::Vec2;
use spritekiln_files::limits;
use usvg::roxmltree::{Document, Node, NodeId};

use super::budget::Budget;
use super::computed::{self, Inherited, Style};
use super::conic::ConicGradient;
use super::selector::{Matcher, Specificity};
use super::sheet::{self, Declaration, StyleSheet};
use super::warnings::Warnings;
use super::{cascade, is_svg_element, value};

/// What it costs to copy a node, in steps of the budget.
const COPY_STEPS: usize = 32;

/// A position in [`StyledTree::elements`].
pub(super) type StyledId = usize;

pub(super) struct StyledElement<'a> {
    pub node: Node<'a, 'a>,
    /// The parent that it inherits from, which for the top of a copy is the `<use>`.
    pub parent: Option<StyledId>,
    /// There is one for each child of `node` that is an element.
    pub children: Vec<StyledId>,
    pub style: Style,
    /// The copy that a `<use>` shows.
    pub copy: Option<StyledId>,
    /// What a `<foreignObject>` of Figma's paints.
    pub conic: Option<Box<ConicGradient>>,
}

pub(super) struct StyledTree<'a> {
    /// The root comes first, and the copies last.
    pub elements: Vec<StyledElement<'a>>,
}

pub(super) fn build<'a>(
    document: &'a Document<'a>,
    sheet: &StyleSheet,
    budget: &'a Budget,
    warnings: &mut Warnings<'_>,
) -> Result<StyledTree<'a>, String> {
    let mut builder = Builder {
        sheet,
        matcher: Matcher::new(document, budget),
        budget,
        elements: Vec::new(),
        dependent: HashSet::new(),
        clones: Vec::new(),
        faults: Vec::new(),
    };
    builder.add(document.root_element(), None, &Inherited::default())?;
    builder.add_copies(document)?;
    if !builder.faults.is_empty() {
        report(builder.faults, &builder.elements, warnings);
    }
    Ok(StyledTree { elements: builder.elements })
}

/// Art in `<defs>` need not have the variables that its clones are given, so only the clones' faults count.
fn report(faults: Vec<Fault>, elements: &[StyledElement<'_>], warnings: &mut Warnings<'_>) {
    let mut is_shown: Vec<bool> = Vec::new();
    for element in elements {
        // A parent always comes before its children and its copy.
        let is_parent_shown = element.parent.is_none_or(|parent| is_shown[parent]);
        let is_copy = element.parent.is_some_and(|parent| elements[parent].copy == Some(is_shown.len()));
        let is_template = matches!(element.node.tag_name().name(), "defs" | "symbol") && !is_copy;
        is_shown.push(is_parent_shown && !is_template);
    }
    let shown = elements.iter().zip(&is_shown).filter(|(_, is_shown)| **is_shown);
    let shown_nodes: HashSet<NodeId> = shown.map(|(element, _)| element.node.id()).collect();
    for Fault { element, cause } in faults {
        let node = elements[element].node;
        if is_shown[element] || !shown_nodes.contains(&node.id()) {
            warnings.add(node, cause);
        }
    }
}

struct Fault {
    element: StyledId,
    cause: String,
}

/// A `<use>`, which may need a copy.
struct PendingClone {
    element: StyledId,
    inherited: Inherited,
    /// The viewport that it gives to a `<symbol>` or an `<svg>`.
    size: Vec2,
}

struct Builder<'a, 'b> {
    sheet: &'b StyleSheet,
    matcher: Matcher<'a>,
    budget: &'a Budget,
    elements: Vec<StyledElement<'a>>,
    /// The elements whose style, or that of something in them, depends on where they are cloned.
    dependent: HashSet<NodeId>,
    clones: Vec<PendingClone>,
    faults: Vec<Fault>,
}

impl<'a> Builder<'a, '_> {
    fn add(
        &mut self,
        node: Node<'a, 'a>,
        parent: Option<StyledId>,
        inherited: &Inherited,
    ) -> Result<StyledId, String> {
        let id = self.elements.len();
        let style = Style::default();
        self.elements.push(StyledElement {
            node,
            parent,
            children: Vec::new(),
            style,
            copy: None,
            conic: None,
        });
        let for_children =
            if is_svg_element(node) { self.compute_style(id, inherited)? } else { inherited.clone() };
        if node.tag_name().name() == "foreignObject" {
            self.elements[id].conic = ConicGradient::read(node, &for_children, self.budget).map(Box::new);
        }
        for child in node.children().filter(Node::is_element) {
            let child_id = self.add(child, Some(id), &for_children)?;
            self.elements[id].children.push(child_id);
            if self.dependent.contains(&child.id()) {
                self.dependent.insert(node.id());
            }
        }
        Ok(id)
    }

    fn compute_style(&mut self, id: StyledId, inherited: &Inherited) -> Result<Inherited, String> {
        let node = self.elements[id].node;
        let attributes = cascade::attribute_declarations(node);
        let (inline, syntax_faults) = node.attribute("style").map(sheet::parse_inline).unwrap_or_default();
        let matches = self.sheet.matches(node, &self.matcher);
        for rule in &matches {
            self.budget.spend(rule.declarations.iter().map(steps_to_apply).sum());
            self.budget.check()?;
        }
        let ordered = cascade::order(&attributes, matches, &inline);
        if ordered.iter().any(|declaration| computed::depends_on_parent(declaration)) {
            self.dependent.insert(node.id());
        }
        let computed = computed::compute(node, &ordered, inherited, self.budget);
        self.budget.spend(computed.warnings.len() * COPY_STEPS);
        self.budget.check()?;
        let causes = syntax_faults.into_iter().chain(computed.warnings);
        self.faults.extend(causes.map(|cause| Fault { element: id, cause }));
        self.elements[id].style = computed.style;
        if let Some(size) = computed.size_of_use {
            self.clones.push(PendingClone { element: id, inherited: computed.for_children.clone(), size });
        }
        Ok(computed.for_children)
    }

    /// Gives a copy to each `<use>` that needs one.
    fn add_copies(&mut self, document: &'a Document<'a>) -> Result<(), String> {
        if self.clones.is_empty() {
            return Ok(());
        }
        let targets = find_targets(document);
        self.mark_targets_with_other_rules(&targets)?;
        self.spread_dependence(document, &targets);
        // Each entry keeps its variables alive, so that their address stays theirs.
        let mut shared: HashMap<_, (StyledId, Inherited)> = HashMap::new();
        while let Some(PendingClone { element, mut inherited, size }) = self.clones.pop() {
            let Some(&target) = targets.get(&self.elements[element].node.id()) else { continue };
            if !self.dependent.contains(&target.id()) || self.is_too_deep_or_circular(element, target) {
                continue;
            }
            if matches!(target.tag_name().name(), "symbol" | "svg") {
                inherited.context.viewport = size;
            }
            let context = inherited.context;
            let color = context.color.components.map(f32::to_bits);
            let lengths = [context.calculator.font_size, context.viewport.x, context.viewport.y];
            let key = (target.id(), Rc::as_ptr(&inherited.variables), color, lengths.map(f32::to_bits));
            let copy = match shared.get(&key) {
                Some(&(copy, _)) => copy,
                None => {
                    self.budget.spend(target.descendants().map(steps_to_copy).sum());
                    self.budget.check()?;
                    self.matcher.clone_root = Some(target);
                    self.add(target, Some(element), &inherited)?
                }
            };
            shared.insert(key, (copy, inherited));
            self.elements[element].copy = Some(copy);
        }
        Ok(())
    }

    /// Marks as dependent the art that matches other rules as a clone than where it stands.
    fn mark_targets_with_other_rules(
        &mut self,
        targets: &HashMap<NodeId, Node<'a, 'a>>,
    ) -> Result<(), String> {
        if self.sheet.is_empty() {
            return Ok(());
        }
        let distinct: HashSet<Node<'a, 'a>> = targets.values().copied().collect();
        for target in distinct {
            for node in target.descendants().filter(|node| is_svg_element(*node)) {
                if self.matching_rules(node, None) != self.matching_rules(node, Some(target)) {
                    self.dependent.insert(target.id());
                }
                self.budget.spend(1);
                self.budget.check()?;
            }
        }
        Ok(())
    }

    fn matching_rules(
        &mut self,
        node: Node<'a, 'a>,
        clone_root: Option<Node<'a, 'a>>,
    ) -> Vec<(usize, Specificity)> {
        self.matcher.clone_root = clone_root;
        self.sheet.matches(node, &self.matcher).iter().map(|rule| (rule.order, rule.specificity)).collect()
    }

    /// Marks each `<use>` of dependent art as dependent too, with all that holds it.
    fn spread_dependence(&mut self, document: &'a Document<'a>, targets: &HashMap<NodeId, Node<'a, 'a>>) {
        let mut users: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
        for (&user, target) in targets {
            users.entry(target.id()).or_default().push(user);
        }
        let mut pending: Vec<NodeId> = self.dependent.iter().copied().collect();
        while let Some(id) = pending.pop() {
            let parent = document.get_node(id).and_then(|node| node.parent_element()).map(|node| node.id());
            for other in users.remove(&id).unwrap_or_default().into_iter().chain(parent) {
                let is_new = self.dependent.insert(other);
                if is_new {
                    pending.push(other);
                }
            }
        }
    }

    /// Such a `<use>` is left for usvg, which skips it or refuses the file.
    fn is_too_deep_or_circular(&self, clone: StyledId, target: Node<'_, '_>) -> bool {
        let ancestors = std::iter::successors(Some(clone), |&id| self.elements[id].parent);
        let mut levels = ancestors.enumerate();
        levels.any(|(depth, id)| depth > limits::NESTING as usize || self.elements[id].node == target)
    }
}

fn steps_to_apply(declaration: &Declaration) -> usize {
    4 + declaration.name.len() / COPY_STEPS + value::weight(&declaration.values)
}

fn steps_to_copy(node: Node<'_, '_>) -> usize {
    let bytes: usize =
        node.attributes().map(|attribute| attribute.name().len() + attribute.value().len()).sum();
    let style_bytes = node.attribute("style").map_or(0, str::len);
    COPY_STEPS + bytes / COPY_STEPS + style_bytes / 2
}

/// What each `<use>` refers to. The first element with an id counts, and a plain `href` beats XLink's.
fn find_targets<'a>(document: &'a Document<'a>) -> HashMap<NodeId, Node<'a, 'a>> {
    let mut by_id = HashMap::new();
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            by_id.entry(id).or_insert(node);
        }
    }
    let target = |node: Node<'a, 'a>| {
        let links = node.attributes().filter(|attribute| attribute.name() == "href");
        let link = links.min_by_key(|attribute| attribute.namespace().is_some())?;
        let target = by_id.get(link.value().trim().strip_prefix('#')?)?;
        Some((node.id(), *target))
    };
    document.descendants().filter(|node| node.tag_name().name() == "use").filter_map(target).collect()
}
