// Small turns of phrase.

/** @import { Side } from "./types.js" */

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${count === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "white" ? "black" : "white");
