//! The `--group` flag. It is written by hand, since clap's derive cannot keep each use's values together.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

const ID: &str = "group";

/// Each file that is in a group, after the group's name.
pub struct GroupFlags(Vec<(String, PathBuf)>);

impl GroupFlags {
    pub fn files(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.0.iter().map(|(group, file)| (group.as_str(), file.as_path()))
    }
}

impl Args for GroupFlags {
    fn augment_args(command: Command) -> Command {
        let flag =
            Arg::new(ID).long(ID).value_names(["NAME", "FILE"]).num_args(2..).action(ArgAction::Append);
        let help = "Pack these files into an atlas group. May be repeated";
        command.arg(flag.value_parser(value_parser!(PathBuf)).help(help))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for GroupFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut files = Vec::new();
        for mut values in matches.get_occurrences::<PathBuf>(ID).into_iter().flatten() {
            let Some(group) = values.next() else { continue };
            files.extend(values.map(|file| (group.display().to_string(), file.clone())));
        }
        Ok(Self(files))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
