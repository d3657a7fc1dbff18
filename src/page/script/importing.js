// A dropped map or ride, and the question which two stations are meant.

import { all, make, one, setText } from "page/dom.js";

/** @import { Source } from "page/files.js" */
/** @import { Opener } from "page/opening.js" */

/** @param {Source} source */
export function isMap({ top, files }) {
  return files.has(top) && /\.(osm|pbf|geojson|gpx|kml|kmz)(\.gz|\.bz2)?$/i.test(top);
}

/**
 * @param {Opener} opener
 * @param {Source} source
 * @param {{ from?: string, to?: string, via?: string[] }} request
 */
export async function importLine(opener, source, request = {}) {
  const { problem, stations, plan } = await opener.import(source, request);
  if (!problem) return opener.openNewPlan(plan);
  if (stations.length < 2) return opener.app.setProblem(problem);
  /** @type {HTMLDialogElement} */
  const dialog = one("#import-dialog");
  const [from, to, via] = /** @type {HTMLInputElement[]} */ (all("#import-dialog input"));
  if (!request.from) from.value = to.value = via.value = "";
  // The advice may be the list of stations, which the fields offer anyway.
  const isListed = stations.every((name) => problem.help?.includes(name));
  setText("#import-problem", request.from ? [problem.message, ...(isListed ? [] : [problem.help ?? ""])].join(" · ") : "");
  one("#import-stations").replaceChildren(...stations.map((name) => make("option", "", name)));
  /** @type {HTMLFormElement} */ (one("#import-form")).onsubmit = (event) => {
    // The answer may open it again at once.
    event.preventDefault();
    dialog.close();
    void importLine(opener, source, { from: from.value, to: to.value, via: via.value ? [via.value] : [] });
  };
  dialog.showModal();
}
