// Measures how soon a move shows while the engine analyses: from the press on the target square to the end of the
// first frame that has the move. MENAGERIE names the program. It is no test, since it needs an idle machine.

import { DESKTOP, User, newProfile, shutDown } from "./harness.js";

const MOVES = 20;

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

function timeNextPress() {
  const count = document.querySelectorAll(".move").length;
  window.delay = new Promise((resolve) => {
    const timeFrom = ({ timeStamp }) => {
      const look = () => {
        if (document.querySelectorAll(".move").length > count) setTimeout(() => resolve(performance.now() - timeStamp));
        else requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    };
    addEventListener("pointerdown", timeFrom, { once: true, capture: true });
  });
}

async function measure(variant, { files, steps }) {
  const context = await newProfile({ ...DESKTOP, reducedMotion: "no-preference" });
  const [user, delays] = [new User(await context.newPage()), []];
  await user.begin({ variant });
  await user.press("Analyse");
  const moves = files.split("").flatMap((file) => steps.map((ranks) => ranks.map((rank) => file + rank)));
  for (const [from, to] of moves.slice(0, MOVES)) {
    await user.page.waitForSelector(".line");
    await user.click(from);
    await user.page.waitForSelector(".target");
    await user.page.evaluate(timeNextPress);
    await user.click(to);
    delays.push(await user.page.evaluate(() => window.delay));
  }
  await context.close();
  delays.sort((a, b) => a - b);
  const [median, worst] = [delays[delays.length >> 1], delays.at(-1)].map(Math.round);
  console.log(`${variant}: median ${median} ms, worst ${worst} ms, over ${delays.length} moves`);
}

try {
  for (const [variant, game] of Object.entries(GAMES)) await measure(variant, game);
} finally {
  await shutDown();
}
