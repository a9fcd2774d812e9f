//! Measures Spritekiln beside its peers. `scripts/bench` runs it, and `docs/performance.md` says how it works.

mod art;
mod baking;
mod bare;
mod gpu;
mod growth;
#[path = "../../../shared/memory.rs"]
mod memory;
mod polylines;
mod process;
mod puppets;
mod report;
mod scenes;
mod sprites;
mod vellos;

use std::path::Path;

use self::art::Art;
use self::report::Report;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: scripts/bench [FOLDER] [--only sprites [KEY]|bakes|vectors|puppets|growth|resvg]";

fn main() -> Outcome {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let (folder, flags) = match Vec::from_iter(arguments.iter().map(String::as_str)) {
        all if all.first().is_some_and(|first| !first.starts_with('-')) => (all[0], all[1..].to_vec()),
        all => ("assets", all),
    };
    let (folder, mut report) = (Path::new(folder), Report::default());
    match flags[..] {
        ["--cold", renderer] => baking::bake_once(&Art::load(folder)?, renderer),
        ["--only", "sprites"] => sprites::compare(&mut report, ""),
        ["--only", "sprites", key] => sprites::compare(&mut report, key),
        ["--only", "bakes"] => baking::compare(&Art::load(folder)?, folder, &mut report),
        ["--only", "vectors"] => baking::against_vectors(&Art::load(folder)?, &mut report),
        ["--only", "puppets"] => puppets::compare(&mut report),
        ["--only", "growth"] => growth::measure(&Art::load(folder)?),
        ["--only", "resvg"] => growth::against_resvg(folder),
        [] => {
            let art = Art::load(folder)?;
            println!(
                "{} files from {}. {} more have what not every peer draws.",
                art.pictures.len(),
                folder.display(),
                art.skipped
            );
            sprites::compare(&mut report, "")?;
            baking::against_vectors(&art, &mut report)?;
            puppets::compare(&mut report)?;
            baking::compare(&art, folder, &mut report)?;
            report.save(Path::new("target"))
        }
        _ => Err(USAGE.into()),
    }
}
