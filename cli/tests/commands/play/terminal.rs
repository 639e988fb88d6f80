//! The full screen, on a real pseudo-terminal.

use super::pty::Terminal;
use crate::harness::*;

#[test]
fn a_game_is_won_by_mouse_and_printed_on_the_way_out() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(folder.small(&format!("play --fen '{WON}'")).command);
    terminal.wait_for("Leiserchess");
    // b0, then a0 twice.
    terminal.send("\x1b[<0;12;16M\x1b[<0;6;16M\x1b[<0;6;16Mq");
    let (status, after) = terminal.finish();
    assert!(status.success());
    assert_contains(&after, &["1. b0a0 1-0"]);
}

#[test]
fn an_interruption_restores_the_terminal_even_in_a_search() {
    let folder = Folder::new();
    folder.write("g.pgn", "e0d0 *");
    for line in ["play --human=black --depth=100", "review g.pgn --depth=100"] {
        for is_signal in [false, true] {
            let mut terminal = Terminal::start(folder.small(line).command);
            terminal.wait_for("quit");
            if is_signal {
                terminal.terminate()
            } else {
                terminal.send("\x03")
            }
            assert!(terminal.finish().0.success());
        }
    }
}
