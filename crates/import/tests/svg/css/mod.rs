//! CSS. Most tests compare a file with one that says the same in plain attributes.

mod cascade;
mod clones;
mod colors;
mod conic;
mod limits;
mod transforms;
mod unapplied;
mod variables;

use spritekiln_core::internal::DrawingExt;
use spritekiln_import::svg::{self, Options};

use crate::*;

/// All that a file draws, as text that can be compared.
fn picture(art: &Art) -> String {
    format!("{:?}", asset(art, "page").drawing().root())
}

fn page(body: &str) -> Art {
    Options::new().page("page").parse(document(body)).unwrap()
}

#[track_caller]
fn assert_draws_as(body: &str, plain: &str) {
    let art = page(body);
    assert_eq!(warnings(&art), "", "{body}");
    assert_eq!(picture(&art), picture(&page(plain)), "{body}");
}

fn square(attributes: &str) -> String {
    format!(r#"<rect width="10" height="10" {attributes}/>"#)
}

fn filled(color: &str) -> String {
    square(&format!(r#"fill="{color}""#))
}

fn styled(sheet: &str, body: &str) -> String {
    format!("<style><![CDATA[{sheet}]]></style>{body}")
}
