// Which key was meant, on any keyboard.

/** With Num Lock on, these are digits. */
const NUMPAD_ARROWS = new Map([["Numpad8", "ArrowUp"], ["Numpad2", "ArrowDown"], ["Numpad4", "ArrowLeft"], ["Numpad6", "ArrowRight"]]);

/**
 * The code that the key would have on a US keyboard, going by what is printed on it. Its place counts
 * only where that does not help: for AZERTY's digits, which need Shift, and for other alphabets.
 * @param {KeyboardEvent} event
 */
export function keyName({ key = "", code = "" }) {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  if (/^(Arrow|Home$|End$|Page|Enter$|Escape$|Backspace$)/.test(key)) return key;
  if (code.startsWith("Key") && /^[ -~]$/.test(key)) return key;
  return NUMPAD_ARROWS.get(code) ?? code;
}
