// Small helpers for the document. Text only ever goes in as text.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @returns {T}
 */
export function one(selector) {
  const element = document.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {T} */ (element);
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Leaves the element alone if it has that text, which saves a layout in most frames.
 * @param {string} selector
 * @param {string} text
 */
export function setText(selector, text) {
  const element = one(selector);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} selector
 * @param {boolean} isPressed
 */
export function setPressed(selector, isPressed) {
  one(selector).setAttribute("aria-pressed", String(isPressed));
}

/**
 * The bytes that the page holds in a script element.
 * @param {string} id
 */
export function embeddedBytes(id) {
  const text = atob(one(`#${id}`).textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {string} id */
export function embedded(id) {
  return new Response(embeddedBytes(id));
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * Scrolls only the item's own list. `scrollIntoView` would move the whole page on a phone.
 * @param {HTMLElement} item
 */
export function centre(item) {
  item.parentElement?.scrollTo({ top: item.offsetTop - (item.parentElement.clientHeight - item.offsetHeight) / 2 });
}
