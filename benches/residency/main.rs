//! Whether memory and time follow what is on the screen, rather than what is in the library.
//!
//! `cargo bench --bench residency -- [PART...] [FOLDER...]`. With no part named, all of them run.
//! The parts `animations` and `puppets` play the Lottie and SWF files under the folders.

#[path = "../shared/memory.rs"]
mod memory;
#[allow(dead_code, reason = "the example is a program, with a `main`")]
#[path = "../../examples/zoom/main.rs"]
mod zoom;

mod animations;
mod edits;
mod first_frame;
mod flight;
mod long_clip;
mod one_in_view;
mod puppets;
mod report;
mod samples;
mod scrolling;
mod stage;
mod stars;
mod text;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use spritekiln::Headless;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// With this flag the parts run in the process itself.
const IN_PROCESS: &str = "--in-process";

struct Part {
    name: &'static str,
    run: fn(&[PathBuf]) -> Outcome,
}

const PARTS: &[Part] = &[
    Part { name: "flight", run: |_| flight::run() },
    Part { name: "first-frame", run: |_| first_frame::run() },
    Part { name: "animations", run: animations::run },
    Part { name: "puppets", run: puppets::run },
    Part { name: "z1", run: |_| one_in_view::run() },
    Part { name: "z6", run: |_| long_clip::run() },
    Part { name: "z7", run: |_| edits::run() },
    Part { name: "z8", run: |_| text::run() },
    Part { name: "z10", run: |_| scrolling::run() },
];

#[derive(Default)]
struct Arguments {
    parts: Vec<&'static Part>,
    folders: Vec<PathBuf>,
    is_in_process: bool,
}

impl Arguments {
    fn read() -> Outcome<Self> {
        let mut arguments = Self::default();
        for argument in std::env::args_os().skip(1).filter(|argument| argument != "--bench") {
            if argument == IN_PROCESS {
                arguments.is_in_process = true;
            } else if let Some(part) = PARTS.iter().find(|part| argument == part.name) {
                arguments.parts.push(part);
            } else if std::path::Path::new(&argument).is_dir() {
                arguments.folders.push(argument.into());
            } else {
                let names: Vec<&str> = PARTS.iter().map(|part| part.name).collect();
                let names = names.join(", ");
                return Err(format!("`{}` is not a folder, nor one of {names}", argument.display()).into());
            }
        }
        if arguments.parts.is_empty() {
            arguments.parts = PARTS.iter().collect();
        }
        Ok(arguments)
    }
}

fn print_adapter() -> Outcome {
    let adapter = Headless::new()?.renderer().device().adapter_info();
    println!("{} on {}", adapter.name, adapter.backend);
    Ok(())
}

/// A process's peak memory never falls, so each part gets a process of its own.
fn run_in_children(arguments: &Arguments) -> Outcome {
    print_adapter()?;
    let mut failures = Vec::new();
    for part in &arguments.parts {
        println!("\n{}", part.name);
        let mut child = Command::new(std::env::current_exe()?);
        child.arg(IN_PROCESS).arg(part.name).args(&arguments.folders);
        let status = child.status()?;
        if !status.success() {
            failures.push(format!("{} ({status})", part.name));
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(format!("unfinished: {}", failures.join(", ")).into()) }
}

fn run() -> Outcome {
    let arguments = Arguments::read()?;
    if arguments.is_in_process {
        arguments.parts.iter().try_for_each(|part| (part.run)(&arguments.folders))
    } else {
        run_in_children(&arguments)
    }
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
