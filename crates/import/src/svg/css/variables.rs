//! Computes custom properties, and substitutes them for `var()`.

use std::collections::HashMap;
use std::rc::Rc;

use super::budget::Budget;
use super::value::{self, Value, lone_keyword};

/// Each `var()` may double a value, so the weight of the result is limited.
const WEIGHT_LIMIT: usize = 1 << 14;
/// Functions and references to later properties are followed by recursion, so their depth is limited.
const DEPTH_LIMIT: usize = 100;

/// The custom properties that one element declares, on top of those that it inherits.
#[derive(Default)]
pub(super) struct Variables {
    parent: Option<Rc<Variables>>,
    /// A property that is `initial` or invalid is `None`, which hides the inherited one.
    values: HashMap<Rc<str>, Option<Vec<Value>>>,
}

/// Why a `var()` has no value.
pub(super) enum Fault {
    Undefined(Rc<str>),
    Malformed,
    TooLarge,
}

impl Fault {
    pub fn cause(&self) -> String {
        match self {
            Self::Undefined(name) => format!("{name} is not defined, or has no valid value"),
            Self::Malformed => "a var() does not name a custom property".into(),
            Self::TooLarge => "it is past the limit on the size of a value".into(),
        }
    }
}

pub(super) fn has_var(values: &[Value]) -> bool {
    value::any(values, &|value| matches!(value, Value::Function(name, _) if &**name == "var"))
}

impl Variables {
    /// Adds an element's declarations, of which the last for each name counts.
    pub fn extend(parent: &Rc<Self>, declared: &[(&Rc<str>, &[Value])], budget: &Budget) -> Rc<Self> {
        if declared.is_empty() {
            return parent.clone();
        }
        let pending = declared.iter().map(|&(name, values)| (name.clone(), values)).collect();
        let mut substitution = Substitution { pending, ..Substitution::new(parent, budget) };
        for (name, _) in declared {
            substitution.compute(name, 0);
        }
        Rc::new(Self { values: substitution.computed, parent: Some(parent.clone()) })
    }

    pub fn substitute(&self, values: &[Value], budget: &Budget) -> Result<Vec<Value>, Fault> {
        Substitution::new(self, budget).substitute(values, 0)
    }

    fn get(&self, name: &str, budget: &Budget) -> Option<&[Value]> {
        let scopes = std::iter::successors(Some(self), |scope| scope.parent.as_deref());
        scopes.inspect(|_| budget.spend(1)).find_map(|scope| scope.values.get(name))?.as_deref()
    }
}

/// Computes each of an element's custom properties once, in the order in which they need each other.
struct Substitution<'a> {
    inherited: &'a Variables,
    budget: &'a Budget,
    pending: HashMap<Rc<str>, &'a [Value]>,
    /// The properties that are being computed, outermost first.
    open: Vec<OpenProperty>,
    computed: HashMap<Rc<str>, Option<Vec<Value>>>,
}

struct OpenProperty {
    name: Rc<str>,
    is_in_cycle: bool,
}

impl<'a> Substitution<'a> {
    fn new(inherited: &'a Variables, budget: &'a Budget) -> Self {
        Self { inherited, budget, pending: HashMap::new(), open: Vec::new(), computed: HashMap::new() }
    }

    fn compute(&mut self, name: &Rc<str>, depth: usize) {
        let Some(values) = self.pending.remove(name) else { return };
        self.open.push(OpenProperty { name: name.clone(), is_in_cycle: false });
        let result = match lone_keyword(values).as_deref() {
            Some("initial") => None,
            Some("inherit" | "unset" | "revert" | "revert-layer") => {
                self.inherited.get(name, self.budget).map(<[Value]>::to_vec)
            }
            _ => self.substitute(values, depth).ok(),
        };
        let is_in_cycle = self.open.pop().is_some_and(|property| property.is_in_cycle);
        // An entry of the table costs as much memory as several values do.
        self.budget.spend(4 + result.as_deref().map_or(0, value::weight));
        self.computed.insert(name.clone(), result.filter(|_| !is_in_cycle));
    }

    fn look_up(&mut self, name: &Rc<str>, depth: usize) -> Option<Vec<Value>> {
        if let Some(start) = self.open.iter().position(|property| property.name == *name) {
            for property in &mut self.open[start..] {
                property.is_in_cycle = true;
            }
            return None;
        }
        self.compute(name, depth);
        match self.computed.get(name) {
            Some(values) => values.clone(),
            None => self.inherited.get(name, self.budget).map(<[Value]>::to_vec),
        }
    }

    fn substitute(&mut self, values: &[Value], depth: usize) -> Result<Vec<Value>, Fault> {
        let mut result = Vec::new();
        let mut weight = 0;
        for value in values {
            let start = result.len();
            match value {
                Value::Function(name, arguments) if &**name == "var" => {
                    result.extend(self.variable(arguments, depth + 1)?);
                }
                Value::Function(name, arguments) => {
                    result.push(Value::Function(name.clone(), self.substitute(arguments, depth + 1)?));
                }
                _ => result.push(value.clone()),
            }
            let added = value::weight(&result[start..]);
            weight += added;
            self.budget.spend(added);
            if weight > WEIGHT_LIMIT || self.budget.is_spent() {
                return Err(Fault::TooLarge);
            }
        }
        if value::nesting(&result) > DEPTH_LIMIT {
            return Err(Fault::TooLarge);
        }
        Ok(result)
    }

    fn variable(&mut self, arguments: &[Value], depth: usize) -> Result<Vec<Value>, Fault> {
        if depth > DEPTH_LIMIT {
            return Err(Fault::TooLarge);
        }
        let (name, fallback) = match arguments {
            [Value::Ident(name)] => (name, None),
            [Value::Ident(name), Value::Delimiter(','), fallback @ ..] => (name, Some(fallback)),
            _ => return Err(Fault::Malformed),
        };
        match (self.look_up(name, depth), fallback) {
            (Some(values), _) => Ok(values),
            (None, Some(fallback)) => self.substitute(fallback, depth),
            (None, None) => Err(Fault::Undefined(name.clone())),
        }
    }
}
