// The page: it follows the server's state, and draws the screen that the state names.

import { forgetEntry } from "./board/entry.js";
import { followOrientation } from "./board/orientation.js";
import { followShots } from "./board/shots.js";
import { h, render } from "./dom.js";
import { handleKey } from "./keys.js";
import { dialogs } from "./parts/dialogs.js";
import { banner, header } from "./parts/header.js";
import { message } from "./parts/message.js";
import { onRedraw } from "./redraw.js";
import { analysisScreen } from "./screens/analysis.js";
import { editorScreen } from "./screens/editor.js";
import { gamesScreen, loadGames } from "./screens/games.js";
import { learnScreen, noteProgress } from "./screens/learn.js";
import { playScreen } from "./screens/play.js";
import { reviewScreen } from "./screens/review.js";
import { watchScreen } from "./screens/watch.js";
import { follow, server } from "./server.js";

/** @param {State} state */
function screen(state) {
  const { view, course, match } = state;
  if (course) return learnScreen(course, state);
  if (match) return watchScreen(match);
  switch (view?.activity.kind) {
    case "play":
      return playScreen({ ...view, activity: view.activity }, state);
    case "board":
      return analysisScreen({ ...view, activity: view.activity }, state);
    case "review":
      return reviewScreen({ ...view, activity: view.activity }, state);
    case "editor":
      return editorScreen(view, state);
    default:
      return gamesScreen();
  }
}

/** @param {State | null} state */
function page(state) {
  const key = state?.view?.activity.kind ?? state?.screen;
  return h(
    "div.page",
    {},
    header(state),
    h("main", { key }, banner(state), state && screen(state)),
    message(),
    dialogs(state?.view ?? null),
  );
}

/**
 * @param {State | null} before
 * @param {State} after
 */
function onChange(before, after) {
  const [old, view] = [before, after].map((state) => state?.view ?? state?.course ?? null);
  const isSameScreen = before?.screen === after.screen;
  followOrientation(old, view);
  if (!isSameScreen || old?.fen !== view?.fen) {
    forgetEntry();
    followShots(isSameScreen ? old : null, view);
  }
  if (!isSameScreen && after.screen === "games") loadGames();
  if (after.course) noteProgress(after.course);
}

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
onRedraw(() => render(root, page(server.state)));
document.addEventListener("keydown", handleKey);
follow(onChange);
