//! The `spritekiln` command.

mod bake;
mod doctor;
mod flags;
mod inspect;
mod name_clashes;
mod output;
mod pack;
mod reader;
mod render;
mod row_layout;
mod saves;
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
    Pack(pack::Pack),
    View(view::View),
    Doctor(doctor::Doctor),
}

/// Any error ends the command, which prints it and exits with status 1.
type CommandResult<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let command = match Command::try_parse() {
        Ok(command) => command,
        Err(usage) => {
            _ = usage.print();
            // Bad flags are bad input too, so they get status 1 and not clap's 2. Help and the version
            // also arrive here, and go to standard output.
            return if usage.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    let result = match command {
        Command::Render(render) => render.run(),
        Command::Inspect(inspect) => inspect.run(),
        Command::Bake(bake) => bake.run(),
        Command::Pack(pack) => pack.run(),
        Command::View(view) => view.run(),
        Command::Doctor(doctor) => doctor.run(),
    };
    exit_code(result)
}

/// Prints the error, if there is one.
fn exit_code(result: CommandResult) -> ExitCode {
    if let Err(error) = result {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
