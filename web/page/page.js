/** @typedef {{ name: string, bytes: Uint8Array }} PickedFile */

const currentRoute = () => location.hash.replace(/^#\/?/, "");

/**
 * @param {{ multiple?: boolean, webkitdirectory?: boolean }} options
 * @returns {Promise<File[]>}
 */
function pick(options) {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/**
 * The pixels of an image file, shrunk to at most `side` each way.
 * @param {Uint8Array<ArrayBuffer>} file
 * @param {number} side
 */
export async function decodePicture(file, side) {
  const bitmap = await createImageBitmap(new Blob([file]));
  const shrink = Math.max(1, bitmap.width / side, bitmap.height / side);
  const [width, height] = [Math.ceil(bitmap.width / shrink), Math.ceil(bitmap.height / shrink)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** The browser, as the arcade needs it: the address bar, files, notches, the mouse and full screen. */
export class Page {
  /** Where the player has navigated to, until the arcade has been told. @type {string | undefined} */
  #requested = currentRoute();
  /** What the address says, or will once a step back has finished. */
  #shown = currentRoute();
  /** The arcade is answering the address bar, so it corrects the entry and adds none. */
  #isAnswering = false;
  /** Whether `history.back()` is on its way, which it takes a moment to be. */
  #isSteppingBack = false;
  #isPointerAFinger = matchMedia("(pointer: coarse)").matches;
  #insets = getComputedStyle(/** @type {HTMLElement} */ (document.querySelector("#safe-area")));
  #wantsMouse = false;
  /** How far the locked mouse has moved since the arcade last asked. @type {number[]} */
  #mouseMotion = [];

  constructor() {
    addEventListener("pointerdown", (event) => event.pointerType === "mouse" && this.#askForMouse(), { capture: true });
    addEventListener("pointermove", (event) => this.#followMouse(event), { capture: true });
    const notePointer = (/** @type {PointerEvent} */ event) => (this.#isPointerAFinger = event.pointerType === "touch");
    addEventListener("pointerdown", notePointer, { capture: true });
    addEventListener("pointermove", notePointer, { capture: true });
    addEventListener("popstate", () => {
      this.#shown = currentRoute();
      if (!this.#isSteppingBack) this.#requested = this.#shown;
      this.#isSteppingBack = false;
    });
  }

  takeRoute() {
    const route = this.#requested;
    this.#requested = undefined;
    this.#isAnswering ||= route !== undefined;
    return route;
  }

  /** Keeps the history in step with the arcade's own stack of screens. @param {string} route */
  showRoute(route) {
    if (route !== this.#shown && !this.#isSteppingBack && this.#requested === undefined) {
      if (this.#isAnswering) {
        history.replaceState(history.state, "", `#/${route}`);
      } else if (history.state?.previous === route) {
        this.#isSteppingBack = true;
        history.back();
      } else {
        history.pushState({ previous: this.#shown }, "", `#/${route}`);
      }
      this.#shown = route;
    }
    this.#isAnswering = false;
  }

  /**
   * @param {number} maxBytes
   * @returns {Promise<PickedFile[]>}
   */
  async pickFiles(maxBytes) {
    return this.readFiles(await pick({ multiple: true }), maxBytes);
  }

  /**
   * A folder's files but the hidden ones, named by their paths.
   * @param {number} maxFiles
   * @param {number} maxBytes
   * @returns {Promise<PickedFile[]>}
   */
  async pickFolder(maxFiles, maxBytes) {
    const picked = await pick({ webkitdirectory: true });
    const files = picked.filter((file) => !file.webkitRelativePath.includes("/."));
    if (files.length > maxFiles || files.reduce((bytes, file) => bytes + file.size, 0) > maxBytes) {
      throw new Error(`A cart may have ${maxFiles} files, and ${maxBytes >> 20} MiB.`);
    }
    return this.readFiles(files, maxBytes);
  }

  /** Called after each message from a cart while the page is hidden. */
  onUnseenCartReport = () => {};

  /** @param {(report: Uint8Array | string) => void} listener */
  startCart(listener) {
    const worker = new Worker("cart/worker.js");
    worker.onmessage = ({ data }) => {
      listener(data);
      if (document.hidden) this.onUnseenCartReport();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      listener(event.message ?? "its runtime did not load");
    };
    return {
      postMessage: worker.postMessage.bind(worker),
      terminate() {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
      },
    };
  }

  /**
   * @param {File[]} files
   * @param {number} maxBytes
   * @returns {Promise<PickedFile[]>}
   */
  readFiles(files, maxBytes) {
    const read = async (/** @type {File} */ file) => {
      if (file.size > maxBytes) throw new Error(`${file.name}: larger than ${maxBytes >> 20} MiB`);
      return { name: file.webkitRelativePath || file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    };
    return Promise.all(files.map(read));
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Top, right, bottom and left, in CSS pixels. */
  safeArea() {
    const { paddingTop, paddingRight, paddingBottom, paddingLeft } = this.#insets;
    return Float32Array.from([paddingTop, paddingRight, paddingBottom, paddingLeft], parseFloat);
  }

  isPointerAFinger() {
    return this.#isPointerAFinger;
  }

  /** Takes or frees the mouse, and says whether the arcade has it. @param {boolean} wanted */
  lockMouse(wanted) {
    const isNew = wanted && !this.#wantsMouse;
    this.#wantsMouse = wanted;
    if (isNew) this.#askForMouse();
    if (!wanted && document.pointerLockElement) document.exitPointerLock();
    return wanted && Boolean(document.pointerLockElement);
  }

  /** A browser refuses unless there has just been a click or a key, so each click asks again. */
  #askForMouse() {
    if (!this.#wantsMouse || document.pointerLockElement) return;
    document.querySelector("canvas")?.requestPointerLock?.()?.catch(() => {});
  }

  /** @param {PointerEvent} event */
  #followMouse({ movementX, movementY }) {
    const [right = 0, down = 0] = this.#mouseMotion;
    if (document.pointerLockElement) this.#mouseMotion = [right + movementX, down + movementY];
  }

  /** Right and down, or nothing. */
  takeMouseMotion() {
    return Float32Array.from(this.#mouseMotion.splice(0));
  }

  isFullScreen() {
    return Boolean(document.fullscreenElement);
  }

  /** An iPhone has no full screen for pages, and any browser may refuse. @param {boolean} wanted */
  setFullScreen(wanted) {
    (wanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
  }
}
