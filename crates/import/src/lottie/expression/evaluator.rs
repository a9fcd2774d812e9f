//! Runs the tree of an expression at one time.

use std::mem;

use super::Expressions;
use super::arithmetic::{are_equal, operate};
use super::functions::{global_function, math_constant, math_function};
use super::links::{Group, PropertyRef};
use super::syntax::{Case, Function, Program, Statement, Symbol, Term};
use super::value::{Failure, Outcome, Value};

/// The deepest nesting of terms, calls and links together. It bounds the evaluator's recursion.
const MAX_DEPTH: u32 = 200;
/// The variable in which the exporter leaves an expression's result.
const RESULT_NAME: &str = "$bm_rt";
/// The most numbers in an array, so that no operation on one takes long.
const MAX_ARRAY_LEN: usize = 64;
/// The steps that a call counts as, besides its arguments.
const STEPS_PER_CALL: u64 = 4;
/// Going through this many variables or functions counts as one step.
const NAMES_PER_STEP: usize = 8;

/// Works out one property, and those that it links to. `'j` is the life of their JSON.
pub(super) struct Evaluator<'e, 'a: 'j, 'j> {
    pub file: &'e mut Expressions<'a>,
    /// Whether a result so far may be different at another time.
    pub has_read_time: bool,
    /// The properties whose expressions are running, the innermost last.
    pub running: Vec<PropertyRef<'j>>,
    depth: u32,
}

/// One run of one expression.
pub(super) struct Scope<'p, 'j> {
    program: &'p Program,
    pub property: PropertyRef<'j>,
    /// In frames.
    pub time: f64,
    /// By symbol. A name that is neither declared nor assigned may be one of After Effects' own.
    globals: Vec<Option<Value<'j>>>,
    /// Those of the function that is running.
    locals: Vec<(Symbol, Value<'j>)>,
    /// The value of the latest statement that had one.
    last_value: Value<'j>,
}

impl<'j> Scope<'_, 'j> {
    fn variable(&mut self, name: Symbol) -> Option<&mut Value<'j>> {
        let local = self.locals.iter_mut().find(|(local, _)| *local == name);
        local.map(|(_, value)| value).or(self.globals[name].as_mut())
    }

    fn assign(&mut self, name: Symbol, value: Value<'j>) {
        match self.variable(name) {
            Some(variable) => *variable = value,
            None => self.globals[name] = Some(value),
        }
    }
}

/// Where to go after a statement.
enum Flow<'j> {
    Next,
    Break,
    Return(Value<'j>),
}

impl<'e, 'a, 'j> Evaluator<'e, 'a, 'j> {
    pub fn new(file: &'e mut Expressions<'a>) -> Self {
        Self { file, has_read_time: false, running: Vec::new(), depth: 0 }
    }

    pub fn spend(&mut self, steps: u64) -> Outcome<()> {
        self.file.spend(steps)
    }

    /// Counts a step, and does something one level of nesting deeper.
    pub fn nested<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.spend(1)?;
        if self.depth == MAX_DEPTH {
            return Err(Failure::Unknown(format!(
                "its terms and links are past the limit of {MAX_DEPTH} levels"
            )));
        }
        self.depth += 1;
        let result = evaluate(self);
        self.depth -= 1;
        result
    }

    pub fn run(&mut self, program: &Program, property: PropertyRef<'j>, time: f64) -> Outcome<Value<'j>> {
        self.spend(program.names.len() as u64)?;
        let globals = vec![None; program.names.len()];
        let mut scope =
            Scope { program, property, time, globals, locals: Vec::new(), last_value: Value::Undefined };
        if let Flow::Return(value) = self.block(&program.statements, &mut scope)? {
            return Ok(value);
        }
        let result = program.names.iter().position(|name| name == RESULT_NAME);
        match result.and_then(|result| scope.globals[result].take()) {
            Some(Value::Undefined) | None => Ok(scope.last_value),
            Some(value) => Ok(value),
        }
    }

    fn block(&mut self, statements: &[Statement], scope: &mut Scope<'_, 'j>) -> Outcome<Flow<'j>> {
        for statement in statements {
            let flow = self.statement(statement, scope)?;
            if !matches!(flow, Flow::Next) {
                return Ok(flow);
            }
        }
        Ok(Flow::Next)
    }

    fn statement(&mut self, statement: &Statement, scope: &mut Scope<'_, 'j>) -> Outcome<Flow<'j>> {
        self.nested(|evaluator| evaluator.statement_at_depth(statement, scope))
    }

    fn statement_at_depth(&mut self, statement: &Statement, scope: &mut Scope<'_, 'j>) -> Outcome<Flow<'j>> {
        match statement {
            Statement::Term(term) => scope.last_value = self.term(term, scope)?,
            Statement::Declare(name, Some(term)) => {
                let value = self.term(term, scope)?;
                scope.assign(*name, value);
            }
            Statement::Declare(name, None) => {
                if scope.variable(*name).is_none() {
                    scope.assign(*name, Value::Undefined);
                }
            }
            Statement::Block(statements) => return self.block(statements, scope),
            Statement::If { condition, then, otherwise } => {
                let branch = if self.plain_term(condition, scope)?.is_true() { then } else { otherwise };
                return self.statement(branch, scope);
            }
            Statement::Switch { subject, cases } => return self.switch(subject, cases, scope),
            Statement::Try { body, handler } => {
                return match self.statement(body, scope) {
                    Err(Failure::Thrown(_)) => self.statement(handler, scope),
                    result => result,
                };
            }
            Statement::Return(Some(term)) => return self.term(term, scope).map(Flow::Return),
            Statement::Return(None) => return Ok(Flow::Return(Value::Undefined)),
            Statement::Break => return Ok(Flow::Break),
        }
        Ok(Flow::Next)
    }

    fn switch(&mut self, subject: &Term, cases: &[Case], scope: &mut Scope<'_, 'j>) -> Outcome<Flow<'j>> {
        let subject = self.plain_term(subject, scope)?;
        self.spend(cases.len() as u64)?;
        let mut first = cases.iter().position(|case| case.label.is_none()).unwrap_or(cases.len());
        for (index, case) in cases.iter().enumerate() {
            let Some(label) = &case.label else { continue };
            if are_equal(&subject, &self.plain_term(label, scope)?)? {
                first = index;
                break;
            }
        }
        for case in &cases[first..] {
            match self.statement(&case.body, scope)? {
                Flow::Next => {}
                Flow::Break => break,
                returned @ Flow::Return(_) => return Ok(returned),
            }
        }
        Ok(Flow::Next)
    }

    fn term(&mut self, term: &Term, scope: &mut Scope<'_, 'j>) -> Outcome<Value<'j>> {
        self.spend((scope.locals.len() / NAMES_PER_STEP) as u64)?;
        self.nested(|evaluator| evaluator.term_at_depth(term, scope))
    }

    /// The same, with a property's value in the place of the property.
    fn plain_term(&mut self, term: &Term, scope: &mut Scope<'_, 'j>) -> Outcome<Value<'j>> {
        let value = self.term(term, scope)?;
        self.plain_at(value, scope.time)
    }

    fn plain_terms(&mut self, terms: &[Term], scope: &mut Scope<'_, 'j>) -> Outcome<Vec<Value<'j>>> {
        terms.iter().map(|term| self.plain_term(term, scope)).collect()
    }

    fn term_at_depth(&mut self, term: &Term, scope: &mut Scope<'_, 'j>) -> Outcome<Value<'j>> {
        match term {
            Term::Number(number) => Ok(Value::Number(*number)),
            Term::Text(text) => Ok(Value::Text(text.clone())),
            Term::Name(name) => self.name(*name, scope),
            Term::Array(items) => self.array(items, scope),
            Term::Member(owner, name) => {
                let owner = self.term(owner, scope)?;
                self.member(owner, name, scope.time)
            }
            Term::Index(owner, index) => {
                let owner = self.plain_term(owner, scope)?;
                part_of(&owner, self.plain_term(index, scope)?.number()?)
            }
            Term::Call(callee, arguments) => self.call(callee, arguments, scope),
            Term::Not(operand) => Ok(Value::of_truth(!self.plain_term(operand, scope)?.is_true())),
            Term::Binary(operator, left, right) => {
                let left = self.plain_term(left, scope)?;
                operate(*operator, &left, &self.plain_term(right, scope)?)
            }
            Term::And(left, right) | Term::Or(left, right) => {
                let left = self.plain_term(left, scope)?;
                let is_decided = left.is_true() == matches!(term, Term::Or(..));
                if is_decided { Ok(left) } else { self.term(right, scope) }
            }
            Term::Choice { condition, then, otherwise } => {
                let branch = if self.plain_term(condition, scope)?.is_true() { then } else { otherwise };
                self.term(branch, scope)
            }
            Term::Sequence(first, second) => {
                self.term(first, scope)?;
                self.term(second, scope)
            }
            Term::Assign(name, value) => {
                let value = self.term(value, scope)?;
                scope.assign(*name, value.clone());
                Ok(value)
            }
        }
    }

    fn array(&mut self, items: &[Term], scope: &mut Scope<'_, 'j>) -> Outcome<Value<'j>> {
        if items.len() > MAX_ARRAY_LEN {
            return Err(Failure::Unknown(format!(
                "an array in it is past the limit of {MAX_ARRAY_LEN} numbers"
            )));
        }
        self.plain_terms(items, scope)?.iter().map(Value::number).collect::<Outcome<_>>().map(Value::Vector)
    }

    fn name(&mut self, name: Symbol, scope: &mut Scope<'_, 'j>) -> Outcome<Value<'j>> {
        if let Some(value) = scope.variable(name) {
            return Ok(value.clone());
        }
        let layer = Value::Group(Group::Layer(scope.property.layer));
        match scope.program.names[name].as_str() {
            "true" => Ok(Value::of_truth(true)),
            "false" => Ok(Value::of_truth(false)),
            "null" | "undefined" => Ok(Value::Undefined),
            "Math" => Ok(Value::Math),
            "time" => {
                self.has_read_time = true;
                Ok(Value::Number(scope.time / self.frame_rate()))
            }
            "thisComp" => Ok(Value::Group(Group::Composition(scope.property.layer.composition))),
            "thisLayer" => Ok(layer),
            "thisProperty" => Ok(Value::Property(scope.property)),
            name @ ("value" | "numKeys" | "velocity" | "speed") => {
                self.property_attribute(scope.property, name, scope.time)
            }
            name => self.member(layer, name, scope.time),
        }
    }

    fn member(&mut self, owner: Value<'j>, name: &str, time: f64) -> Outcome<Value<'j>> {
        match (owner, name) {
            (Value::Undefined, _) => Err(Failure::lacks("owner of", name)),
            (Value::Math, _) => math_constant(name).map(Value::Number),
            (Value::Group(group), _) => self.attribute(group, name),
            (Value::Property(property), _) => self.property_attribute(property, name, time),
            (Value::Key(track, index), _) => self.key_attribute(&track, index, name),
            (owner, "length") => match self.plain_at(owner, time)? {
                Value::Vector(parts) => Ok(Value::Number(parts.len() as f64)),
                Value::Number(_) => Ok(Value::Undefined),
                _ => Err(Failure::uses(name)),
            },
            _ => Err(Failure::uses(name)),
        }
    }

    fn call(&mut self, callee: &Term, arguments: &[Term], scope: &mut Scope<'_, 'j>) -> Outcome<Value<'j>> {
        let program = scope.program;
        self.spend(STEPS_PER_CALL + (program.functions.len() / NAMES_PER_STEP) as u64)?;
        match callee {
            Term::Name(name) if scope.variable(*name).is_none() => {
                match program.functions.iter().rfind(|function| function.name == *name) {
                    Some(function) => self.call_own(function, arguments, scope),
                    None => {
                        let arguments = self.plain_terms(arguments, scope)?;
                        self.call_global(&program.names[*name], &arguments, scope)
                    }
                }
            }
            Term::Member(owner, name) => {
                let owner = self.term(owner, scope)?;
                let arguments = self.plain_terms(arguments, scope)?;
                self.call_method(owner, name, &arguments)
            }
            // A group is called with the name or the number of one of its members.
            _ => match (self.term(callee, scope)?, &self.plain_terms(arguments, scope)?[..]) {
                (Value::Group(group), [key]) => self.child(group, key),
                _ => Err(Failure::Unknown("it calls something that is not a function".to_owned())),
            },
        }
    }

    fn call_own(
        &mut self,
        function: &Function,
        arguments: &[Term],
        scope: &mut Scope<'_, 'j>,
    ) -> Outcome<Value<'j>> {
        self.spend(function.locals.len() as u64)?;
        let mut locals = Vec::from_iter(function.locals.iter().map(|name| (*name, Value::Undefined)));
        for ((_, local), argument) in locals.iter_mut().zip(arguments).take(function.parameter_count) {
            *local = self.term(argument, scope)?;
        }
        let outer_locals = mem::replace(&mut scope.locals, locals);
        let flow = self.statement(&function.body, scope);
        scope.locals = outer_locals;
        match flow? {
            Flow::Return(value) => Ok(value),
            Flow::Next | Flow::Break => Ok(Value::Undefined),
        }
    }

    fn call_global(
        &mut self,
        name: &str,
        arguments: &[Value<'j>],
        scope: &mut Scope<'_, 'j>,
    ) -> Outcome<Value<'j>> {
        if let Some(result) = global_function(name, arguments) {
            return result;
        }
        let frame_rate = self.frame_rate();
        match (name, arguments) {
            ("framesToTime", [frames]) => Ok(Value::Number(frames.number()? / frame_rate)),
            ("timeToFrames", [seconds]) => Ok(Value::Number(seconds.number()? * frame_rate)),
            ("timeToFrames", []) => {
                self.has_read_time = true;
                Ok(Value::Number(scope.time))
            }
            ("comp", [name]) => self.composition(name),
            ("content" | "effect" | "mask" | "transform", _) => {
                self.call_method(Value::Group(Group::Layer(scope.property.layer)), name, arguments)
            }
            _ => self.property_method(scope.property, name, arguments),
        }
    }

    fn call_method(&mut self, owner: Value<'j>, name: &str, arguments: &[Value<'j>]) -> Outcome<Value<'j>> {
        match (owner, arguments) {
            (Value::Undefined, _) => Err(Failure::lacks("owner of", name)),
            (Value::Math, _) => math_function(name, arguments).map(Value::Number),
            (Value::Property(property), _) => self.property_method(property, name, arguments),
            (Value::Group(group), [key]) if matches!(name, "layer" | "param" | "property") => {
                self.child(group, key)
            }
            (Value::Group(group), [key]) => match self.attribute(group, name)? {
                Value::Group(inner) => self.child(inner, key),
                _ => Err(Failure::uses(name)),
            },
            _ => Err(Failure::uses(name)),
        }
    }
}

fn part_of<'j>(owner: &Value<'j>, index: f64) -> Outcome<Value<'j>> {
    let parts: &[f64] = match owner {
        Value::Vector(parts) => parts,
        Value::Key(track, index) => &track.keyframes()[*index].value,
        Value::Number(_) => &[],
        Value::Undefined => return Err(Failure::lacks("owner of the part", &index.to_string())),
        _ => return Err(Failure::Unknown("it indexes something other than a vector".to_owned())),
    };
    let part = parts.get(index as usize).filter(|_| index >= 0.0 && index.fract() == 0.0);
    Ok(part.map_or(Value::Undefined, |part| Value::Number(*part)))
}
