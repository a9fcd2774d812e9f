//! Builds the tree of an expression, by recursive descent.

use std::collections::HashMap;
use std::iter::Peekable;
use std::vec;

use super::syntax::{Case, Function, Operator, Program, Statement, Symbol, Term};
use super::tokens::{Token, tokens};
use super::value::{Failure, Outcome};

/// The deepest nesting of brackets and blocks. It bounds the parser's recursion.
const MAX_DEPTH: u32 = 64;
/// The binary operators, from the loosest to the tightest.
const PRECEDENCE: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!=", "===", "!=="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];
/// The parts of JavaScript that are not read. Without this list, some of them would pass for names.
const UNREAD_KEYWORDS: [&str; 13] = [
    "for",
    "while",
    "do",
    "new",
    "typeof",
    "instanceof",
    "in",
    "function",
    "class",
    "with",
    "throw",
    "delete",
    "finally",
];

pub(super) fn parse(source: &str) -> Outcome<Program> {
    let tokens = tokens(source)?.into_iter().peekable();
    let mut parser =
        Parser { tokens, program: Program::default(), symbols: HashMap::new(), locals: None, depth: 0 };
    while parser.tokens.peek().is_some() {
        let statement = parser.statement()?;
        parser.program.statements.push(statement);
    }
    Ok(parser.program)
}

struct Parser<'a> {
    tokens: Peekable<vec::IntoIter<Token<'a>>>,
    program: Program,
    symbols: HashMap<&'a str, Symbol>,
    /// Those of the function that is being read, if one is.
    locals: Option<Vec<Symbol>>,
    depth: u32,
}

/// Tokens and names.
impl<'a> Parser<'a> {
    fn is_at(&mut self, text: &str) -> bool {
        matches!(self.tokens.peek(), Some(Token::Word(next) | Token::Punctuation(next)) if *next == text)
    }

    /// Takes the next token if it is this word or mark.
    fn accept(&mut self, text: &str) -> bool {
        let is_next = self.is_at(text);
        if is_next {
            self.tokens.next();
        }
        is_next
    }

    fn accept_any(&mut self, marks: &[&'static str]) -> Option<&'static str> {
        marks.iter().copied().find(|mark| self.accept(mark))
    }

    fn expect(&mut self, text: &str) -> Outcome<()> {
        if self.accept(text) { Ok(()) } else { Err(unexpected(self.tokens.next())) }
    }

    fn word(&mut self) -> Outcome<&'a str> {
        match self.tokens.next() {
            Some(Token::Word(word)) => Ok(word),
            other => Err(unexpected(other)),
        }
    }

    fn name(&mut self) -> Outcome<Symbol> {
        let word = self.word()?;
        if UNREAD_KEYWORDS.contains(&word) {
            return Err(Failure::uses(word));
        }
        let names = &mut self.program.names;
        let symbol = *self.symbols.entry(word).or_insert(names.len());
        if symbol == names.len() {
            names.push(word.to_owned());
        }
        Ok(symbol)
    }

    /// Reads items between commas, and the mark that ends them.
    fn list<T>(&mut self, end: &str, item: fn(&mut Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let mut items = Vec::new();
        while !self.accept(end) {
            items.push(item(self)?);
            if !self.is_at(end) {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    fn nested<T>(&mut self, read: fn(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth == MAX_DEPTH {
            return Err(Failure::Unknown(format!("it is nested past the limit of {MAX_DEPTH} levels")));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }
}

/// Statements.
impl Parser<'_> {
    fn statement(&mut self) -> Outcome<Statement> {
        let statement = self.nested(Self::statement_without_end)?;
        self.accept(";");
        Ok(statement)
    }

    fn statement_without_end(&mut self) -> Outcome<Statement> {
        if self.is_at(";") {
            return Ok(Statement::Block(Vec::new()));
        }
        let openers = ["{", "var", "let", "const", "if", "switch", "try", "function", "return", "break"];
        match self.accept_any(&openers) {
            Some("{") => {
                let block = self.statements_until(&["}"])?;
                self.expect("}")?;
                Ok(block)
            }
            Some("var" | "let" | "const") => self.declarations(),
            Some("if") => self.if_statement(),
            Some("switch") => self.switch_statement(),
            Some("try") => self.try_statement(),
            Some("function") => self.function(),
            Some("return") if self.is_at(";") || self.is_at("}") => Ok(Statement::Return(None)),
            Some("return") => Ok(Statement::Return(Some(self.sequence()?))),
            Some(_) => Ok(Statement::Break),
            None => self.sequence().map(Statement::Term),
        }
    }

    fn statements_until(&mut self, ends: &[&str]) -> Outcome<Statement> {
        let mut statements = Vec::new();
        while !ends.iter().any(|end| self.is_at(end)) {
            statements.push(self.statement()?);
        }
        Ok(Statement::Block(statements))
    }

    fn declarations(&mut self) -> Outcome<Statement> {
        let mut statements = vec![self.declaration()?];
        while self.accept(",") {
            statements.push(self.declaration()?);
        }
        Ok(Statement::Block(statements))
    }

    fn declaration(&mut self) -> Outcome<Statement> {
        let name = self.name()?;
        if let Some(locals) = &mut self.locals {
            locals.push(name);
        }
        let value = if self.accept("=") { Some(self.term()?) } else { None };
        Ok(Statement::Declare(name, value))
    }

    fn if_statement(&mut self) -> Outcome<Statement> {
        let condition = self.term_in_brackets()?;
        let then = self.statement()?;
        let otherwise = if self.accept("else") { self.statement()? } else { Statement::Block(Vec::new()) };
        Ok(Statement::If { condition, then: then.into(), otherwise: otherwise.into() })
    }

    fn switch_statement(&mut self) -> Outcome<Statement> {
        let subject = self.term_in_brackets()?;
        self.expect("{")?;
        let mut cases = Vec::new();
        while let Some(keyword) = self.accept_any(&["case", "default"]) {
            let label = if keyword == "case" { Some(self.term()?) } else { None };
            self.expect(":")?;
            cases.push(Case { label, body: self.statements_until(&["case", "default", "}"])? });
        }
        self.expect("}")?;
        Ok(Statement::Switch { subject, cases })
    }

    fn try_statement(&mut self) -> Outcome<Statement> {
        let body = self.statement()?;
        self.expect("catch")?;
        if self.accept("(") {
            self.list(")", Self::name)?;
        }
        Ok(Statement::Try { body: body.into(), handler: self.statement()?.into() })
    }

    /// A function may be called from above itself, so it goes into the program and leaves an empty statement.
    fn function(&mut self) -> Outcome<Statement> {
        if self.locals.is_some() {
            return Err(Failure::Unknown("it has a function inside a function".to_owned()));
        }
        let name = self.name()?;
        self.expect("(")?;
        let parameters = self.list(")", Self::name)?;
        let parameter_count = parameters.len();
        self.locals = Some(parameters);
        let body = self.statement()?;
        let locals = self.locals.take().unwrap_or_default();
        self.program.functions.push(Function { name, locals, parameter_count, body });
        Ok(Statement::Block(Vec::new()))
    }
}

/// Terms.
impl Parser<'_> {
    fn term(&mut self) -> Outcome<Term> {
        self.nested(Self::assignment)
    }

    fn sequence(&mut self) -> Outcome<Term> {
        let mut term = self.term()?;
        while self.accept(",") {
            term = Term::Sequence(term.into(), self.term()?.into());
        }
        Ok(term)
    }

    fn term_in_brackets(&mut self) -> Outcome<Term> {
        self.expect("(")?;
        let term = self.sequence()?;
        self.expect(")")?;
        Ok(term)
    }

    fn assignment(&mut self) -> Outcome<Term> {
        let first = self.binary(0)?;
        if self.accept("?") {
            let then = self.term()?;
            self.expect(":")?;
            return Ok(Term::Choice {
                condition: first.into(),
                then: then.into(),
                otherwise: self.term()?.into(),
            });
        }
        match self.accept_any(&["=", "+=", "-=", "*=", "/=", "%="]) {
            Some(mark) => assign(first, Operator::of(&mark[..1]), self.term()?),
            None => Ok(first),
        }
    }

    fn binary(&mut self, level: usize) -> Outcome<Term> {
        let Some(marks) = PRECEDENCE.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(mark) = self.accept_any(marks) {
            let right = self.binary(level + 1)?;
            left = match Operator::of(mark) {
                Some(operator) => Term::Binary(operator, left.into(), right.into()),
                None if mark == "&&" => Term::And(left.into(), right.into()),
                None => Term::Or(left.into(), right.into()),
            };
        }
        Ok(left)
    }

    fn unary(&mut self) -> Outcome<Term> {
        let Some(mark) = self.accept_any(&["!", "-", "+", "++", "--"]) else { return self.postfix() };
        let operand = self.nested(Self::unary)?;
        match mark {
            "!" => Ok(Term::Not(operand.into())),
            "-" => Ok(Term::Binary(Operator::Multiply, operand.into(), Term::Number(-1.0).into())),
            "+" => Ok(operand),
            _ => assign(operand, Some(Operator::Add), Term::Number(step_of(mark))),
        }
    }

    fn postfix(&mut self) -> Outcome<Term> {
        let mut term = self.primary()?;
        while let Some(mark) = self.accept_any(&[".", "[", "(", "++", "--"]) {
            term = match mark {
                "." => Term::Member(term.into(), self.word()?.to_owned()),
                "(" => Term::Call(term.into(), self.list(")", Self::term)?),
                "[" => {
                    let index = self.term()?;
                    self.expect("]")?;
                    Term::Index(term.into(), index.into())
                }
                _ => {
                    // The term's value is that from before the step.
                    let stepped = assign(term, Some(Operator::Add), Term::Number(step_of(mark)))?;
                    Term::Binary(Operator::Subtract, stepped.into(), Term::Number(step_of(mark)).into())
                }
            };
        }
        Ok(term)
    }

    fn primary(&mut self) -> Outcome<Term> {
        match self.tokens.peek() {
            Some(Token::Word(_)) => return self.name().map(Term::Name),
            Some(Token::Punctuation("(")) => return self.term_in_brackets(),
            _ => {}
        }
        match self.tokens.next() {
            Some(Token::Number(number)) => Ok(Term::Number(number)),
            Some(Token::Text(text)) => Ok(Term::Text(text.into())),
            Some(Token::Punctuation("[")) => self.list("]", Self::term).map(Term::Array),
            other => Err(unexpected(other)),
        }
    }
}

fn step_of(mark: &str) -> f64 {
    if mark == "++" { 1.0 } else { -1.0 }
}

/// An assignment to `target`. With an operator, the value is combined with the old one.
fn assign(target: Term, operator: Option<Operator>, value: Term) -> Outcome<Term> {
    let Term::Name(name) = target else {
        return Err(Failure::Unknown("it assigns to something other than a variable".to_owned()));
    };
    let value = match operator {
        Some(operator) => Term::Binary(operator, target.into(), value.into()),
        None => value,
    };
    Ok(Term::Assign(name, value.into()))
}

fn unexpected(token: Option<Token<'_>>) -> Failure {
    match token {
        Some(Token::Word(text) | Token::Punctuation(text)) => Failure::uses(text),
        Some(Token::Text(_) | Token::Number(_)) => {
            Failure::Unknown("a value in it is out of place".to_owned())
        }
        None => Failure::Unknown("it is cut short".to_owned()),
    }
}
