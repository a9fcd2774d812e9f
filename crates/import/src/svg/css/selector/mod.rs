//! Selectors: what they are made of, how they are read, and which elements they match.

mod matching;
mod parse;

use std::rc::Rc;

pub(super) use self::matching::Matcher;
pub(super) use self::parse::SelectorParser;

/// A complex selector, such as `g > .lit`. Its compounds run from left to right.
pub(super) struct Selector {
    compounds: Vec<Compound>,
    pub specificity: Specificity,
}

pub(super) type SelectorList = Rc<[Selector]>;

/// The counts of ids, of classes and of tags, which compare in that order.
pub(super) type Specificity = [u32; 3];

struct Compound {
    /// The relation to the compound on the left. The first has one only inside `:has()`.
    combinator: Combinator,
    tests: Vec<Test>,
}

#[derive(Clone, Copy, PartialEq)]
enum Combinator {
    Descendant,
    Child,
    NextSibling,
    LaterSibling,
}

enum Test {
    Key(Key),
    Attribute(AttributeTest),
    Root,
    Empty,
    Position(PositionTest),
    Language(String),
    /// `:is()`, and the `&` of a nested rule.
    Is(SelectorList),
    /// The same as `Is`, but with no specificity.
    Where(SelectorList),
    Not(SelectorList),
    Has(SelectorList),
    /// A state that a still picture is never in, such as `:hover`.
    Interaction,
}

/// Something that an element must have, by which rules can be looked up.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Id(String),
    Class(String),
    Tag(String),
}

struct AttributeTest {
    name: String,
    in_any_namespace: bool,
    operator: Operator,
    value: String,
    ignores_case: bool,
}

#[derive(Clone, Copy)]
enum Operator {
    Exists,
    Equals,
    HasWord,
    DashPrefix,
    Prefix,
    Suffix,
    Contains,
}

/// `:nth-child()` and its kin, which match the positions `step * n + offset`.
struct PositionTest {
    step: i32,
    offset: i32,
    from_end: bool,
    of_type: bool,
}

impl Selector {
    fn new(compounds: Vec<Compound>) -> Self {
        let mut specificity: Specificity = [0; 3];
        for test in compounds.iter().flat_map(|compound| &compound.tests) {
            for (total, count) in specificity.iter_mut().zip(test.specificity()) {
                *total = total.saturating_add(count);
            }
        }
        Self { compounds, specificity }
    }

    /// The most telling key of the elements that the selector matches.
    pub fn key(&self) -> Option<&Key> {
        let tests = self.compounds.last()?.tests.iter();
        let keys = tests.filter_map(|test| if let Test::Key(key) = test { Some(key) } else { None });
        keys.max_by_key(|key| key.specificity())
    }
}

impl Key {
    fn specificity(&self) -> Specificity {
        match self {
            Self::Id(_) => [1, 0, 0],
            Self::Class(_) => [0, 1, 0],
            Self::Tag(_) => [0, 0, 1],
        }
    }
}

impl Test {
    fn specificity(&self) -> Specificity {
        match self {
            Self::Key(key) => key.specificity(),
            Self::Where(_) => [0; 3],
            Self::Is(list) | Self::Not(list) | Self::Has(list) => {
                list.iter().map(|selector| selector.specificity).max().unwrap_or_default()
            }
            _ => [0, 1, 0],
        }
    }
}
