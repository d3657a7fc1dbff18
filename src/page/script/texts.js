// The page's words, from the catalogue, and its numbers.

import { all, one } from "page/dom.js";

/** @type {Record<string, Record<string, string>>} By language, and then by id. */
const TEXTS = JSON.parse(one("#texts").textContent ?? "");

/** The address's choice, or else the reader's own language. */
export function wantedLanguage() {
  const wanted = [new URLSearchParams(location.hash.slice(1)).get("lang") ?? "", ...navigator.languages];
  return wanted.map((name) => name.split("-")[0].toLowerCase()).find((tag) => Object.hasOwn(TEXTS, tag)) ?? "en";
}

export const language = wantedLanguage();
export const isTouch = matchMedia("(pointer: coarse)").matches;

/**
 * @param {string} id
 * @param {Record<string, string | number>} values
 */
export function text(id, values = {}) {
  const words = (isTouch && TEXTS[language][`${id}-touch`]) || TEXTS[language][id];
  return words.replace(/\{\$(\w+)\}/g, (_, name) => String(values[name]));
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of all("[data-text]")) element.textContent = text(element.dataset.text ?? "");
  for (const element of all("[data-label]")) {
    element.setAttribute("aria-label", text(element.dataset.label ?? ""));
    if (element.matches("button, select, b")) element.title = text(element.dataset.label ?? "");
  }
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function decimal(value, decimals) {
  return value.toFixed(decimals).replace(".", language === "pl" ? "," : ".");
}

/** @param {number} metres */
export function km(metres) {
  return `${decimal(metres / 1000, 3)} km`;
}

/** @param {number} metres */
export function distance(metres) {
  return metres < 999.5 ? `${metres.toFixed(0)} m` : `${decimal(metres / 1000, 1)} km`;
}

/** @param {number} seconds */
export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** @param {number} value Penalty points, with a decimal only if they have one. */
export function points(value) {
  return decimal(value, value % 1 ? 1 : 0);
}
