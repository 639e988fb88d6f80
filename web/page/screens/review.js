// The review of a game: the graph, each side's accuracy, and the engine's opinion of each move.

import { indexOf, seating } from "../board/orientation.js";
import { h } from "../dom.js";
import { boardScreen } from "../parts/board-screen.js";
import { button, card, meter, percent, playerName, row, table } from "../parts/controls.js";
import { chanceGraph } from "../parts/graph.js";
import { guestSwitch } from "../parts/guest.js";
import { movesCard } from "../parts/moves.js";
import { send } from "../server.js";

/** @import { Child } from "../dom.js" */
/** @typedef {View<ReviewView>} Review */

const JUDGEMENTS = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };

/**
 * @param {Review} view
 * @param {State} state
 */
export function reviewScreen(view, { offer }) {
  const { players, alternative, retry, ending } = view.activity;
  const played = [view.last_move?.words ?? view.status, !retry && ending].filter(Boolean).join(" ");
  return boardScreen(
    view,
    {
      status: alternative?.words ?? played,
      seat: (side) => playerName(side, players[indexOf(side)]),
      scene: alternative?.shot,
      arrows: alternative ? [alternative.move] : [],
    },
    card("This move", h("div.opinion", { role: "status" }, opinion(view)), actions(view)),
    summary(view, offer),
    movesCard(view, "This game has no moves."),
  );
}

/** @type {(view: Review, offer: Offer) => Child} */
function summary(view, offer) {
  const { reports, result } = view.activity;
  const side = seating(view)[1];
  const judged = view.moves.filter((move) => move.chance !== null).length;
  const rows = reports.map(({ accuracy, errors }, index) => [
    index === 0 ? playerName("White", "White") : playerName("Black", "Black"),
    h("strong", {}, accuracy === null ? "–" : percent(accuracy)),
    ...errors,
  ]);
  return card(
    "The whole game",
    h(
      "div.title",
      {},
      h("h2", {}, `${side}'s chance of winning`),
      judged < view.moves.length
        ? h("span.progress", {}, "Judging", meter(judged / view.moves.length))
        : h("strong", {}, result),
    ),
    chanceGraph(view.moves, side),
    table(["", "Accuracy", "Inaccuracies", "Mistakes", "Blunders"], rows),
    guestSwitch(view, offer, "review"),
  );
}

/** @type {(view: Review) => Child} */
function opinion({ activity: { opinion, retry, notes }, last_move }) {
  if (retry?.stage === "choosing") return h("p.task-words", {}, "Find a better move.");
  if (!last_move) return h("p", {}, "Step through the game with ← and →, or go to a mistake.");
  const verdict = retry ? retry.stage === "judged" && retry : opinion;
  if (!verdict) return h("p.muted", {}, "The engine is judging this move…");
  const { judgement, chances } = verdict;
  const [before, after] = chances.map(percent);
  const good = opinion?.best_move === last_move.move ? "the engine's choice too" : "a sound move";
  const change = judgement ? `went from ${before} to` : "is";
  return [
    h(
      "h2",
      { class: judgement },
      `${last_move.move} is ${judgement ? JUDGEMENTS[judgement] : good}.`,
    ),
    h("p", {}, `${last_move.side}'s chance of winning ${change} ${after}.`),
    ...(retry ? [] : notes).map((note) => h("p.muted", {}, note)),
  ];
}

/** @param {Review} view */
function actions({ activity: { opinion, retry, alternative }, moves }) {
  const isBad = Boolean(opinion?.judgement);
  const place = moves.find((move) => move.is_current)?.place ?? 0;
  return [
    row(
      button("Try this move again", () => send("retry"), {
        class: isBad && "primary",
        disabled: place === 0 || retry?.stage === "choosing",
      }),
      retry
        ? button("Back to the game", () => send({ go_to: place }))
        : button("Show the best", () => send("show_best"), {
            disabled: !opinion,
            "aria-pressed": alternative !== null,
          }),
    ),
    row(
      button("Previous mistake", () => send("previous_mistake")),
      button("Next mistake", () => send("next_mistake"), { class: !isBad && "primary" }),
      button("Analyse", () => send("analyse")),
    ),
  ];
}
