//! Reading commands, a line at a time.

use std::io::{self, BufRead, Read};

use super::command::Command;

const MAX_LINE_BYTES: usize = 1 << 20;

/// Passes each command to `deliver`. The last is always `Quit`, which the end of input implies.
pub(super) fn read_commands(mut input: impl BufRead, mut deliver: impl FnMut(Command)) {
    loop {
        match read_command(&mut input) {
            Ok(None) => {}
            Ok(Some(Command::Quit)) => break,
            Ok(Some(command)) => deliver(command),
            Err(cause) => {
                deliver(Command::Invalid(format!("could not read the input: {cause}")));
                break;
            }
        }
    }
    deliver(Command::Quit);
}

/// `None` for a line with no command.
fn read_command(input: &mut impl BufRead) -> io::Result<Option<Command>> {
    let mut line = Vec::new();
    if input.take((MAX_LINE_BYTES + "\r\n".len()) as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(Some(Command::Quit));
    }
    let text = line.strip_suffix(b"\n").map(|text| text.strip_suffix(b"\r").unwrap_or(text));
    if text.unwrap_or(&line).len() <= MAX_LINE_BYTES {
        return Ok(Command::parse(&String::from_utf8_lossy(&line)));
    }
    if text.is_none() {
        input.skip_until(b'\n')?;
    }
    Ok(Some(Command::Invalid("a line is limited to 1 MiB".to_owned())))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn commands(input: &[u8]) -> Vec<Command> {
        let mut commands = Vec::new();
        read_commands(input, |command| commands.push(command));
        commands
    }

    #[test]
    fn a_line_may_have_exactly_a_mebibyte() {
        for (length, is_read) in
            [(MAX_LINE_BYTES, true), (MAX_LINE_BYTES + 1, false), (3 << 20, false)]
        {
            for ending in ["\n", "\r\n"] {
                let input = format!("uci{}{ending}isready", " ".repeat(length - 3));
                let found = commands(input.as_bytes());
                assert!(matches!(found[..], [_, Command::IsReady, Command::Quit]));
                assert_eq!(matches!(found[0], Command::Uci), is_read, "{length} bytes");
            }
        }
    }

    /// Lines that are nearly commands reach further into the parser than random bytes do.
    fn near_misses() -> impl Strategy<Value = Vec<u8>> {
        "((go|position|setoption|perft|eval|move)( (depth|time|inc|nodes|fen|moves|name|value|-?[0-9]{1,25}|1e999|nan|\"|\\PC)){0,6}\n){1,4}"
            .prop_map(String::into_bytes)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(6172),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_bytes_end_in_quit_with_one_line_errors(bytes in prop_oneof![any::<Vec<u8>>(), near_misses()]) {
            let found = commands(&bytes);
            prop_assert!(matches!(found.last(), Some(Command::Quit)));
            for command in found {
                if let Command::Invalid(message) = command {
                    prop_assert!(!message.contains(char::is_control), "{message:?}");
                }
            }
        }
    }
}
