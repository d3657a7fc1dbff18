// The ways to give the page files: its buttons, and a drop anywhere on it.

import { all, one } from "page/dom.js";
import { fromChosen, fromDropped } from "page/files.js";
import { text } from "page/texts.js";

/** @import { Opener } from "page/opening.js" */

/** @param {Opener} opener */
export function listenForFiles(opener) {
  for (const button of all("[data-choose]")) button.onclick = () => one(`#${button.dataset.choose}`).click();
  for (const input of /** @type {HTMLInputElement[]} */ (all("input[type=file]"))) {
    input.onchange = async () => {
      const files = [...(input.files ?? [])];
      // Or choosing the same file again, after an edit, would be no change.
      input.value = "";
      /** @type {HTMLDialogElement} */ (one("#open-dialog")).close();
      if (!files.length) return;
      if (input.id === "run-file") await opener.ride.openRunFile(files[0]);
      else if (input.id.startsWith("assets")) await opener.openAssets(fromChosen(files));
      else await opener.openRoute(fromChosen(files));
    };
  }

  const zones = one("#drop-zones");
  const showZones = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zones.hidden = false;
    one("[data-role=assets]").hidden = !opener.app.route;
    for (const zone of all("[data-role]")) zone.classList.toggle("over", zone === event.target);
  };
  addEventListener("dragenter", showZones);
  addEventListener("dragover", showZones);
  addEventListener("dragleave", (event) => (zones.hidden ||= event.relatedTarget === null));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    zones.hidden = true;
    /** @type {HTMLDialogElement} */ (one("#open-dialog")).close();
    const transfer = event.dataTransfer;
    if (!transfer?.files.length) return;
    const [first] = transfer.files;
    if (opener.app.route && transfer.files.length === 1 && /\.run$/i.test(first.name)) return opener.ride.openRunFile(first);
    const role = /** @type {HTMLElement} */ (event.target).dataset?.role ?? (opener.wantsAssets ? "assets" : "route");
    const source = await fromDropped(transfer).catch(() => null);
    if (!source) return opener.app.setProblem({ message: text("unreadable", { name: first.name }), help: text("choose-instead") });
    await (role === "assets" ? opener.openAssets(source) : opener.openRoute(source));
  });
}
