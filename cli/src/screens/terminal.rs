//! The terminal loop: enters raw mode, draws a screen and passes input to it, and restores the
//! terminal.

use std::io::{self, BufWriter, Stdout};
use std::panic;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use leiserchess_session::view::Activity;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::layout::Position;

use super::canvas::{Canvas, Hotspots};
use super::screen::Screen;
use super::theme::Theme;
use super::{analysis, play, review};
use crate::failure::Failure;
use crate::interrupt::Interrupt;

/// The longest wait before the clocks and the engine's progress are redrawn.
const FRAME: Duration = Duration::from_millis(50);

type Display = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Shows `screen` until it is done or the user interrupts it. A hang-up is not caught, as it
/// leaves no terminal to restore.
pub(super) fn run(screen: &mut Screen, theme: Theme) -> Result<(), Failure> {
    let failed = |cause| Failure::Other(format!("could not use the terminal: {cause}"));
    let interrupt = Interrupt::default();
    interrupt.catch(true).map_err(failed)?;
    let _guard = TerminalGuard::begin().map_err(failed)?;
    let backend = CrosstermBackend::new(BufWriter::new(io::stdout()));
    let mut display = Terminal::new(backend).map_err(failed)?;
    screen.tick(Instant::now())?;
    while !screen.session.is_over() && !interrupt.is_caught.load(Relaxed) {
        let mut hotspots = Vec::new();
        display.draw(|frame| hotspots = draw(screen, frame.buffer_mut(), theme)).map_err(failed)?;
        let input = event::poll(FRAME).and_then(|ready| ready.then(event::read).transpose());
        screen.tick(Instant::now())?;
        match input.map_err(failed)? {
            Some(Event::Key(key)) if key.is_release() => {}
            Some(Event::Key(key)) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                KeyCode::Char('c' | 'd' | '\\' | '4') => break,
                KeyCode::Char('z') => suspend(&mut display).map_err(failed)?,
                KeyCode::Char('l') => redraw(&mut display).map_err(failed)?,
                KeyCode::Char('h') => screen.press(KeyCode::Backspace),
                KeyCode::Char('j') => screen.press(KeyCode::Enter),
                _ => {}
            },
            Some(Event::Key(key)) => screen.press(key.code),
            Some(Event::Mouse(mouse)) => handle_mouse(screen, mouse, &hotspots),
            _ => {}
        }
    }
    Ok(())
}

/// Draws one frame, and returns its clickable areas.
pub(super) fn draw(screen: &Screen, buffer: &mut Buffer, theme: Theme) -> Hotspots {
    let mut canvas = Canvas::new(buffer, theme);
    match &screen.view.activity {
        _ if !canvas.has_room() => {}
        Activity::Play(game) => play::draw(&mut canvas, screen, game),
        Activity::Board(board) => analysis::draw(&mut canvas, screen, board),
        Activity::Review(game) => review::draw(&mut canvas, screen, game),
        Activity::Editor => {
            let refusal = screen.notice.as_ref().and_then(|notice| notice.as_ref().err());
            screen.editor.draw(&mut canvas, &screen.view, &screen.input, refusal);
        }
    }
    canvas.finish()
}

pub(super) fn handle_mouse(screen: &mut Screen, mouse: MouseEvent, hotspots: &Hotspots) {
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            let place = Position::new(mouse.column, mouse.row);
            if let Some((_, action)) = hotspots.iter().rfind(|(area, _)| area.contains(place)) {
                screen.act(action.clone());
            }
        }
        MouseEventKind::Down(MouseButton::Right) => screen.press(KeyCode::Esc),
        MouseEventKind::ScrollUp => screen.scroll(false),
        MouseEventKind::ScrollDown => screen.scroll(true),
        _ => {}
    }
}

fn suspend(display: &mut Display) -> io::Result<()> {
    #[cfg(unix)]
    {
        leave();
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        enter()?;
    }
    redraw(display)
}

fn redraw(display: &mut Display) -> io::Result<()> {
    let size = display.size()?;
    display.resize(size.into())
}

/// Whether the terminal is in raw mode, and so has to be restored.
static IS_RAW: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped, and before a panic's message is printed.
pub(super) struct TerminalGuard;

impl TerminalGuard {
    pub(super) fn begin() -> io::Result<Self> {
        let print_message = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            leave();
            print_message(panic);
        }));
        let guard = Self;
        enter().map(|()| guard)
    }
}

impl Drop for TerminalGuard {
    fn drop(&mut self) {
        leave();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_RAW.store(true, Relaxed);
    execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture, cursor::Hide)
}

fn leave() {
    if IS_RAW.swap(false, Relaxed) {
        // Errors are ignored, as there is no other way to restore the terminal.
        let mut out = io::stdout();
        let _ =
            execute!(out, event::DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
