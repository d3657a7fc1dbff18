// Keeps what the user has opened and edited in the browser's own storage, so that it outlasts a reload.
//
// Each tab has its own record. A new tab takes over the unsaved work of one that was closed.

/** @import { Source } from "page/files.js" */
/** @import { Kept } from "page/work.js" */
/** @typedef {{ own: { source: Source, name?: string } | null, assets: Source[] }} Opened `own` is none for the page's own route. */
/** @typedef {Kept & { tab: string, page: string, atMs: number }} Session */

const TAB_KEY = `mechanik ${location.pathname}`;
/** Of a larger folder, only the files that the route has read are kept. */
const MOST_COPIED_BYTES = 64e6;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
}

export class Store {
  /** @type {IDBDatabase | null} None where the browser keeps nothing, as in some private windows. */
  #database = null;
  #tab = "";
  #writing = Promise.resolve();
  /** Whether the last write reached the storage. */
  isKeeping = false;

  /** @returns {Promise<Partial<Opened & Kept>>} What there is to go on with. */
  async restore() {
    try {
      const opening = indexedDB.open("mechanik", 1);
      opening.onupgradeneeded = () => ["opened", "work"].forEach((name) => opening.result.createObjectStore(name));
      this.#database = await result(opening);
      const live = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
      /** @type {Session[]} */
      const all = await result(this.#table("work").getAll());
      const left = all.filter((it) => it.page === location.pathname && !live.includes(it.tab)).sort((a, b) => b.atMs - a.atMs);
      const session = all.find((it) => it.tab === sessionStorage.getItem(TAB_KEY)) ?? left.find((it) => it.isUnsaved);
      sessionStorage.setItem(TAB_KEY, (this.#tab = session?.tab ?? `mechanik ${Date.now()} ${Math.random()}`));
      void navigator.locks?.request(this.#tab, () => new Promise(() => {}));
      for (const { tab } of left.filter((it) => it !== session && !it.isUnsaved)) ["opened", "work"].forEach((name) => this.#table(name).delete(tab));
      return session ? { ...session, ...(await result(this.#table("opened").get(session.tab))) } : {};
    } catch {
      this.#database = null;
      return {};
    }
  }

  /** @param {string} name */
  #table(name) {
    if (!this.#database) throw new Error("there is no storage");
    return this.#database.transaction(name, "readwrite").objectStore(name);
  }

  /**
   * @param {string} name
   * @param {() => Promise<object> | object} value
   */
  #write(name, value) {
    this.isKeeping = false;
    const put = async () => {
      const made = await value();
      await result(this.#table(name).put(made, this.#tab));
      this.isKeeping = this.#writing === writing;
    };
    const writing = this.#writing.then(put).catch(() => {});
    this.#writing = writing;
  }

  /** @param {Kept} kept */
  keepWork(kept) {
    this.#write("work", () => ({ ...kept, tab: this.#tab, page: location.pathname, atMs: Date.now() }));
  }

  /**
   * A chosen file is only a handle, which fails once the file changes, so its bytes are copied.
   * @param {Opened} opened
   * @param {Set<string>} read The paths that the route has asked for.
   */
  keepOpened({ own, assets }, read) {
    const copied = async (/** @type {Source} */ { top, files }) => {
      const isSmall = [...files.values()].reduce((sum, file) => sum + file.size, 0) < MOST_COPIED_BYTES;
      const copy = async (/** @type {[string, Blob]} */ [path, file]) => /** @type {[string, Blob]} */ ([path, new Blob([await file.arrayBuffer()])]);
      return { top, files: new Map(await Promise.all([...files].filter(([path]) => isSmall || read.has(path)).map(copy))) };
    };
    this.#write("opened", async () => ({ own: own && { ...own, source: await copied(own.source) }, assets: await Promise.all(assets.map(copied)) }));
  }
}
