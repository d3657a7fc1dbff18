// The address's fragment, which holds the place and the mode: #at=2380&mode=look&size=1280x720

/** @import { Head, Size } from "page/core.js" */

/** @type {Record<string, number>} */
const METRES_IN = { "": 1, m: 1, km: 1000, u: 1 / 200 };
/** Those in the panel's list. */
const CODE_PAGE = /^(cp(437|850|852)|windows-125[012]|iso-8859-2)$/;

/** What the address asks for. A value that makes no sense is left out. */
export function readLink() {
  const values = new URLSearchParams(location.hash.slice(1));
  const at = /^(\d+(?:\.\d+)?)\s*(km|m|u|)$/.exec(values.get("at") ?? "");
  const size = /^(\d{1,5})x(\d{1,5})$/.exec(values.get("size") ?? "");
  const number = (/** @type {string} */ name) => {
    const value = Number(values.get(name));
    return Number.isFinite(value) ? value : 0;
  };
  return {
    atM: at ? Number(at[1]) * METRES_IN[at[2]] : null,
    mode: values.get("mode"),
    hasStandIns: values.get("stand-ins") !== "off",
    encoding: CODE_PAGE.exec(values.get("encoding") ?? "")?.[0] ?? null,
    isNearest: values.get("filter") === "nearest",
    /** @type {Size | null} */
    size: size ? { width: Number(size[1]), height: Number(size[2]) } : null,
    /** @type {Head} */
    head: { turn_deg: number("turn"), rise_m: number("rise") },
  };
}

/**
 * @param {string} key
 * @param {string | null} value None for the default.
 */
export function writeSetting(key, value) {
  const values = new URLSearchParams(location.hash.slice(1));
  if (value) values.set(key, value);
  else values.delete(key);
  history.replaceState(null, "", `#${values}`);
}

/**
 * Keeps the fragment's other keys, and adds no step to the history.
 * @param {number} atM
 * @param {string} mode
 * @param {Head} head
 */
export function writeLink(atM, mode, head) {
  const values = new URLSearchParams(location.hash.slice(1));
  const rounded = (/** @type {number} */ value) => String(Math.round(value * 100) / 100);
  values.set("at", rounded(atM));
  values.set("mode", mode);
  for (const [name, value] of Object.entries({ turn: head.turn_deg, rise: head.rise_m })) {
    if (value) values.set(name, rounded(value));
    else values.delete(name);
  }
  if (location.hash !== `#${values}`) history.replaceState(null, "", `#${values}`);
}
