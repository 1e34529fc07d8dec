// Saved games. The browser keeps every game, and each tab also keeps its own, so that two tabs never share one.

/** @import { Ending, GameText, Side } from "./types.js" */

/**
 * A stored format: a change needs a new version, a migration in `read`, and a sample in `tests/browser/samples/`.
 * @typedef {object} SavedGame
 * @property {1} version
 * @property {string} id
 * @property {number} savedAt Milliseconds since 1970, or 0 if it has never been saved.
 * @property {GameText} game
 * @property {{side: Side, level: number} | null} engine
 * @property {[name: string, value: string][]} tags
 * @property {Record<number, string>} comments Each by the number of plies before it.
 * @property {Ending | null} ending How the game has ended, by the rules or otherwise.
 * @property {string | null} pgn The game as it was imported, until its moves are changed.
 * @property {{from: number, moves: string[]} | null} sideLine Moves tried in analysis, after `from` plies.
 * @property {boolean} isFlipped
 */

/** @typedef {{isAnalysing: boolean, ply: number, isOnSideLine: boolean}} Bookmark */

const VERSION = 1;
const GAME_PREFIX = "menagerie.game.";
const TAB_GAME = "menagerie.tab.game";
const TAB_BOOKMARK = "menagerie.tab.bookmark";
const THEME = "menagerie.theme";

/**
 * A browser may be set to refuse storage, and an entry may be damaged.
 * @template T
 * @param {() => T} use
 * @returns {T | null}
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * A game of a later version is passed over, and so stays as it is.
 * @param {() => string | null} load
 * @returns {SavedGame | null}
 */
function read(load) {
  const saved = attempt(() => JSON.parse(load() ?? "null"));
  return saved?.version === VERSION && Array.isArray(saved.game?.moves) && Array.isArray(saved.tags) ? saved : null;
}

/**
 * @param {GameText} game
 * @param {Partial<SavedGame>} details
 * @returns {SavedGame}
 */
export function newGame(game, details = {}) {
  const blank = { engine: null, tags: [], comments: {}, ending: null, pgn: null, sideLine: null, isFlipped: false };
  return { version: VERSION, id: crypto.randomUUID(), savedAt: 0, game, ...blank, ...details };
}

/** The latest comes first. */
export function savedGames() {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(GAME_PREFIX));
  const games = keys.flatMap((key) => read(() => localStorage.getItem(key)) ?? []);
  return games.toSorted((a, b) => b.savedAt - a.savedAt);
}

/**
 * If another tab has saved this game meanwhile, both are kept, and this one takes a new id.
 * @param {SavedGame} saved
 * @returns {boolean} Whether the browser took it.
 */
export function save(saved) {
  const stored = read(() => localStorage.getItem(GAME_PREFIX + saved.id));
  if (stored && stored.savedAt !== saved.savedAt) saved.id = crypto.randomUUID();
  const savedAt = Math.max(Date.now(), saved.savedAt + 1);
  const write = () => localStorage.setItem(GAME_PREFIX + saved.id, JSON.stringify({ ...saved, savedAt }));
  if (attempt(write) === null) return false;
  saved.savedAt = savedAt;
  return true;
}

/** @param {SavedGame} saved */
export function forget(saved) {
  localStorage.removeItem(GAME_PREFIX + saved.id);
}

/**
 * @param {SavedGame} saved
 * @param {Bookmark} bookmark
 */
export function keepInTab(saved, bookmark) {
  attempt(() => {
    sessionStorage.setItem(TAB_GAME, JSON.stringify(saved));
    sessionStorage.setItem(TAB_BOOKMARK, JSON.stringify(bookmark));
  });
}

/** @returns {{saved: SavedGame, bookmark: Bookmark | null} | null} */
export function keptInTab() {
  const saved = read(() => sessionStorage.getItem(TAB_GAME));
  return saved && { saved, bookmark: attempt(() => JSON.parse(sessionStorage.getItem(TAB_BOOKMARK) ?? "null")) };
}

export const chosenTheme = () => attempt(() => localStorage.getItem(THEME));

/** @param {string} theme */
export const chooseTheme = (theme) => attempt(() => localStorage.setItem(THEME, theme));

/**
 * Whether a game was imported or set up, and not begun in order to be played.
 * @param {SavedGame} saved
 */
export const isForAnalysis = ({ pgn, tags, game }) => pgn !== null || (tags.length === 0 && game.moves.length === 0);
