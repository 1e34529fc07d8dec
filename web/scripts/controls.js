// The buttons and keys that act on the open game.

import { control, find, html, part, refill } from "./dom.js";
import { chooseTheme, chosenTheme } from "./storage.js";

/** @import { MoveInput } from "./move-input.js" */
/** @import { State } from "./state.js" */

const MODES = /** @type {const} */ (["play", "analyse", "edit"]);
const SHOWN_TAGS = new Set(["event", "site", "date", "round", "termination"]);

/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", f: "flip" };

/**
 * @param {State} state
 * @param {MoveInput} input
 */
export function connectControls(state, input) {
  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => state.session.goTo(0),
    back: () => state.session.goTo(state.session.ply - 1),
    forward: () => state.session.goTo(state.session.ply + 1),
    last: () => state.session.goTo(Infinity),
    undo: () => state.session.undo(),
    resign: () => state.session.resign(),
    flip: () => (state.session.saved.isFlipped = !state.session.saved.isFlipped),
    "editor-flip": () => control("flip").click(),
  };
  for (const [id, action] of Object.entries(actions)) {
    control(id).addEventListener("click", () => {
      action();
      state.changed();
    });
  }
  for (const mode of MODES) control(`mode-${mode}`).addEventListener("click", () => state.setMode(mode));
  for (const close of document.querySelectorAll("dialog .close")) {
    close.addEventListener("click", () => close.closest("dialog")?.close());
  }

  const typed = find("typed", HTMLInputElement);
  part("typing").addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = typed.value;
    if (text.trim() && (await state.move(text.trim())) && typed.value === text) typed.value = "";
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && input.grip && !document.querySelector("dialog[open]")) input.cancel();
    const isTaken =
      event.target instanceof Element && event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
    if (isTaken || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    const id = KEYS[event.key];
    if (id && (state.mode !== "edit" || id === "flip")) control(id).click();
    else if (event.key === "/") typed.focus();
    else return;
    event.preventDefault();
  });
  state.onChange(() => draw(state));
}

/** @param {State} state */
function draw({ session, mode }) {
  const { guide } = session.kit;
  document.body.dataset.mode = mode;
  document.body.classList.toggle("flipped", session.saved.isFlipped);
  document.title = `${guide.title} · Menagerie`;
  for (const each of MODES) control(`mode-${each}`).ariaPressed = String(each === mode);
  control("first").disabled = control("back").disabled = session.ply === 0;
  control("last").disabled = control("forward").disabled = session.ply === session.line.length - 1;
  control("undo").disabled = !session.canUndo;
  control("resign").disabled = session.ending !== null;
  refill(part("game-title"), guide.title);
  refill(part("game-goal"), guide.goal);
  const tags = session.saved.tags.filter(
    ([name, value]) => SHOWN_TAGS.has(name.toLowerCase()) && !value.startsWith("?"),
  );
  const facts = session.saved.pgn ? tags.map(([name, value]) => `${name}: ${value}`) : [];
  refill(part("game-facts"), ...[...facts, session.saved.comments[0] ?? []].flat().map((fact) => html("p", {}, fact)));
}

/** The theme follows the system's until the user chooses one. */
export function connectTheme() {
  const root = document.documentElement;
  root.style.colorScheme = chosenTheme() ?? "";
  control("theme").addEventListener("click", () => {
    const current = root.style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    root.style.colorScheme = current === "dark" ? "light" : "dark";
    chooseTheme(root.style.colorScheme);
  });
}
