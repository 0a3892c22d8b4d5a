/** A file's key, and its new bytes or nothing to remove it. @typedef {[string, Uint8Array | undefined]} Change */

const DATABASE = "carom";
const STORE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function connect() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return result(request);
}

/** The arcade's files in IndexedDB, with a copy in memory so that reading need not wait. */
export class Files {
  /** @type {Map<string, Uint8Array>} */
  #copy = new Map();
  /** @type {IDBDatabase | undefined} */
  #database;
  #wasRead = false;
  #otherTabs = new BroadcastChannel(DATABASE);

  /** If storage is refused there are no files, and every change fails. */
  static async open() {
    const files = new Files();
    files.#otherTabs.onmessage = (event) => files.#apply(event.data);
    try {
      const store = (await files.#connection()).transaction(STORE).objectStore(STORE);
      const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      files.#apply(keys.map((key, index) => [String(key), values[index]]));
      files.#wasRead = true;
    } catch (error) {
      console.info("Carom cannot use this browser's storage:", error);
    }
    return files;
  }

  /** @param {string} folder */
  keys(folder) {
    return [...this.#copy.keys()].filter((key) => key.startsWith(`${folder}/`));
  }

  /** @param {string} key */
  read(key) {
    return this.#copy.get(key);
  }

  /** Makes all of the changes or none. @param {Change[]} changes */
  async change(changes) {
    // Writing over files that could not be read would lose them.
    if (!this.#wasRead) throw new Error("this browser refuses storage");
    try {
      const transaction = (await this.#connection()).transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      for (const [key, bytes] of changes) {
        if (bytes) store.put(bytes, key);
        else store.delete(key);
      }
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      // Safari drops the connection of a page that has been in the background.
      this.#database = undefined;
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw new Error(isFull ? "this browser's storage is full" : "this browser's storage failed", { cause: error });
    }
    this.#apply(changes);
    this.#otherTabs.postMessage(changes);
  }

  async #connection() {
    return (this.#database ??= await connect());
  }

  /** @param {Change[]} changes */
  #apply(changes) {
    for (const [key, bytes] of changes) {
      if (bytes) this.#copy.set(key, bytes);
      else this.#copy.delete(key);
    }
  }
}
