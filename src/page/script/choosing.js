// The ways to give the page files: its buttons, and a drop anywhere on it.

import { all, one } from "page/dom.js";
import { fromChosen, fromDropped, isOnlyMedia } from "page/files.js";
import { importLine, isMap } from "page/importing.js";
import { text } from "page/texts.js";

/** @import { Source } from "page/files.js" */
/** @import { Opener } from "page/opening.js" */

/** @param {Opener} opener */
export function listenForFiles(opener) {
  /**
   * @param {Source} source
   * @param {string} [role] Where the user has said what it is for.
   */
  async function take(source, role) {
    const isRoute = source.files.has(source.top) && /\.(dat|toml|json)$/i.test(source.top);
    const lends = role === "assets" || (opener.isOpen && isOnlyMedia(source)) || (!role && opener.wantsAssets && !isRoute);
    if (lends && !isMap(source)) return opener.addFiles(source);
    if (opener.mayLeave()) await (isMap(source) ? importLine(opener, source) : opener.openRoute(source));
  }

  for (const button of all("[data-choose]")) button.onclick = () => one(`#${button.dataset.choose}`).click();
  for (const input of /** @type {HTMLInputElement[]} */ (all("input[type=file]"))) {
    input.onchange = async () => {
      const files = [...(input.files ?? [])];
      // Or choosing the same file again, after an edit, would be no change.
      input.value = "";
      /** @type {HTMLDialogElement} */ (one("#open-dialog")).close();
      if (!files.length) return;
      if (input.id === "run-file") await opener.ride.openRunFile(files[0]);
      else await take(fromChosen(files), input.id.split("-")[0]);
    };
  }

  const zones = one("#drop-zones");
  const showZones = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zones.hidden = false;
    one("[data-role=assets]").hidden = !opener.isOpen;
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
    const role = /** @type {HTMLElement} */ (event.target).dataset?.role;
    const source = await fromDropped(transfer).catch(() => null);
    if (!source) return opener.app.setProblem({ message: text("unreadable", { name: first.name }), help: text("choose-instead") });
    await take(source, role);
  });
}
