// Saves every change as it is made, and brings back the place that the user left.

import { part } from "./dom.js";
import { gameOfFile } from "./file-list.js";
import { hasUnsavedFiles, savedFile } from "./file-store.js";
import { Session } from "./session.js";
import * as storage from "./storage.js";
import { afterDrawing } from "./task.js";

/** @import { SavedGame } from "./saved-game.js" */
/** @import { Mode, State } from "./state.js" */

/**
 * @typedef {object} Bookmark
 * @property {string} gameId
 * @property {SavedGame["file"]} place Where the game is to be found, if it is only in its file.
 * @property {string | null} fileId
 * @property {Mode} mode
 * @property {number} index Of the position on the board, in the order of the tree's nodes.
 * @property {boolean} isFlipped
 */

/** @type {storage.Memo<Bookmark>} */
const bookmarks = new storage.Memo("bookmark", 1);

/**
 * Opens this tab's own game, or else the one that was open last in any tab, or else the latest.
 * @param {State} state
 * @param {string | undefined} variant If given, only a game of it will do.
 * @returns {Promise<"tab" | "browser" | null>} Who had kept it.
 */
export async function resume(state, variant) {
  const bookmark = bookmarks.get();
  const { gameId = "", place, fileId, mode, index = -1 } = bookmark;
  state.file = fileId ? await savedFile(fileId) : null;
  if (mode === "edit" && !variant) state.mode = mode;
  const own = await storage.keptInTab();
  const inFile = place && place.id === state.file?.id ? gameOfFile(state.file, place.index, state.session) : null;
  const isWanted = (/** @type {SavedGame | null} */ game) => game && (!variant || game.tree.start.variant === variant);
  const saved = [own, storage.savedGame(gameId), inFile].find(isWanted) ?? storage.savedGames().find(isWanted);
  if (!saved) return null;

  const session = await Session.open(saved);
  state.session = session;
  if (state.mode !== "edit") state.mode = saved.origin === "play" ? "play" : "analyse";
  if (saved.id === gameId) {
    state.mode = mode ?? state.mode;
    session.node = session.tree.root.subtree[index] ?? session.node;
    saved.isFlipped = bookmark.isFlipped ?? saved.isFlipped;
  }
  return saved === own ? "tab" : "browser";
}

/**
 * Must be the last part to hear of a change.
 * @param {State} state
 * @param {Session} backdrop The board behind the first dialog, which is no game of the user's until they change it.
 */
export function keepEverything(state, backdrop) {
  let kept = { session: backdrop, revision: 0, savedAt: 0 };
  let isPersistenceAsked = false;

  const saving = afterDrawing(() => {
    const { session, mode, file } = state;
    const { saved, revision } = session;
    const isOpened = session !== kept.session;
    // The game that was left may have stopped its clock.
    if (isOpened && kept.session.revision !== kept.revision) storage.save(kept.session.saved);
    // A game of a file needs no place of its own until it is changed.
    const isNew = isOpened && saved.savedAt === 0 && saved.file === null;
    const isChanged = revision !== (isOpened ? 0 : kept.revision);
    if ((isNew || isChanged) && !session.isUnreadable) storage.save(saved);
    part("unsaved").hidden = storage.isWorking() && !hasUnsavedFiles();
    if (isOpened || isChanged || saved.savedAt !== kept.savedAt) storage.keepInTab(saved);
    kept = { session, revision, savedAt: saved.savedAt };
    // Some browsers put the question to the user, so it waits until there are moves to lose.
    if (!isPersistenceAsked && saved.tree.nodes.length > 0) {
      isPersistenceAsked = true;
      void navigator.storage?.persist?.().catch(() => {});
    }
    bookmarks.set({
      gameId: saved.id,
      place: saved.file,
      fileId: file?.id ?? null,
      mode,
      index: session.tree.root.subtree.indexOf(session.node),
      isFlipped: saved.isFlipped,
    });
  });
  state.onChange(() => {
    saving.ask();
    // A large tree takes a while to save, so the user's own move is shown first.
    if (!state.isMoving) saving.catchUp();
  });
}
