//! Taking over the terminal, feeding a screen with its input, and giving it back.

use std::io::{self, BufWriter, Stdout};
use std::panic;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::layout::{Position, Rect};

use super::{Canvas, Look, Screen};
use crate::failure::Failure;

/// The longest wait before the clocks and the engine's news are shown.
const FRAME: Duration = Duration::from_millis(50);

type Display = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// Shows `screen` until it is done or the user interrupts it.
pub(crate) fn run(screen: &mut impl Screen, look: Look) -> Result<(), Failure> {
    let failed = |cause| Failure::Other(format!("could not use the terminal: {cause}"));
    let interrupted = watch_signals().map_err(failed)?;
    let _takeover = Takeover::begin().map_err(failed)?;
    let backend = CrosstermBackend::new(BufWriter::new(io::stdout()));
    let mut display = Terminal::new(backend).map_err(failed)?;
    screen.tick(Instant::now())?;
    while !screen.is_done() && !interrupted.load(Relaxed) {
        let mut hotspots = Vec::new();
        display.draw(|frame| hotspots = draw(screen, frame.buffer_mut(), look)).map_err(failed)?;
        let input = event::poll(FRAME).and_then(|ready| ready.then(event::read).transpose());
        screen.tick(Instant::now())?;
        match input.map_err(failed)? {
            Some(Event::Key(key)) if key.is_release() => {}
            Some(Event::Key(key)) if is_control(key) => match key.code {
                KeyCode::Char('c' | 'd' | '\\' | '4') => break,
                KeyCode::Char('z') => suspend(&mut display).map_err(failed)?,
                KeyCode::Char('l') => redraw(&mut display).map_err(failed)?,
                KeyCode::Char('h') => screen.press(KeyCode::Backspace),
                KeyCode::Char('j') => screen.press(KeyCode::Enter),
                _ => {}
            },
            Some(Event::Key(key)) => screen.press(key.code),
            Some(Event::Mouse(mouse)) => point(screen, mouse, &hotspots),
            _ => {}
        }
    }
    Ok(())
}

fn is_control(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL
}

/// Returns where a click does what.
pub(super) fn draw<S: Screen>(
    screen: &S,
    buffer: &mut Buffer,
    look: Look,
) -> Vec<(Rect, S::Action)> {
    let mut canvas = Canvas::new(buffer, look);
    if canvas.has_room() {
        screen.draw(&mut canvas);
    }
    canvas.finish()
}

pub(super) fn point<S: Screen>(screen: &mut S, mouse: MouseEvent, hotspots: &[(Rect, S::Action)]) {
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

/// A hang-up still ends the program at once, as there is no terminal left to restore.
fn watch_signals() -> io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    for &signal in signal_hook::consts::TERM_SIGNALS {
        // A second signal is obeyed at once, in case the first finds the program stuck.
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&interrupted))?;
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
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

/// Whether the terminal is ours, and so has to be restored.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped, and before a panic's message is printed.
struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Self> {
        let print_message = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            leave();
            print_message(panic);
        }));
        let takeover = Self;
        enter().map(|()| takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        leave();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Relaxed);
    execute!(io::stdout(), terminal::EnterAlternateScreen, event::EnableMouseCapture, cursor::Hide)
}

fn leave() {
    if IS_TAKEN.swap(false, Relaxed) {
        // Nothing more can be done for a terminal that refuses.
        let mut out = io::stdout();
        let _ =
            execute!(out, event::DisableMouseCapture, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
