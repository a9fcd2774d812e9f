//! Copies each Rust listing of the README and the docs into a module, which `listings.rs` compiles.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

const GIVEN: &str = include_str!("given.txt");

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=../../README.md");
    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = vec![PathBuf::from("../../README.md")];
    for entry in fs::read_dir("../../docs")? {
        pages.push(entry?.path());
    }
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.sort();

    let mut modules = String::new();
    let mut count = 0;
    for page in &pages {
        let text = fs::read_to_string(page)?;
        for (line, listing) in listings(&text) {
            let name = format!("{}_line_{line}", module_name(page));
            fs::write(out.join(format!("{name}.rs")), as_items(&listing))?;
            writeln!(modules, r#"mod {name} {{ use super::*; include!("{name}.rs"); }}"#)?;
            count += 1;
        }
    }
    writeln!(modules, "const COMPILED: usize = {count};")?;
    fs::write(out.join("modules.rs"), modules)?;

    // The tutorial embeds this file, so it must exist.
    fs::write(out.join("art.svg"), "")?;
    Ok(())
}

fn module_name(page: &Path) -> String {
    page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_")
}

/// Each with the number of its first line.
fn listings(text: &str) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    let mut lines = text.lines().enumerate();
    while let Some((index, _)) = lines.find(|(_, line)| line.trim() == "```rust") {
        let code = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
        found.push((index + 2, Vec::from_iter(code).join("\n")));
    }
    found
}

/// A listing of whole items stands as it is. Any other is the body of a function that has the given variables.
fn as_items(listing: &str) -> String {
    if listing.lines().any(|line| line.starts_with("fn ") || line.starts_with("impl ")) {
        // The workspace forbids this attribute, which only Android's entry point has.
        return listing.replace("#[unsafe(no_mangle)]", "");
    }
    format!(
        "fn listing() -> Result<(), Box<dyn std::error::Error>> {{\n{GIVEN}let _ = {{\n{listing}\n}};\nOk(())\n}}\n"
    )
}
