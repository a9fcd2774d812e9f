//! Reads selectors from cssparser's tokens.

use cssparser::{ParseError, Parser, Token, parse_nth};

use super::{AttributeTest, Combinator, Compound, Key, Operator, PositionTest, Selector, SelectorList, Test};

type Parsed<T> = Result<T, ParseError<()>>;

/// Matching recurses for each compound, so a rule may hold only this many in a row, at all its levels together.
const COMPOUND_LIMIT: usize = 64;

pub(in crate::svg::css) struct SelectorParser {
    /// The selectors of the rule that this one is nested in.
    parent: Option<SelectorList>,
    /// The compounds that are being read, at all levels.
    open_compounds: usize,
    has_ampersand: bool,
    pub needs_interaction: bool,
}

impl SelectorParser {
    pub fn new(parent: Option<SelectorList>) -> Self {
        Self { parent, open_compounds: 0, has_ampersand: false, needs_interaction: false }
    }

    pub fn rule_selectors(&mut self, input: &mut Parser<'_>) -> Parsed<SelectorList> {
        Ok(input.parse_comma_separated(|input| self.rule_selector(input))?.into())
    }

    /// A nested selector with no `&`, or one that starts with a combinator, is relative to its parent.
    fn rule_selector(&mut self, input: &mut Parser<'_>) -> Parsed<Selector> {
        self.has_ampersand = false;
        let mut compounds = self.compounds(input)?;
        let starts_with_combinator = compounds[0].combinator != Combinator::Descendant;
        match &self.parent {
            Some(parent) if starts_with_combinator || !self.has_ampersand => {
                let tests = vec![Test::Is(parent.clone())];
                compounds.insert(0, Compound { combinator: Combinator::Descendant, tests });
            }
            None if starts_with_combinator => return Err(ParseError::unexpected_token()),
            _ => {}
        }
        Ok(Selector::new(compounds))
    }

    fn inner_list(&mut self, input: &mut Parser<'_>) -> Parsed<SelectorList> {
        Ok(input.parse_comma_separated(|input| self.compounds(input).map(Selector::new))?.into())
    }

    /// Reads at least one compound.
    fn compounds(&mut self, input: &mut Parser<'_>) -> Parsed<Vec<Compound>> {
        let mut compounds = Vec::new();
        while compounds.is_empty() || !input.is_exhausted() {
            self.open_compounds += 1;
            if self.open_compounds > COMPOUND_LIMIT {
                return Err(ParseError::unexpected_token());
            }
            let combinator = input.try_parse(combinator).unwrap_or(Combinator::Descendant);
            input.skip_whitespace();
            compounds.push(Compound { combinator, tests: self.tests(input)? });
        }
        self.open_compounds -= compounds.len();
        Ok(compounds)
    }

    /// Reads one compound, up to white space or a combinator.
    fn tests(&mut self, input: &mut Parser<'_>) -> Parsed<Vec<Test>> {
        let mut tests = Vec::new();
        let mut is_first = true;
        loop {
            let before = input.state();
            match input.next_including_whitespace().cloned() {
                Ok(Token::Ident(tag)) if is_first => tests.push(Test::Key(Key::Tag(tag.to_string()))),
                Ok(Token::Delim('*')) if is_first => {}
                Ok(Token::IDHash(id)) => tests.push(Test::Key(Key::Id(id.to_string()))),
                Ok(Token::Delim('.')) => tests.push(Test::Key(Key::Class(input.expect_ident()?.to_string()))),
                Ok(Token::Delim('&')) => {
                    self.has_ampersand = true;
                    tests.push(self.parent.clone().map_or(Test::Root, Test::Is));
                }
                Ok(Token::SquareBracketBlock) => tests.push(input.parse_nested_block(attribute)?),
                Ok(Token::Colon) => tests.extend(self.pseudo_class(input)?),
                Ok(Token::WhiteSpace(_) | Token::Delim('>' | '+' | '~')) | Err(_) if !is_first => {
                    input.reset(&before);
                    return Ok(tests);
                }
                _ => return Err(ParseError::unexpected_token()),
            }
            is_first = false;
        }
    }

    fn pseudo_class(&mut self, input: &mut Parser<'_>) -> Parsed<Vec<Test>> {
        match input.next_including_whitespace()?.clone() {
            Token::Ident(name) => self.plain_pseudo_class(&name.to_ascii_lowercase()),
            Token::Function(name) => {
                let name = name.to_ascii_lowercase();
                Ok(vec![input.parse_nested_block(|input| self.pseudo_function(&name, input))?])
            }
            _ => Err(ParseError::unexpected_token()),
        }
    }

    fn plain_pseudo_class(&mut self, name: &str) -> Parsed<Vec<Test>> {
        let of_type = name.ends_with("-of-type");
        let first = Test::Position(PositionTest { step: 0, offset: 1, from_end: false, of_type });
        let last = Test::Position(PositionTest { step: 0, offset: 1, from_end: true, of_type });
        Ok(match name {
            "root" | "scope" => vec![Test::Root],
            "empty" => vec![Test::Empty],
            "first-child" | "first-of-type" => vec![first],
            "last-child" | "last-of-type" => vec![last],
            "only-child" | "only-of-type" => vec![first, last],
            // Files that serve in web components too say `:root, :host`. Here there is no host.
            "host" => vec![Test::Is(Vec::new().into())],
            "hover" | "active" | "focus" | "focus-visible" | "focus-within" | "target" | "visited"
            | "checked" | "disabled" => {
                self.needs_interaction = true;
                vec![Test::Interaction]
            }
            _ => return Err(ParseError::unexpected_token()),
        })
    }

    fn pseudo_function(&mut self, name: &str, input: &mut Parser<'_>) -> Parsed<Test> {
        Ok(match name {
            "is" => Test::Is(self.inner_list(input)?),
            "where" => Test::Where(self.inner_list(input)?),
            "not" => Test::Not(self.inner_list(input)?),
            "has" => Test::Has(self.inner_list(input)?),
            "lang" => Test::Language(input.expect_ident_or_string()?.to_ascii_lowercase()),
            "nth-child" | "nth-last-child" | "nth-of-type" | "nth-last-of-type" => {
                let (step, offset) = parse_nth(input)?;
                let from_end = name.starts_with("nth-last");
                Test::Position(PositionTest { step, offset, from_end, of_type: name.ends_with("-of-type") })
            }
            _ => return Err(ParseError::unexpected_token()),
        })
    }
}

fn combinator(input: &mut Parser<'_>) -> Parsed<Combinator> {
    match input.next()? {
        Token::Delim('>') => Ok(Combinator::Child),
        Token::Delim('+') => Ok(Combinator::NextSibling),
        Token::Delim('~') => Ok(Combinator::LaterSibling),
        _ => Err(ParseError::unexpected_token()),
    }
}

fn attribute(input: &mut Parser<'_>) -> Parsed<Test> {
    let in_any_namespace = input.try_parse(any_namespace).is_ok();
    let name = input.expect_ident()?.to_string();
    let operator = match input.next() {
        Err(_) => Operator::Exists,
        Ok(Token::Delim('=')) => Operator::Equals,
        Ok(Token::IncludeMatch) => Operator::HasWord,
        Ok(Token::DashMatch) => Operator::DashPrefix,
        Ok(Token::PrefixMatch) => Operator::Prefix,
        Ok(Token::SuffixMatch) => Operator::Suffix,
        Ok(Token::SubstringMatch) => Operator::Contains,
        Ok(_) => return Err(ParseError::unexpected_token()),
    };
    let mut value = match operator {
        Operator::Exists => String::new(),
        _ => input.expect_ident_or_string()?.to_string(),
    };
    let ignores_case = input.try_parse(|input| input.expect_ident_matching("i")).is_ok();
    if ignores_case {
        value.make_ascii_lowercase();
    }
    Ok(Test::Attribute(AttributeTest { name, in_any_namespace, operator, value, ignores_case }))
}

fn any_namespace(input: &mut Parser<'_>) -> Parsed<()> {
    input.expect_delim('*')?;
    Ok(input.expect_delim('|')?)
}
