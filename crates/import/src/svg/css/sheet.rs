//! Reads style sheets and `style` attributes into rules, and finds the rules that match an element.

use std::collections::HashMap;
use std::rc::Rc;

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser,
};
use usvg::roxmltree::Node;

use super::conditions::{media_holds, supports_holds};
use super::selector::{Key, Matcher, SelectorList, SelectorParser, Specificity};
use super::value::{self, Value, split_at_commas};
use super::warnings::quote;

/// Matching recurses into the selectors of each outer rule, so rules may be nested only this deep.
const NESTING_LIMIT: usize = 12;
/// A rule's selectors count again for each run of declarations between its nested rules.
const SELECTOR_LIMIT: usize = 500_000;

type Parsed<T> = Result<T, ParseError<()>>;

pub(super) struct Declaration {
    /// The name is in lower case, unless it is a custom property's.
    pub name: Rc<str>,
    pub values: Vec<Value>,
    pub is_important: bool,
}

/// A cascade layer: the rank of each layer on the way to it, then `u32::MAX`. Those that win compare greater.
pub(super) type Layer = Rc<[u32]>;

struct Rule {
    selectors: SelectorList,
    declarations: Vec<Declaration>,
    layer: Layer,
}

/// A rule that matches an element.
pub(super) struct Match<'a> {
    pub layer: &'a Layer,
    pub specificity: Specificity,
    pub order: usize,
    pub declarations: &'a [Declaration],
}

#[derive(Clone, Copy)]
struct SelectorPlace {
    rule: usize,
    selector: usize,
}

/// All the rules of a file.
#[derive(Default)]
pub(super) struct StyleSheet {
    rules: Vec<Rule>,
    selector_count: usize,
    /// An element is tested only against the selectors under its own keys, and those with none.
    by_key: HashMap<Option<Key>, Vec<SelectorPlace>>,
    /// The rank of each layer, by the ranks of the layers around it and its name.
    layer_ranks: HashMap<(Vec<u32>, String), u32>,
}

impl StyleSheet {
    /// Adds the rules in a text, and gives the causes of what was left out.
    pub fn add(&mut self, text: &str) -> Vec<String> {
        let mut reader = Reader::new(self);
        let mut input = Parser::new(text);
        let faults = StyleSheetParser::new(&mut input, &mut reader).filter_map(Result::err);
        let faults: Vec<&str> = faults.map(|(_, source, _)| source).collect();
        reader.warn_of_syntax(&faults);
        reader.warnings
    }

    pub fn matches<'a>(&self, element: Node<'a, 'a>, matcher: &Matcher<'a>) -> Vec<Match<'_>> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut keys = vec![None, Some(Key::Tag(element.tag_name().name().into()))];
        keys.extend(element.attribute("id").map(|id| Some(Key::Id(id.into()))));
        let mut classes: Vec<&str> =
            element.attribute("class").unwrap_or("").split_ascii_whitespace().collect();
        classes.sort_unstable();
        classes.dedup();
        keys.extend(classes.into_iter().map(|class| Some(Key::Class(class.into()))));

        let mut matches = Vec::new();
        for place in keys.iter().filter_map(|key| self.by_key.get(key)).flatten() {
            let Rule { selectors, declarations, layer } = &self.rules[place.rule];
            let selector = &selectors[place.selector];
            if matcher.matches(selector, element) {
                matches.push(Match {
                    layer,
                    specificity: selector.specificity,
                    order: place.rule,
                    declarations,
                });
            }
        }
        matches
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    pub fn check_limit(&self) -> Result<(), String> {
        if self.is_past_limit() {
            return Err(format!("its CSS is past the limit of {SELECTOR_LIMIT} selectors"));
        }
        Ok(())
    }

    fn is_past_limit(&self) -> bool {
        self.selector_count > SELECTOR_LIMIT
    }

    fn push(&mut self, rule: Rule) {
        self.selector_count += rule.selectors.len();
        if self.is_past_limit() {
            return;
        }
        for (index, selector) in rule.selectors.iter().enumerate() {
            let place = SelectorPlace { rule: self.rules.len(), selector: index };
            self.by_key.entry(selector.key().cloned()).or_default().push(place);
        }
        self.rules.push(rule);
    }

    /// The ranks on the way to the layer of this dotted name, inside `outer`. New layers rank last.
    fn declare_layer(&mut self, outer: &[u32], name: &[Value]) -> Vec<u32> {
        let mut parts: Vec<String> = name.iter().filter_map(Value::ident).map(str::to_owned).collect();
        if parts.is_empty() {
            // No name starts with a space, so each anonymous layer is a new one.
            parts.push(format!(" {}", self.layer_ranks.len()));
        }
        let mut ranks = outer.to_vec();
        for part in parts.into_iter().take(NESTING_LIMIT) {
            let next_rank = self.layer_ranks.len() as u32;
            ranks.push(*self.layer_ranks.entry((ranks.clone(), part)).or_insert(next_rank));
        }
        ranks
    }
}

/// Reads a `style` attribute. It gives the declarations, and the causes of what was left out.
pub(super) fn parse_inline(text: &str) -> (Vec<Declaration>, Vec<String>) {
    let mut unused = StyleSheet::default();
    let mut reader = Reader { is_inline: true, ..Reader::new(&mut unused) };
    reader.read_items(&mut Parser::new(text));
    (reader.declarations, reader.warnings)
}

/// Receives what cssparser finds.
struct Reader<'a> {
    sheet: &'a mut StyleSheet,
    is_inline: bool,
    /// The selectors of the rules that are being read, outermost first.
    open_rules: Vec<SelectorList>,
    layer: Vec<u32>,
    /// The declarations since the last rule opened or closed.
    declarations: Vec<Declaration>,
    warnings: Vec<String>,
}

impl<'a> Reader<'a> {
    fn new(sheet: &'a mut StyleSheet) -> Self {
        Self {
            sheet,
            is_inline: false,
            open_rules: Vec::new(),
            layer: Vec::new(),
            declarations: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn read_items(&mut self, input: &mut Parser<'_>) {
        let faults = RuleBodyParser::new(input, self).filter_map(Result::err);
        let faults: Vec<&str> = faults.map(|(_, source, _)| source).collect();
        self.warn_of_syntax(&faults);
    }

    fn warn_of_syntax(&mut self, faults: &[&str]) {
        let warning =
            |source: &&str| format!("the CSS {} is not understood, so it is not applied", quote(source));
        self.warnings.extend(faults.iter().map(warning));
    }

    /// Makes a rule of the declarations so far, so that they keep their order among nested rules.
    fn finish_declarations(&mut self) {
        if let Some(selectors) = self.open_rules.last()
            && !self.declarations.is_empty()
        {
            let declarations = std::mem::take(&mut self.declarations);
            let layer = self.layer.iter().copied().chain([u32::MAX]).collect();
            self.sheet.push(Rule { selectors: selectors.clone(), declarations, layer });
        }
    }

    fn read_layer(&mut self, name: &[Value], input: &mut Parser<'_>) {
        self.finish_declarations();
        let inner = self.sheet.declare_layer(&self.layer, name);
        let outer = std::mem::replace(&mut self.layer, inner);
        self.read_items(input);
        self.finish_declarations();
        self.layer = outer;
    }

    fn warn_of_at_rule(&mut self, rule: &AtRule) {
        let name = rule.name.as_str();
        self.warnings.push(match name {
            _ if name.ends_with("keyframes") => {
                "CSS animation is not played; the still picture is drawn".into()
            }
            "font-face" | "import" => "@font-face and @import are not followed".into(),
            _ => {
                let prelude = format!("@{name} {}", value::to_text(&rule.prelude));
                format!("the CSS rule {} is not applied", quote(&prelude))
            }
        });
    }
}

impl<'i> DeclarationParser<'i> for Reader<'_> {
    type Declaration = ();
    type Error = ();

    fn parse_value(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>, _: &ParserState) -> Parsed<()> {
        let mut values = value::parse(input)?;
        let is_important =
            matches!(values.as_slice(), [.., Value::Delimiter('!'), last] if last.is_keyword("important"));
        if is_important {
            values.truncate(values.len() - 2);
        }
        let name = if name.starts_with("--") { Rc::from(&*name) } else { name.to_ascii_lowercase().into() };
        self.declarations.push(Declaration { name, values, is_important });
        Ok(())
    }
}

impl<'i> QualifiedRuleParser<'i> for Reader<'_> {
    type Prelude = SelectorList;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<SelectorList> {
        if self.open_rules.len() >= NESTING_LIMIT {
            return Err(ParseError::unexpected_token());
        }
        let start = input.position();
        let mut parser = SelectorParser::new(self.open_rules.last().cloned());
        let selectors = parser.rule_selectors(input)?;
        if parser.needs_interaction {
            let selector = quote(input.slice_from(start));
            self.warnings
                .push(format!("the CSS selector {selector} names a state that a sprite is never in"));
        }
        Ok(selectors)
    }

    fn parse_block(
        &mut self,
        selectors: SelectorList,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<()> {
        self.finish_declarations();
        self.open_rules.push(selectors);
        self.read_items(input);
        self.finish_declarations();
        self.open_rules.pop();
        Ok(())
    }
}

struct AtRule {
    name: String,
    prelude: Vec<Value>,
}

impl<'i> AtRuleParser<'i> for Reader<'_> {
    type Prelude = AtRule;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>) -> Parsed<AtRule> {
        Ok(AtRule { name: name.to_ascii_lowercase(), prelude: value::parse(input)? })
    }

    fn rule_without_block(&mut self, rule: AtRule, _: &ParserState) -> Result<(), ()> {
        match rule.name.as_str() {
            "charset" | "namespace" => {}
            "layer" => {
                for name in split_at_commas(&rule.prelude) {
                    self.sheet.declare_layer(&self.layer, name);
                }
            }
            _ => self.warn_of_at_rule(&rule),
        }
        Ok(())
    }

    fn parse_block(&mut self, rule: AtRule, _: &ParserState, input: &mut Parser<'i>) -> Parsed<()> {
        match rule.name.as_str() {
            _ if self.is_inline => self.warn_of_at_rule(&rule),
            "media" if media_holds(&rule.prelude) => self.read_items(input),
            "supports" if supports_holds(&rule.prelude) => self.read_items(input),
            "layer" => self.read_layer(&rule.prelude, input),
            _ => self.warn_of_at_rule(&rule),
        }
        // cssparser takes a block that is not read to its end for an error.
        while input.next().is_ok() {}
        Ok(())
    }
}

impl RuleBodyItemParser<'_, (), ()> for Reader<'_> {
    fn parse_declarations(&self) -> bool {
        self.is_inline || !self.open_rules.is_empty()
    }

    fn parse_qualified(&self) -> bool {
        !self.is_inline
    }
}
