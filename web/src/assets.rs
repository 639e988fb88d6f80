//! The page's files, which are part of the program.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "board/board.js",
    "board/entry.js",
    "board/geometry.js",
    "board/orientation.js",
    "board/picture.js",
    "board/pieces.js",
    "board/pointer.js",
    "board/shots.js",
    "dom.js",
    "icon.svg",
    "index.html",
    "keys.js",
    "main.js",
    "parts/board-screen.js",
    "parts/controls.js",
    "parts/dialogs.js",
    "parts/graph.js",
    "parts/guest.js",
    "parts/header.js",
    "parts/icons.js",
    "parts/message.js",
    "parts/moves.js",
    "parts/new-game.js",
    "parts/search-panel.js",
    "parts/transfer.js",
    "redraw.js",
    "screens/analysis.js",
    "screens/editor.js",
    "screens/games.js",
    "screens/learn.js",
    "screens/play.js",
    "screens/review.js",
    "screens/watch.js",
    "server.js",
    "style/base.css",
    "style/board.css",
    "style/layout.css",
    "style/parts.css",
    "style/screens.css",
];

/// The content type and the text of the file at `path`.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path.is_empty() { "index.html" } else { path };
    let &(_, text) = FILES.iter().find(|&&(name, _)| name == path)?;
    let kind = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}

#[test]
fn every_file_that_the_page_names_is_there() {
    let mut links = 0;
    for &(name, text) in FILES {
        let is_link = |word: &&str| [".js", ".css", ".svg"].iter().any(|end| word.ends_with(end));
        for link in text.split('"').filter(is_link) {
            let file_name = link.rsplit('/').next().unwrap();
            let is_there = FILES.iter().any(|(path, _)| path.rsplit('/').next() == Some(file_name));
            assert!(is_there, "{name} names {link}");
            links += 1;
        }
    }
    assert!(links >= FILES.len());
}
