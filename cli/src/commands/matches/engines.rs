//! The `--engine` flag, each use of which has a list of words to itself.

use clap::{Arg, ArgAction, ArgMatches, Command};

const ENGINE: &str = "engine";

const HELP: &str = "An engine; give two or more. Without cmd= it is this program";

const LONG_HELP: &str = "\
An engine; give two or more. Its words may be:
  name=NAME       what it is called in the results
  cmd=PROGRAM     the program to run [default: this one]
  arg=WORD, args=\"WORD…\", dir=FOLDER, env.NAME=VALUE
                  how to start it
  tc=, time=, depth=, nodes=
                  its limits, in place of those for all engines
  workers=, margin=, timeout=
                  as the flags of those names
  restart=on|off  a new process for each game [default: if it knows no ucinewgame]
  dialect=full|course
                  how much of the protocol it knows [default: found out]
  NAME=VALUE      any option that it advertises, such as tables=GK/GB";

/// The derive would run the words of all engines together.
pub(super) struct Engines(pub(super) Vec<Vec<String>>);

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new(ENGINE).long(ENGINE).value_name("KEY=VALUE").num_args(0..);
        command.arg(engine.action(ArgAction::Append).help(HELP).long_help(LONG_HELP))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let uses = matches.get_occurrences::<String>(ENGINE).into_iter().flatten();
        Ok(Self(uses.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}
