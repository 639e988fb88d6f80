// Learning, reviewing, analysing and watching in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ALMOST_WON, choose, press, sees, square, typeMoves } from "./harness.js";
import { check } from "./suite.js";

check("the lesson corrects a wrong move, and a puzzle answers a right one", async (machine) => {
  await machine.run("serve");
  const page = await machine.open();
  await press(page, "Learn the rules");
  await sees(page, "Choose your orange King");
  await square(page, "c3").click();
  await press(page, "Turn left");
  await press(page, "Try again");
  await sees(page, "Show me");
  await square(page, "c3").click();
  await press(page, "Turn right");
  await press(page, "Next");
  await page.getByRole("button", { name: "The laser, solved" }).waitFor();

  await press(page, "Puzzle 5");
  await sees(page, "wins in 2");
  for (const verdict of ["Keep going", "Well done"]) {
    await press(page, "Show me");
    const hint = await page.getByText(/^Try \w+\.$/).innerText();
    await page.getByLabel("Type a move").fill(hint.slice("Try ".length, -1));
    await page.keyboard.press("Enter");
    await sees(page, verdict);
  }
});

check("one click reviews a game, and a blunder can be tried again", async (machine) => {
  machine.write("games.pgn", ALMOST_WON.replace("*", "1. b0c0 0-1"));
  await machine.run("serve games.pgn --profile classic");
  const page = await machine.open();
  await press(page, "Review the game");
  await page.locator(".graph .blunder").waitFor();
  await press(page, "Next mistake");
  await sees(page, "b0c0 is a blunder");
  await press(page, "Try this move again");
  await sees(page, "Find a better move");
  await square(page, "b0").dragTo(square(page, "a0"));
  await sees(page, "White's chance of winning is 100%");
});

check("the user's engine reviews and analyses, and can be switched off", async (machine) => {
  machine.write("games.pgn", ALMOST_WON.replace("*", "1. b0c0 0-1"));
  await machine.run("serve games.pgn --profile classic --engine name=mine profile=classic");
  const page = await machine.open();
  await press(page, "Games");
  await press(page, "Review game 1");
  await page.locator(".graph .blunder").waitFor();
  await page.getByRole("switch", { name: "Let mine think", checked: true }).click();
  await page.getByRole("switch", { name: "Let mine think", checked: false }).waitFor();
  await page.locator(".graph .blunder").waitFor();
});

check("the analysis board keeps variations and comments, which stay text", async (machine) => {
  const markup = "<img src=x onerror=alert(1)>";
  await machine.run("serve games.pgn --workers 1");
  const page = await machine.open();
  await press(page, "Analyse");
  await press(page, "Import");
  await page.getByLabel("Paste a FEN").fill(`[White "${markup}"]\n\n1. d3d2 d4R *`);
  await press(page, "Open");
  await page.locator("button.move", { hasText: "d4R" }).waitFor();
  await page.locator(".arrow").nth(2).waitFor({ state: "attached" });
  await typeMoves(page, "h3g3");
  await page.getByLabel("Comment on this move").fill(markup);
  await page.keyboard.press("Enter");
  await page.locator(".variation", { hasText: markup }).waitFor();
  await press(page, "Promote");
  await page.locator(".variation", { hasText: "d3d2" }).waitFor();

  await press(page, "Export");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the game" }).click();
  const exported = readFileSync(await (await download).path(), "utf8");
  assert.match(exported, /1\. h3g3 \{<img.*\(1\. d3d2 d4R\)/);
  assert.ok(machine.read("games.pgn").includes(exported));
  await page.keyboard.press("Escape");
  await press(page, "Games");
  await sees(page, markup);
  assert.equal(await page.locator("main img").count(), 0);
});

check("a position is set up, searched with other settings, and played from", async (machine) => {
  await machine.run("serve games.pgn --workers 1");
  const page = await machine.open();
  await press(page, "Analyse");
  await page.getByRole("switch", { name: "See the search" }).click();
  await choose(page, "Workers", "2");
  await choose(page, "History table", "WB");
  await sees(page, /^2 Helping 1/);

  await press(page, "Import");
  await page.getByLabel("Paste a FEN").fill("ss7/8/8/8/8/8/8/1NN6 W");
  await press(page, "Open");
  await sees(page, "White wins in 1");
  await press(page, "Set up");
  await press(page, "Black Pawn");
  await square(page, "e4").click();
  await sees(page, "4nw3");
  await square(page, "e4").click();
  await sees(page, "ss7/8/8/4ne3/8/8/8/1NN6 W");
  await press(page, "Analyse this position");
  await press(page, "Play from here");
  await press(page, "Start");
  await sees(page, "Resign");
  await typeMoves(page, "b0a0");
  await sees(page, "White wins");
});

check("a match shows its standings, and its games open for review", async (machine) => {
  await machine.run("match --engine name=one --engine name=two --depth 1 --games 4 --serve");
  const page = await machine.open();
  await sees(page, "Final standings");
  assert.equal(await page.locator(".games li").count(), 4);
  await press(page, "Review game 3");
  await page.locator(".graph").waitFor();
  await press(page, "Games");
  await page.getByLabel("Find games").fill("round 2.");
  await sees(page, "2 games");
});
