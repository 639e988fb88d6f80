//! The terminal loop: enters raw mode, draws a screen and passes input to it, and restores the
//! terminal.

use std::io::{self, BufWriter, Stdout};
use std::panic;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::layout::Position;

use super::canvas::{Canvas, Hotspots};
use super::screen::{Screen, View};
use super::theme::Theme;
use crate::failure::Failure;
use crate::interrupt::Interrupt;

/// The longest wait before the clocks and the engine's progress are redrawn.
const FRAME: Duration = Duration::from_millis(50);

type Display = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Shows `screen` until it is done or the user interrupts it. A hang-up is not caught, as it
/// leaves no terminal to restore.
pub(crate) fn run(screen: &mut impl View, theme: Theme) -> Result<(), Failure> {
    let failed = |cause| Failure::Other(format!("could not use the terminal: {cause}"));
    let interrupt = Interrupt::default();
    interrupt.catch(true).map_err(failed)?;
    let _guard = TerminalGuard::begin().map_err(failed)?;
    let backend = CrosstermBackend::new(BufWriter::new(io::stdout()));
    let mut display = Terminal::new(backend).map_err(failed)?;
    screen.tick(Instant::now())?;
    while !screen.is_done() && !interrupt.is_caught.load(Relaxed) {
        let mut hotspots = Vec::new();
        show(&mut display, &mut |buffer| hotspots = draw(screen, buffer, theme)).map_err(failed)?;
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

/// Sends a frame to the terminal. `paint` is dynamic, so that this is compiled once for all screens.
fn show(display: &mut Display, paint: &mut dyn FnMut(&mut Buffer)) -> io::Result<()> {
    display.draw(|frame| paint(frame.buffer_mut())).map(drop)
}

/// Draws one frame, and returns its clickable areas.
pub(super) fn draw<S: View>(screen: &S, buffer: &mut Buffer, theme: Theme) -> Hotspots<S::Action> {
    let mut canvas = Canvas::new(buffer, theme);
    if canvas.has_room() {
        screen.draw(&mut canvas);
    }
    canvas.finish()
}

pub(super) fn handle_mouse<S: Screen>(
    screen: &mut S,
    mouse: MouseEvent,
    hotspots: &Hotspots<S::Action>,
) {
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            let place = Position::new(mouse.column, mouse.row);
            if let Some(&(_, action)) = hotspots.iter().rfind(|(area, _)| area.contains(place)) {
                screen.act(action);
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
struct TerminalGuard;

impl TerminalGuard {
    fn begin() -> io::Result<Self> {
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
