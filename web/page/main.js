// Loads the arcade and puts it on a canvas. Everything after that is Rust.

import init, { Carom } from "./carom.js";
import { Files } from "./files.js";
import { Page } from "./page.js";

const splash = /** @type {HTMLElement} */ (document.querySelector("#splash"));
const progress = /** @type {HTMLProgressElement} */ (splash.querySelector("progress"));
const notice = /** @type {HTMLElement} */ (splash.querySelector("p"));

/** @param {string} message */
function explain(message) {
  notice.textContent = message;
  progress.hidden = true;
  splash.hidden = false;
}

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/**
 * When Chromium emulates a phone, it scales `devicePixelRatio` but not the pixel sizes that it reports,
 * and everything would be drawn three times too large. Without them, eframe goes by the ratio.
 */
async function hideWrongPixelSizes() {
  /** @type {ResizeObserverEntry} */
  const page = await new Promise((resolve) => {
    new ResizeObserver(([entry], observer) => (observer.disconnect(), resolve(entry))).observe(document.body);
  });
  if (Math.abs(page.devicePixelContentBoxSize?.[0].inlineSize - page.contentRect.width * devicePixelRatio) > 2) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }
}

/** The wasm module, which moves the bar as it arrives. */
async function download() {
  const response = await fetch(new URL("./carom.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  // Not every static host knows this type, and streaming compilation insists on it.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** @param {Carom} carom */
async function attachCanvas(carom) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", async () => {
    // A phone takes the GPU from a page in the background, and gives it none until it is back.
    while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    await attachCanvas(carom).catch(() => explain("The graphics stopped working. Reload the page to carry on."));
    canvas.remove();
  });
  await carom.attach(canvas);
  canvas.focus();
}

/** A new release may take over at any time, even while this one loads. It is taken up on the title screen. */
function watchForNewRelease() {
  const reloadIfIdle = () => ["", "#/"].includes(location.hash) && location.reload();
  if (navigator.serviceWorker?.controller) {
    navigator.serviceWorker.addEventListener("controllerchange", () => setInterval(reloadIfIdle, 2000), { once: true });
  }
}

/** Where the origin allows it, keeps a copy for playing offline. */
function keepOffline() {
  navigator.serviceWorker?.register("./service-worker.js").then(
    (registration) => {
      const lookForUpdate = () => registration.update().catch(() => {});
      document.addEventListener("visibilitychange", lookForUpdate);
      lookForUpdate();
    },
    (error) => console.info("Carom will not work offline:", error),
  );
}

/** The zip of the one cart that this page is for, if `carom export` made it. */
async function exportedCart() {
  const link = document.querySelector("link[rel=cart]");
  if (!(link instanceof HTMLLinkElement)) return;
  const response = await fetch(link.href, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start() {
  watchForNewRelease();
  if (!hasWebGl2()) {
    return explain("Carom needs WebGL 2, which this browser lacks or has switched off. Try another browser, or turn on hardware acceleration.");
  }
  const [files, cart] = await Promise.all([Files.open(), exportedCart(), init({ module_or_path: download() }), hideWrongPixelSizes()]);
  const page = new Page();
  const carom = new Carom(page, files);
  page.onUnseenCartReport = () => carom.think();
  if (cart) carom.playCart(cart, new URL(".", location.href).pathname);
  for (const gesture of ["keydown", "mousedown", "touchend"]) {
    addEventListener(gesture, () => navigator.userActivation?.hasBeenActive !== false && carom.wakeSound(), { capture: true });
  }
  // Safari zooms on a pinch whatever the viewport says.
  addEventListener("gesturestart", (event) => event.preventDefault());
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) explain("Carom has crashed. Reload the page to carry on from the last save.");
  });
  await attachCanvas(carom);
  splash.hidden = true;
  Object.assign(window, { carom });
  if (!cart) keepOffline();
}

start().catch((error) => explain(`Carom could not start: ${error?.message ?? error}`));
