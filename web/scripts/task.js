// When work is done: for as long as its subject lasts, not too often, or once the page is drawn.

/** A hidden page draws no frame. */
const FRAME_PATIENCE_MILLISECONDS = 100;

/** Work that belongs to one subject, such as a position, and ends when the subject changes. */
export class Task {
  /** @type {unknown} */
  #subject = null;
  #controller = new AbortController();

  /**
   * Starts `work`, unless it has been started for this subject already. A null subject only stops the last work.
   * @param {unknown} subject
   * @param {(signal: AbortSignal) => unknown} work
   */
  keepTo(subject, work) {
    if (subject === this.#subject) return;
    this.#controller.abort();
    this.#subject = subject;
    this.#controller = new AbortController();
    if (subject !== null) work(this.#controller.signal);
  }
}

/**
 * Passes on the latest of the values that it is offered: the first at once, and then one in each interval.
 * @template T
 */
export class Throttle {
  /** @type {T[]} */
  #waiting = [];
  #isResting = false;

  /**
   * @param {number} milliseconds
   * @param {(value: T) => unknown} use
   * @param {() => boolean} mustWait Puts a value off for another interval.
   */
  constructor(milliseconds, use, mustWait) {
    this.milliseconds = milliseconds;
    this.use = use;
    this.mustWait = mustWait;
  }

  /** @param {T} value */
  offer(value) {
    this.#waiting = [value];
    if (!this.#isResting) void this.#run();
  }

  flush() {
    for (const value of this.#waiting.splice(0)) this.use(value);
  }

  async #run() {
    this.#isResting = true;
    while (this.#waiting.length > 0) {
      if (!this.mustWait()) this.flush();
      await pause(this.milliseconds);
    }
    this.#isResting = false;
  }
}

/**
 * Once asked, does `work` when the next frame is drawn, or before the page goes if that is sooner.
 * @param {() => void} work
 */
export function afterDrawing(work) {
  let isDue = false;
  const catchUp = () => {
    if (!isDue) return;
    isDue = false;
    work();
  };
  addEventListener("pagehide", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  const ask = () => {
    isDue = true;
    requestAnimationFrame(() => setTimeout(catchUp));
    setTimeout(catchUp, FRAME_PATIENCE_MILLISECONDS);
  };
  return { ask, catchUp };
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
