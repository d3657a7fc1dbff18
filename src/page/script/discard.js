// The question that comes before an unsaved drive is given up.

import { one } from "page/dom.js";

/**
 * Calls back unless the user keeps the drive.
 * @param {(wantsSaving: boolean) => void} discard
 */
export function askToDiscard(discard) {
  /** @type {HTMLDialogElement} */
  const dialog = one("#discard-dialog");
  dialog.returnValue = "";
  dialog.onclose = () => {
    one("#view").focus({ preventScroll: true });
    if (dialog.returnValue) discard(dialog.returnValue === "save");
  };
  dialog.showModal();
}
