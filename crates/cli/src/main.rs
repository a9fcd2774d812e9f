//! The `spritekiln` command.

mod bake;
mod flags;
mod flow;
mod framing;
mod inspect;
mod kind;
mod output;
mod reader;
mod render;
mod sheet_formats;
mod view;

use std::process::ExitCode;

use clap::Parser;

/// Bakes vector art on the GPU, the way a game that embeds Spritekiln does.
#[derive(Parser)]
#[command(name = "spritekiln", version)]
enum Command {
    Render(render::Render),
    Inspect(inspect::Inspect),
    Bake(bake::Bake),
    View(view::View),
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Ok(Command::Render(render)) => render.run(),
        Ok(Command::Inspect(inspect)) => inspect.run(),
        Ok(Command::Bake(bake)) => bake.run(),
        Ok(Command::View(view)) => view.run(),
        // Bad flags are bad input too, so they get status 1 and not clap's 2.
        Err(usage) => {
            _ = usage.print();
            return ExitCode::from(u8::from(usage.use_stderr()));
        }
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
