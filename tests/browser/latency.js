// Measures how soon a move shows while the engine analyses: from the press on the target square to the end of the
// first frame that has the move. MENAGERIE names the program. It is no test, since it needs an idle machine.

import { DESKTOP, User, newProfile, server, shutDown } from "./harness.js";

const MOVES = 20;
const TREE_MOVES = 2000;

/** Each side steps a pawn forward on one file after another, so that no move raises a question. */
const GAMES = {
  congo: {
    files: "abcdefg",
    steps: [
      [2, 3],
      [6, 5],
    ],
  },
  courier: {
    files: "bcdefhijk",
    steps: [
      [2, 3],
      [7, 6],
    ],
  },
  evochess: {
    files: "abcdefghijkl",
    steps: [
      [3, 4],
      [10, 9],
    ],
  },
};

/** The delays until the move is on the board, and until it is in the list. */
function timeNextPress(target) {
  const current = () => document.querySelector(".move[aria-current]");
  const before = current();
  const signs = [() => document.querySelector(`[data-spot="${target}"] > img`), () => current() !== before];
  const timeOf = (hasShown) =>
    new Promise((resolve) => {
      const timeFrom = ({ timeStamp }) => {
        const look = () => {
          if (hasShown()) setTimeout(() => resolve(performance.now() - timeStamp));
          else requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
      };
      addEventListener("pointerdown", timeFrom, { once: true, capture: true });
    });
  window.delays = Promise.all(signs.map(timeOf));
}

/** A game of seeded random quiet moves, with variations of ten plies all along it. */
async function largeTree(variant) {
  const ask = async (name, request) =>
    (await fetch(`${server.url}api/${name}`, { method: "POST", body: JSON.stringify(request) })).json();
  let seed = 1;
  const pick = (items) => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length];
  const line = async (moves, length) => {
    const game = { variant, moves: [...moves] };
    let frame = await ask("last-frame", game);
    while (game.moves.length < moves.length + length && !frame.ending) {
      const own = Object.keys(frame.board).filter(
        (square) => /[A-Z]/.test(frame.board[square]) === (frame.side === "white"),
      );
      const { steps } = await ask("steps", { game, text: pick(own) });
      const quiet = Object.values(steps).flatMap((step) => step.moves.filter((move) => move.captured.length === 0));
      if (quiet.length === 0 && frame.endangered) break;
      if (quiet.length === 0) continue;
      const { text } = pick(quiet);
      frame = await ask("play", { game, text });
      game.moves.push(text);
    }
    return game.moves.slice(moves.length);
  };
  const main = await line([], 100);
  const words = [];
  for (const [ply, move] of main.entries()) {
    words.push(move);
    if (ply === 0) continue;
    while (words.join(" ").split(" ").length < ((ply + 1) * TREE_MOVES) / main.length) {
      words.push(`(${(await line(main.slice(0, ply), 10)).join(" ")})`);
    }
  }
  return `[Variant "${variant}"]\n\n${words.join(" ")} *`;
}

async function measure(variant, { files, steps }, pgn) {
  const context = await newProfile({ ...DESKTOP, reducedMotion: "no-preference" });
  const user = new User(await context.newPage());
  const delays = [];
  await (pgn ? user.study(pgn, { hasEngine: true }) : user.begin({ variant }));
  await user.press("Analyse");
  const { length: size } = await user.moves();
  const moves = files.split("").flatMap((file) => steps.map((ranks) => ranks.map((rank) => file + rank)));
  for (const [from, to] of moves.slice(0, MOVES)) {
    await user.page.waitForSelector(".line");
    await user.click(from);
    await user.page.waitForSelector(".target");
    await user.page.evaluate(timeNextPress, to);
    await user.click(to);
    delays.push(await user.page.evaluate(() => window.delays));
  }
  await context.close();
  const [board, list] = [0, 1].map((place) => {
    const sorted = delays.map((pair) => Math.round(pair[place])).toSorted((a, b) => a - b);
    return `median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms`;
  });
  console.log(`${variant}, a tree of ${size} moves, over ${delays.length} moves: board ${board}; list ${list}`);
}

try {
  for (const [variant, game] of Object.entries(GAMES)) await measure(variant, game);
  await measure("evochess", GAMES.evochess, await largeTree("evochess"));
} finally {
  await shutDown();
}
