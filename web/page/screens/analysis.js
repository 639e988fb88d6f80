// The analysis board.

import { play } from "../board/entry.js";
import { h } from "../dom.js";
import { boardScreen, situation } from "../parts/board-screen.js";
import { button, card, row, select, toggle } from "../parts/controls.js";
import { guestSwitch } from "../parts/guest.js";
import { movesCard } from "../parts/moves.js";
import { openNewGame } from "../parts/new-game.js";
import { searchPanel } from "../parts/search-panel.js";
import { openExport, openImport } from "../parts/transfer.js";
import { act, send } from "../server.js";

/** @typedef {View<BoardView>} Analysis */

/**
 * @param {Analysis} view
 * @param {State} state
 */
export function analysisScreen(view, { offer }) {
  const { lines, chance } = view.activity;
  return boardScreen(
    view,
    { status: situation(view), chance, arrows: lines.map((line) => line.moves[0]) },
    engine(view, offer),
    searchPanel(view.search),
    movesCard(
      view,
      "Move for both sides. Another move from an earlier position starts a variation.",
    ),
    card("Editing", comment(view.activity), editing(view), tools(view, offer)),
  );
}

/** @type {(view: Analysis, offer: Offer) => import("../dom.js").Child} */
function engine(view, offer) {
  const { is_engine_on, engine_status, lines, line_count } = view.activity;
  // Lines that are not there yet keep their room, so that nothing below them jumps.
  const rows = Array.from({ length: is_engine_on ? line_count : 0 }, (_, rank) => {
    const legal = view.legal_moves.find(({ move }) => move === lines[rank]?.moves[0]);
    if (!legal) return h("div.line");
    const { score, moves } = lines[rank];
    const props = { onclick: () => play(view, legal), title: `Play ${legal.move}` };
    return h("button.line", props, h("strong", {}, score), h("span", {}, moves.join(" ")));
  });
  return card(
    "The engine",
    row(
      toggle("Engine", is_engine_on, () => send("engine")),
      h("span.end", {}, engine_status),
    ),
    is_engine_on && h("div.lines", {}, rows),
    guestSwitch(view, offer, "analyse"),
  );
}

/** @param {BoardView} board */
function comment({ comment, visits }) {
  return h("input", {
    key: visits,
    "aria-label": "Comment on this move",
    placeholder: "Comment on this move",
    value: comment,
    onchange: ({ target }) => send({ comment: target.value }),
  });
}

/** @param {Analysis} view */
function editing({ moves }) {
  const current = moves.find((move) => move.is_current);
  return row(
    button("Promote", () => send("promote"), { disabled: !current?.nesting.depth }),
    button("Delete", () => send("delete"), { disabled: !current }),
    button("Undo", () => send("undo")),
    button("Redo", () => send("redo")),
  );
}

/** @type {(view: Analysis, offer: Offer) => import("../dom.js").Child} */
function tools(view, offer) {
  const start = (/** @type {string} */ edition) => act({ new_analysis: edition });
  return [
    row(
      button("Set up", () => send("edit")),
      button("Import", openImport),
      button("Export", () => openExport(view)),
      button("Play from here", () => openNewGame(offer, view)),
    ),
    h(
      "div.row.inline",
      {},
      select("Edition", offer.editions, view.edition, start),
      button("New board", () => start(view.edition)),
      view.activity.has_other_games && button("Next game", () => send({ game: "" })),
      view.depth > 0 && button("Review", () => send("leave")),
    ),
  ];
}
