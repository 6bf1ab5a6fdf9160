// Gives Go's package syscall a file system in memory, in the form of Node's. It comes before Go's own
// script, which would otherwise make one that refuses all.

/**
 * The running cell's standard streams, for native code. The kernel sets them as sharkbookStreams.
 * @typedef {object} Streams
 * @property {(buffer: Uint8Array, done: (count: number) => void) => void} read
 * @property {(descriptor: number, data: Uint8Array, done: (count: number) => void) => void} write
 */
/** @typedef {{id: number, mode: number, changed: number, size: number, data: Uint8Array, entries?: Map<string, Entry>}} Entry A file, or with entries a folder. */

/** The start of what the kernel has written to standard error since it last replied. If it dies, that says why. */
let lastWords = "";

(() => {
  const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };
  const [folderMode, fileMode] = [0o40000, 0o100000];
  let count = 0;
  /** @type {(mode: number) => Entry} */
  const create = (mode) => ({ id: ++count, mode, changed: Date.now(), size: 0, data: new Uint8Array(), entries: mode & folderMode ? new Map() : undefined });
  const root = create(folderMode | 0o755);
  /** @type {Map<number, {entry: Entry, flags: number, at: number}>} */
  const opened = new Map();
  let here = "/";

  /** @type {(code: string) => never} */
  const fail = (code) => {
    throw Object.assign(new Error(code), { code });
  };
  /** @type {(path: string) => string[]} */
  const partsOf = (path) => {
    /** @type {string[]} */
    const parts = [];
    for (const part of (path.startsWith("/") ? path : `${here}/${path}`).split("/")) {
      if (part === "..") parts.pop();
      else if (part !== "" && part !== ".") parts.push(part);
    }
    return parts;
  };
  /** @type {(entry: Entry) => Map<string, Entry>} */
  const entriesOf = (entry) => entry.entries ?? fail("ENOTDIR");
  /** @type {(parts: string[]) => Entry} */
  const follow = (parts) => parts.reduce((folder, name) => entriesOf(folder).get(name) ?? fail("ENOENT"), root);
  const find = (/** @type {string} */ path) => follow(partsOf(path));
  /** @type {(path: string) => {siblings: Map<string, Entry>, name: string, entry?: Entry}} */
  const locate = (path) => {
    const parts = partsOf(path);
    const [siblings, name] = [entriesOf(follow(parts.slice(0, -1))), parts.at(-1) ?? ""];
    return { siblings, name, entry: name ? siblings.get(name) : root };
  };
  const fileOf = (/** @type {number} */ descriptor) => opened.get(descriptor) ?? fail("EBADF");
  /** @type {(entry: Entry, size: number) => void} */
  const resize = (entry, size) => {
    if (size > entry.data.length) {
      const data = new Uint8Array(Math.max(size, 2 * entry.data.length));
      data.set(entry.data);
      entry.data = data;
    }
    entry.data.fill(0, size, entry.size);
    // Each write has a time of its own, by which a change is told.
    [entry.size, entry.changed] = [size, Math.max(Date.now(), entry.changed + 1)];
  };
  const describe = (/** @type {Entry} */ { id, mode, size, changed, entries }) => ({
    dev: 1, ino: id, mode, nlink: 1, uid: 0, gid: 0, rdev: 0, size, blksize: 4096, blocks: Math.ceil(size / 512),
    atimeMs: changed, mtimeMs: changed, ctimeMs: changed, isDirectory: () => Boolean(entries),
  });
  /** @type {(entry: Entry, mode: number) => void} */
  const setMode = (entry, mode) => void (entry.mode = (entry.mode & ~0o7777) | mode);

  const calls = {
    open: (/** @type {string} */ path, /** @type {number} */ flags, /** @type {number} */ mode) => {
      const { siblings, name, entry: old } = locate(path);
      if (old && flags & constants.O_CREAT && flags & constants.O_EXCL) fail("EEXIST");
      const entry = old ?? (flags & constants.O_CREAT ? create(fileMode | (mode & 0o755)) : fail("ENOENT"));
      if (entry.entries && flags & (constants.O_WRONLY | constants.O_RDWR)) fail("EISDIR");
      if (flags & constants.O_DIRECTORY) entriesOf(entry);
      if (!old) siblings.set(name, entry);
      if (flags & constants.O_TRUNC) resize(entry, 0);
      opened.set(++count + 2, { entry, flags, at: 0 });
      return count + 2;
    },
    close: (/** @type {number} */ descriptor) => opened.delete(descriptor),
    /** @type {(descriptor: number, buffer: Uint8Array, offset: number, length: number, position: number | null) => number} */
    read: (descriptor, buffer, offset, length, position) => {
      const file = fileOf(descriptor);
      if (file.entry.entries) fail("EISDIR");
      if (file.flags & constants.O_WRONLY) fail("EBADF");
      const at = position ?? file.at;
      const data = file.entry.data.subarray(at, Math.min(at + length, file.entry.size));
      buffer.set(data, offset);
      if (position === null) file.at += data.length;
      return data.length;
    },
    /** @type {(descriptor: number, buffer: Uint8Array, offset: number, length: number, position: number | null) => number} */
    write: (descriptor, buffer, offset, length, position) => {
      const file = fileOf(descriptor);
      if (!(file.flags & (constants.O_WRONLY | constants.O_RDWR))) fail("EBADF");
      const at = file.flags & constants.O_APPEND ? file.entry.size : position ?? file.at;
      resize(file.entry, Math.max(file.entry.size, at + length));
      file.entry.data.set(buffer.subarray(offset, offset + length), at);
      if (position === null) file.at = at + length;
      return length;
    },
    stat: (/** @type {string} */ path) => describe(find(path)),
    lstat: (/** @type {string} */ path) => describe(find(path)),
    fstat: (/** @type {number} */ descriptor) => describe(descriptor < 3 ? create(0o10600) : fileOf(descriptor).entry),
    readdir: (/** @type {string} */ path) => [...entriesOf(find(path)).keys()],
    mkdir: (/** @type {string} */ path, /** @type {number} */ mode) => {
      const { siblings, name, entry } = locate(path);
      return entry ? fail("EEXIST") : void siblings.set(name, create(folderMode | (mode & 0o755)));
    },
    rmdir: (/** @type {string} */ path) => (entriesOf(find(path)).size > 0 ? fail("ENOTEMPTY") : locate(path).siblings.delete(locate(path).name)),
    unlink: (/** @type {string} */ path) => (find(path).entries ? fail("EISDIR") : locate(path).siblings.delete(locate(path).name)),
    rename: (/** @type {string} */ from, /** @type {string} */ to) => {
      const [entry, old, next] = [find(from), locate(from), locate(to)];
      if (next.entry?.entries?.size) fail("ENOTEMPTY");
      old.siblings.delete(old.name);
      next.siblings.set(next.name, entry);
    },
    link: (/** @type {string} */ from, /** @type {string} */ to) => (locate(to).entry ? fail("EEXIST") : void locate(to).siblings.set(locate(to).name, find(from))),
    truncate: (/** @type {string} */ path, /** @type {number} */ size) => resize(find(path), size),
    ftruncate: (/** @type {number} */ descriptor, /** @type {number} */ size) => resize(fileOf(descriptor).entry, size),
    chmod: (/** @type {string} */ path, /** @type {number} */ mode) => setMode(find(path), mode),
    fchmod: (/** @type {number} */ descriptor, /** @type {number} */ mode) => setMode(fileOf(descriptor).entry, mode),
    utimes: (/** @type {string} */ path, /** @type {number} */ _read, /** @type {number} */ changed) => void (find(path).changed = 1000 * changed),
    fsync: () => {},
    readlink: () => fail("EINVAL"),
    ...Object.fromEntries(["symlink", "chown", "fchown", "lchown"].map((name) => [name, () => fail("ENOSYS")])),
  };

  /** @typedef {(error: unknown, value?: unknown) => void} Callback */
  /** @type {(call: Function) => (...args: unknown[]) => void} Has a call pass its result to its last argument. */
  const withCallback = (call) => (...args) => {
    const callback = /** @type {Callback} */ (args.pop());
    let result;
    try {
      result = call(...args);
    } catch (error) {
      return callback(error instanceof RangeError ? { code: "ENOSPC" } : error);
    }
    callback(null, result);
  };
  const inMemory = Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, withCallback(call)]));
  const streams = () => /** @type {{sharkbookStreams?: Streams}} */ (globalThis).sharkbookStreams;
  /** @type {(descriptor: number, data: Uint8Array) => number} */
  const writeSync = (descriptor, data) => {
    if (descriptor === 2 && lastWords.length < 4096) lastWords += new TextDecoder().decode(data.slice());
    return data.length;
  };
  /** @typedef {(descriptor: number, buffer: Uint8Array, offset: number, length: number, position: number | null, callback: Callback) => void} Transfer */
  /** @type {Transfer} */
  const read = (descriptor, buffer, offset, length, position, callback) => {
    if (descriptor !== 0) inMemory.read(descriptor, buffer, offset, length, position, callback);
    else if (streams()) streams()?.read(buffer, (done) => callback(null, done));
    else callback(null, 0);
  };
  /** @type {Transfer} */
  const write = (descriptor, buffer, offset, length, position, callback) => {
    if (descriptor > 2) return inMemory.write(descriptor, buffer, offset, length, position, callback);
    writeSync(descriptor, buffer);
    if (descriptor > 0 && streams()) streams()?.write(descriptor, buffer, (done) => callback(null, done));
    else callback(null, length);
  };
  const resolve = (/** @type {string} */ path) => "/" + partsOf(path).join("/");
  const nobody = () => -1;
  Object.assign(globalThis, {
    fs: { ...inMemory, constants, writeSync, read, write },
    path: { resolve },
    process: {
      pid: 1, ppid: 0, getuid: nobody, getgid: nobody, geteuid: nobody, getegid: nobody, getgroups: () => [], umask: () => 0o22, cwd: () => here,
      chdir: (/** @type {string} */ path) => entriesOf(find(path)) && (here = resolve(path)),
    },
  });
})();
