// The open route as files to download, with the bytes that the commands would write.

import { all, embedded, one } from "page/dom.js";

/** @import { Workshop } from "page/workshop.js" */

/** @type {Record<string, string>} */
const ENDINGS = { zip: ".zip", html: ".html", glb: ".glb", openbve: "-openbve.zip" };
/** @type {Record<string, string>} */
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** @param {Blob} blob */
function base64(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => (reader.onload = () => resolve(String(reader.result).split(",").at(-1))));
}

/**
 * This page with another route. Its skeleton marks where the content of each large element goes.
 * @param {string} title
 * @param {Blob} bundle
 */
async function pageWith(title, bundle) {
  /** @type {Record<string, string>} */
  const own = { title: title.replace(/[&<>"]/g, (letter) => ESCAPES[letter]), "route-data": await base64(bundle) };
  const skeleton = await embedded("skeleton-data").text();
  return new Blob([skeleton.replace(/@@([\w-]+)@@/g, (_, id) => own[id] ?? one(`#${id}`).textContent)]);
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Workshop} workshop */
export function listenForDownloads(workshop) {
  const { app, opener } = workshop;
  /** @param {string} format */
  async function download(format) {
    const title = app.route?.title ?? "";
    const document = /** @type {import("page/replies.js").Document} */ (format);
    const { bytes } = await (format in ENDINGS ? app.core.workshop("download", { format, title }) : app.core.workshop("original", { document }));
    const blob = new Blob([/** @type {BlobPart} */ (opener.work.edits.get(document) ?? bytes)]);
    const stem = title.replace(/(\.zip)?\/trasa\.dat$|\.(dat|toml)$/i, "").replace(/[\\/:*?"<>|]+/g, "-");
    const names = { plan: workshop.plan.name, route: "trasa.dat", textures: "tekstury.dat", sounds: "dzwieki.dat" };
    save(format === "html" ? await pageWith(title, blob) : blob, names[document] ?? stem + ENDINGS[format]);
    // A plan cannot be had back from what was built of it.
    const keepsAll = workshop.documents.includes("plan") ? format === "plan" : ["zip", "html"].includes(format);
    if (keepsAll || [...opener.work.edits.keys()].join() === format) opener.markSaved();
  }
  for (const button of all("[data-download]")) {
    button.onclick = () => {
      /** @type {HTMLDialogElement} */ (one("#download-dialog")).close();
      void opener.whenIdle(() => download(button.dataset.download ?? ""));
    };
  }
}
