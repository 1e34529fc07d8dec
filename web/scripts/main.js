// Puts the page together, and opens the game that the user left.

import { Analysis } from "./analysis.js";
import { connectControls, connectTheme } from "./controls.js";
import { part } from "./dom.js";
import { Editor } from "./editor.js";
import { offerExport } from "./export-dialog.js";
import * as library from "./library.js";
import { MoveInput } from "./move-input.js";
import { MoveList } from "./move-list.js";
import { NewGameDialog } from "./new-game.js";
import { OpenDialog } from "./open-dialog.js";
import { offerHints, playForEngine } from "./opponent.js";
import { Review } from "./review.js";
import { offerRules } from "./rules-dialog.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { State } from "./state.js";
import { showStatus } from "./status.js";
import * as storage from "./storage.js";

/**
 * This tab's own game, or else the latest. The address may name a variant, and then only a game of it will do.
 * @param {string | undefined} variant
 * @returns {Promise<{session: Session, bookmark: storage.Bookmark | null} | {problem: string} | null>}
 */
async function resume(variant) {
  const isWanted = (/** @type {storage.SavedGame} */ saved) => !variant || saved.game.variant === variant;
  const kept = storage.keptInTab();
  const latest = storage.savedGames().find(isWanted);
  const { saved, bookmark } = kept && isWanted(kept.saved) ? kept : { saved: latest, bookmark: null };
  try {
    return saved ? { session: await Session.open(saved), bookmark } : null;
  } catch (error) {
    if (!(error instanceof library.Refusal)) throw error;
    return { problem: `The last game could not be opened: ${error.message}` };
  }
}

connectTheme();
/** @type {(isReachable: boolean) => void} */
let noteConnection = (isReachable) => (part("away").hidden = isReachable);
void library.watchConnection((isReachable) => noteConnection(isReachable));

const catalogue = await library.catalogue();
const named = catalogue.games.find(({ variant }) => variant === new URLSearchParams(location.search).get("game"));
history.replaceState(null, "", location.pathname);
const found = await resume(named?.variant);
const resumed = found && "session" in found ? found : null;
const blank = { variant: (named ?? catalogue.games[0])?.variant ?? "", rules: {}, fen: null, moves: [] };
const state = new State(catalogue, resumed?.session ?? (await Session.open(storage.newGame(blank))));
if (resumed?.bookmark) {
  state.session.goTo(resumed.bookmark.ply, resumed.bookmark.isOnSideLine);
  if (resumed.bookmark.isAnalysing) state.mode = "analyse";
} else if (resumed && storage.isForAnalysis(resumed.session.saved)) {
  state.mode = "analyse";
}

// Parts draw in the order in which they are made, and the stage shows what the input and the editor hold.
const input = new MoveInput(state);
const newGameDialog = new NewGameDialog(state);
const editor = new Editor(state, newGameDialog);
const stage = new Stage(state, input, editor);
connectControls(state, input);
showStatus(state, input);
playForEngine(state, stage.animator);
offerHints(state);
offerExport(state);
offerRules(() => (state.mode === "edit" ? editor.kit : state.session.kit));
for (const Part of [MoveList, Analysis, Review, OpenDialog]) void new Part(state);

// The board behind the first dialog is no game of the user's yet, and a reload should ask again.
const backdrop = resumed ? null : state.session.frames;
state.onChange(() => {
  const { saved, ply, isOnSideLine, frames } = state.session;
  if (frames === backdrop && !saved.sideLine) return;
  storage.keepInTab(saved, { isAnalysing: state.mode === "analyse", ply, isOnSideLine });
});
noteConnection = (isReachable) => {
  if (isReachable === state.isReachable) return;
  state.isReachable = isReachable;
  state.tell("");
};
state.changed();
document.body.ariaBusy = "false";
if (found && "problem" in found) state.tell(found.problem);
else if (!resumed || (!resumed.bookmark && state.mode === "play" && state.session.ending)) newGameDialog.show(null);
