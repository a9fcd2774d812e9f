//! Evaluates the conditions of `@media` and `@supports`. An answer of `None` means that we cannot tell.

use super::properties::{self, Context};
use super::value::{Value, lone_keyword, split_at_commas};

/// Whether a list of media queries holds for a colour screen with a light scheme, of no known size.
pub(super) fn media_holds(queries: &[Value]) -> bool {
    let holds = |query: &[Value]| evaluate(query, &media_feature) == Some(true);
    queries.is_empty() || split_at_commas(queries).into_iter().any(holds)
}

pub(super) fn supports_holds(condition: &[Value]) -> bool {
    evaluate(condition, &supported_declaration) == Some(true)
}

type Feature = dyn Fn(&str, &[Value]) -> Option<bool>;

fn evaluate(condition: &[Value], feature: &Feature) -> Option<bool> {
    let negations = condition.iter().take_while(|value| value.is_keyword("not")).count();
    let terms = condition[negations..].iter().filter(|value| !value.is_keyword("only"));
    let is_any_enough = condition.iter().any(|value| value.is_keyword("or"));
    let answers: Vec<Option<bool>> = terms.step_by(2).map(|term| evaluate_term(term, feature)).collect();
    let answer = if answers.contains(&Some(is_any_enough)) {
        is_any_enough
    } else if answers.is_empty() || answers.contains(&None) {
        return None;
    } else {
        !is_any_enough
    };
    Some(answer != (negations > 0))
}

fn evaluate_term(term: &Value, feature: &Feature) -> Option<bool> {
    match term {
        Value::Ident(_) => Some(term.is_keyword("all") || term.is_keyword("screen")),
        Value::Function(name, inside) if name.is_empty() => match inside.as_slice() {
            [Value::Ident(name), Value::Delimiter(':'), wanted @ ..] => {
                feature(&name.to_ascii_lowercase(), wanted)
            }
            [Value::Ident(name)] => feature(&name.to_ascii_lowercase(), &[]),
            _ if inside.iter().any(|value| matches!(value, Value::Function(..))) => evaluate(inside, feature),
            _ => None,
        },
        _ => None,
    }
}

fn media_feature(name: &str, wanted: &[Value]) -> Option<bool> {
    let actual = match name {
        "color" if wanted.is_empty() => return Some(true),
        "prefers-color-scheme" => "light",
        "prefers-reduced-motion" | "prefers-contrast" => "no-preference",
        "forced-colors" | "inverted-colors" => "none",
        "color-gamut" => "srgb",
        _ => return None,
    };
    Some(lone_keyword(wanted).as_deref() == Some(actual))
}

fn supported_declaration(name: &str, values: &[Value]) -> Option<bool> {
    let is_applied = |syntax| properties::lower(syntax, values, &Context::default()).is_some();
    let has_variable = name.starts_with("--") || super::variables::has_var(values);
    Some(has_variable || properties::syntax(name).is_some_and(is_applied))
}
