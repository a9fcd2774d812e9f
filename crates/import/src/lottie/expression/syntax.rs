//! The tree of an expression.

use std::rc::Rc;

/// The index of a name in [`Program::names`].
pub(super) type Symbol = usize;

/// The whole text of one property's expression.
#[derive(Default)]
pub(super) struct Program {
    pub statements: Vec<Statement>,
    pub functions: Vec<Function>,
    /// The names of its variables and of the functions that it calls.
    pub names: Vec<String>,
}

pub(super) struct Function {
    pub name: Symbol,
    /// Its parameters, and then the variables that it declares.
    pub locals: Vec<Symbol>,
    pub parameter_count: usize,
    pub body: Statement,
}

pub(super) enum Statement {
    Term(Term),
    /// A variable, with its first value if it is given one.
    Declare(Symbol, Option<Term>),
    Block(Vec<Self>),
    If {
        condition: Term,
        then: Box<Self>,
        otherwise: Box<Self>,
    },
    Switch {
        subject: Term,
        cases: Vec<Case>,
    },
    Try {
        body: Box<Self>,
        handler: Box<Self>,
    },
    Return(Option<Term>),
    Break,
}

pub(super) struct Case {
    /// The default case has none.
    pub label: Option<Term>,
    pub body: Statement,
}

/// What JavaScript calls an expression: a part of a formula that has a value.
pub(super) enum Term {
    Number(f64),
    Text(Rc<str>),
    Name(Symbol),
    Array(Vec<Self>),
    Member(Box<Self>, String),
    Index(Box<Self>, Box<Self>),
    Call(Box<Self>, Vec<Self>),
    Not(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
    And(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
    Choice {
        condition: Box<Self>,
        then: Box<Self>,
        otherwise: Box<Self>,
    },
    /// The first is run only for what it assigns.
    Sequence(Box<Self>, Box<Self>),
    Assign(Symbol, Box<Self>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Operator {
    pub fn of(mark: &str) -> Option<Self> {
        Some(match mark {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "==" | "===" => Self::Equal,
            "!=" | "!==" => Self::NotEqual,
            "<" => Self::Less,
            "<=" => Self::LessOrEqual,
            ">" => Self::Greater,
            ">=" => Self::GreaterOrEqual,
            _ => return None,
        })
    }
}
