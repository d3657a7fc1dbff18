// Files that are dropped or chosen, as a tree whose content is not read yet.

/** @typedef {{ top: string, files: Map<string, Blob> }} Source `top` is the path that the core is given. */

/** @typedef {DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle> }} ItemWithHandle */

/** The folder that holds several loose files. */
const LOOSE = "files";

/**
 * @param {[string, Blob][]} files Each with its path.
 * @param {string[]} tops The names of the things that were dropped.
 * @returns {Source}
 */
function sourceOf(files, tops) {
  if (tops.length === 1) return { top: tops[0], files: new Map(files) };
  return { top: LOOSE, files: new Map(files.map(([path, file]) => [`${LOOSE}/${path}`, file])) };
}

/**
 * Loose files, unless they are one folder or one zip.
 * @param {Source} source
 * @returns {Map<string, Blob> | null} By their paths below the source.
 */
export function looseFiles({ top, files }) {
  if (top === LOOSE) return new Map([...files].map(([path, file]) => [path.slice(LOOSE.length + 1), file]));
  return files.has(top) && !/\.(zip|rar|7z|arj)$/i.test(top) ? files : null;
}

/** @param {Source} source */
export function isOnlyMedia({ files }) {
  return [...files.keys()].every((path) => /\.(bmp|wav|png|jpe?g|gif|webp|pcx)$/i.test(path));
}

/** @param {Iterable<File>} chosen */
export function fromChosen(chosen) {
  const files = [...chosen].map((file) => /** @type {[string, Blob]} */ ([file.webkitRelativePath || file.name, file]));
  return sourceOf(files, [...new Set(files.map(([path]) => path.split("/")[0]))]);
}

/**
 * It must be called in the drop event itself, after which the browser empties the transfer.
 * @param {DataTransfer} transfer
 */
export async function fromDropped(transfer) {
  const items = /** @type {ItemWithHandle[]} */ ([...transfer.items].filter((item) => item.kind === "file"));
  const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return fromChosen(transfer.files);
  // Chromium cannot read entries in a page that was opened from disk, and only it has handles.
  const trees = items.map((item) => item.getAsFileSystemHandle?.().then((handle) => filesOfHandle(handle, handle.name)));
  const files = await Promise.all(entries.map((entry, index) => trees[index] ?? filesIn(entry)));
  return sourceOf(files.flat(), entries.map((entry) => entry.name));
}

/**
 * @param {FileSystemHandle} handle
 * @param {string} path
 * @returns {Promise<[string, Blob][]>}
 */
async function filesOfHandle(handle, path) {
  if (handle instanceof FileSystemFileHandle) return [[path, await handle.getFile()]];
  const found = [];
  for await (const [name, inner] of /** @type {FileSystemDirectoryHandle} */ (handle)) found.push(filesOfHandle(inner, `${path}/${name}`));
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, Blob][]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesIn))));
  }
}
