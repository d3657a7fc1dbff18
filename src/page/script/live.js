// Under `mechanik view`: fetching the route, and again after each save.

import { one } from "page/dom.js";
import { text } from "page/texts.js";

/** @import { Opener } from "page/opening.js" */

const RETRY_MS = 1500;

/**
 * The server holds each request until it has something newer than `after`.
 * @param {Opener} opener
 */
export async function followServer(opener) {
  let version = "";
  let request = new AbortController();
  // A browser has only six connections to a server, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", () => document.hidden && version && request.abort());
  for (;;) {
    if (document.hidden && version) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    request = new AbortController();
    try {
      const response = await fetch(`/route?after=${version}`, { signal: request.signal });
      if (!response.ok) throw new Error(response.statusText);
      if (response.status === 204) continue;
      const zip = await response.blob();
      version = response.headers.get("Route-Version") ?? "";
      void opener.openBundle(zip);
    } catch {
      if (request.signal.aborted) continue;
      const isNews = !one("body").hasAttribute("data-offline");
      if (isNews) opener.app.setProblem({ message: text("no-server"), help: null });
      one("body").toggleAttribute("data-offline", true);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    one("body").removeAttribute("data-offline");
  }
}
