//! Tells whether an element matches a selector.

use std::cell::OnceCell;
use std::collections::HashMap;

use usvg::roxmltree::{Document, NS_XML_URI, Node, NodeId};

use super::{AttributeTest, Combinator, Compound, Key, Operator, PositionTest, Selector, Test};
use crate::svg::css::budget::Budget;

/// Searching this much of an attribute counts as one step.
const BYTES_PER_STEP: usize = 32;

pub(in crate::svg::css) struct Matcher<'a> {
    document: &'a Document<'a>,
    budget: &'a Budget,
    /// Counting siblings at each test would take quadratic time, so they are counted once, if at all.
    positions: OnceCell<HashMap<NodeId, Positions>>,
    /// The top of the clone that is being matched, if any. In a clone it has no parent and no siblings.
    pub clone_root: Option<Node<'a, 'a>>,
}

/// An element's place among its siblings, counted from 1. Each array is from the start, then from the end.
#[derive(Default)]
struct Positions {
    among_all: [i64; 2],
    among_type: [i64; 2],
}

impl<'a> Matcher<'a> {
    pub fn new(document: &'a Document<'a>, budget: &'a Budget) -> Self {
        Self { document, budget, positions: OnceCell::new(), clone_root: None }
    }

    pub fn matches(&self, selector: &Selector, element: Node<'a, 'a>) -> bool {
        self.matches_leftwards(&selector.compounds, element)
    }

    fn is_clone_root(&self, element: Node<'a, 'a>) -> bool {
        self.clone_root == Some(element)
    }

    /// An element, and then those around it that a selector can see.
    fn ancestors(&self, element: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
        std::iter::successors(Some(element), |inner| {
            inner.parent_element().filter(|_| !self.is_clone_root(*inner))
        })
    }

    /// Whether `element` matches the last compound, and elements before it match the others.
    fn matches_leftwards(&self, compounds: &[Compound], element: Node<'a, 'a>) -> bool {
        let Some((last, rest)) = compounds.split_last() else { return true };
        if !self.passes_all(last, element) {
            return false;
        }
        if rest.is_empty() {
            return true;
        }
        if self.is_clone_root(element) {
            return false;
        }
        let matches_rest = |other| self.matches_leftwards(rest, other);
        match last.combinator {
            Combinator::Child => element.parent_element().is_some_and(matches_rest),
            Combinator::NextSibling => self.any(element.prev_siblings().skip(1), 1, matches_rest),
            Combinator::Descendant => self.any(self.ancestors(element).skip(1), usize::MAX, matches_rest),
            Combinator::LaterSibling => self.any(element.prev_siblings().skip(1), usize::MAX, matches_rest),
        }
    }

    /// Whether elements after `anchor` match the compounds, as `:has()` asks.
    fn matches_rightwards(&self, compounds: &[Compound], anchor: Node<'a, 'a>) -> bool {
        let Some((first, rest)) = compounds.split_first() else { return true };
        let matches = |other| self.passes_all(first, other) && self.matches_rightwards(rest, other);
        match first.combinator {
            Combinator::NextSibling | Combinator::LaterSibling if self.is_clone_root(anchor) => false,
            Combinator::Child => self.any(anchor.children(), usize::MAX, matches),
            Combinator::NextSibling => self.any(anchor.next_siblings().skip(1), 1, matches),
            Combinator::Descendant => self.any(anchor.descendants().skip(1), usize::MAX, matches),
            Combinator::LaterSibling => self.any(anchor.next_siblings().skip(1), usize::MAX, matches),
        }
    }

    /// Whether one of the first `count` elements among `nodes` passes the test.
    fn any(
        &self,
        nodes: impl Iterator<Item = Node<'a, 'a>>,
        count: usize,
        test: impl Fn(Node<'a, 'a>) -> bool,
    ) -> bool {
        let affordable = nodes.inspect(|_| self.budget.spend(1)).take_while(|_| !self.budget.is_spent());
        affordable.filter(Node::is_element).take(count).any(test)
    }

    fn passes_all(&self, compound: &Compound, element: Node<'a, 'a>) -> bool {
        self.budget.spend(1 + compound.tests.len());
        !self.budget.is_spent() && compound.tests.iter().all(|test| self.passes(test, element))
    }

    fn passes(&self, test: &Test, element: Node<'a, 'a>) -> bool {
        match test {
            Test::Key(Key::Tag(tag)) => element.tag_name().name() == tag,
            Test::Key(Key::Id(id)) => element.attribute("id") == Some(id),
            Test::Key(Key::Class(class)) => {
                let classes = element.attribute("class").unwrap_or("");
                self.budget.spend(classes.len() / BYTES_PER_STEP);
                classes.split_ascii_whitespace().any(|other| other == class)
            }
            Test::Attribute(test) => self.has_attribute(test, element),
            Test::Root => element.parent_element().is_none(),
            Test::Empty => !element.children().any(|child| child.is_element() || child.is_text()),
            Test::Position(test) => self.has_position(test, element),
            Test::Language(wanted) => {
                let holders = self.ancestors(element).chain([self.document.root_element()]);
                let language = holders.inspect(|_| self.budget.spend(1)).find_map(language);
                language.is_some_and(|language| has_dash_prefix(language, wanted))
            }
            Test::Is(list) | Test::Where(list) => list.iter().any(|inner| self.matches(inner, element)),
            Test::Not(list) => !list.iter().any(|inner| self.matches(inner, element)),
            Test::Has(list) => list.iter().any(|inner| self.matches_rightwards(&inner.compounds, element)),
            Test::Interaction => false,
        }
    }

    fn has_attribute(&self, test: &AttributeTest, element: Node<'a, 'a>) -> bool {
        self.budget.spend(element.attributes().len() / BYTES_PER_STEP);
        let mut named = element.attributes().filter(|attribute| attribute.name() == test.name);
        let Some(attribute) = named.find(|found| test.in_any_namespace || found.namespace().is_none()) else {
            return false;
        };
        self.budget.spend(attribute.value().len() / BYTES_PER_STEP);
        let lower_case = test.ignores_case.then(|| attribute.value().to_ascii_lowercase());
        let actual = lower_case.as_deref().unwrap_or(attribute.value());
        let wanted = test.value.as_str();
        match test.operator {
            Operator::Exists => true,
            Operator::Equals => actual == wanted,
            Operator::DashPrefix => actual.starts_with(wanted) && has_dash_prefix(actual, wanted),
            _ if wanted.is_empty() => false,
            Operator::HasWord => actual.split_ascii_whitespace().any(|word| word == wanted),
            Operator::Prefix => actual.starts_with(wanted),
            Operator::Suffix => actual.ends_with(wanted),
            Operator::Contains => actual.contains(wanted),
        }
    }

    fn has_position(&self, test: &PositionTest, element: Node<'a, 'a>) -> bool {
        let all = self.positions.get_or_init(|| count_positions(self.document));
        let Some(positions) = all.get(&element.id()) else { return false };
        let from_both_ends = if test.of_type { positions.among_type } else { positions.among_all };
        let position =
            if self.is_clone_root(element) { 1 } else { from_both_ends[usize::from(test.from_end)] };
        let distance = position - i64::from(test.offset);
        match i64::from(test.step) {
            0 => distance == 0,
            step => distance % step == 0 && distance / step >= 0,
        }
    }
}

fn language<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    node.attribute((NS_XML_URI, "lang")).or_else(|| node.attribute("lang"))
}

/// Whether `text` is `prefix`, or goes on from it with a dash, in any letter case.
fn has_dash_prefix(text: &str, prefix: &str) -> bool {
    text.split_at_checked(prefix.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(prefix) && (rest.is_empty() || rest.starts_with('-'))
    })
}

fn count_positions(document: &Document<'_>) -> HashMap<NodeId, Positions> {
    let mut all: HashMap<NodeId, Positions> = HashMap::new();
    for parent in document.descendants().filter(Node::has_children) {
        let mut siblings: Vec<Node<'_, '_>> = parent.children().filter(Node::is_element).collect();
        for end in 0..2 {
            let mut counts_by_tag = HashMap::new();
            for (position, sibling) in (1..).zip(&siblings) {
                let count = counts_by_tag.entry(sibling.tag_name().name()).or_insert(0);
                *count += 1;
                let positions = all.entry(sibling.id()).or_default();
                positions.among_all[end] = position;
                positions.among_type[end] = *count;
            }
            siblings.reverse();
        }
    }
    all
}
