// Under `mechanik view`: fetching the route, and again after each save.

import { one } from "page/dom.js";
import { text } from "page/texts.js";

/** @import { Opener } from "page/opening.js" */

/** Only an answer with news is followed by another request sooner than this. */
const RETRY_MS = 1000;
/** The server has stopped once it has missed this many calls in a row. */
const MISSED_CALLS = 2;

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
    if (version) await untilVisible();
    request = new AbortController();
    const paced = pause();
    try {
      const response = await fetch(`/route?after=${version}`, { signal: request.signal });
      const served = response.headers.get("Route-Version");
      if (response.status !== 204 && !served) throw new Error(response.statusText);
      if (served && served !== version) {
        void opener.openBundle(await response.blob());
        version = served;
        continue;
      }
    } catch {
      // The message took the place of any about the route, which opening it again brings back.
      if (!request.signal.aborted && (await awaitServer(opener))) version = "";
    }
    await paced;
  }
}

/**
 * Returns once the server answers, and says whether the user was told that it had stopped.
 * @param {Opener} opener
 */
async function awaitServer({ app }) {
  const isUp = () => fetch("/route", { method: "HEAD" }).then((it) => it.headers.has("Route-Version"), () => false);
  let missed = 0;
  while (!(await isUp())) {
    if (++missed === MISSED_CALLS) app.setProblem({ message: text("no-server"), help: null });
    await pause();
    await untilVisible();
  }
  if (one("#problem-message").textContent === text("no-server")) app.setProblem(null);
  return missed >= MISSED_CALLS;
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
}

async function untilVisible() {
  if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}
