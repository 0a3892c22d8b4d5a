// Runs one cart, apart from the page so that the page can end it at any time.

/** @typedef {{ memory: WebAssembly.Memory, _initialize(): void, receive(length: number): void, advance(now: number): number }} Runtime */

const NOT_SUPPORTED = 58;
const NO_SUCH_FILE = 8;

/** @type {Runtime} */
let runtime;
/** @type {Uint8Array} */
let request;
let timer = 0;

const bytesAt = (/** @type {number} */ address, /** @type {number} */ length) =>
  new Uint8Array(runtime.memory.buffer, address, length);

const page = {
  seconds: () => performance.now() / 1000,
  copy_request: (/** @type {number} */ to, /** @type {number} */ length) => bytesAt(to, length).set(request),
  post_report: (/** @type {number} */ from, /** @type {number} */ length) => postMessage(bytesAt(from, length).slice()),
};

/** All that the C library gets of the world is the time, and that there are no variables or files. */
const system = {
  /** @type {(clock: number, precision: bigint, to: number) => number} */
  clock_time_get(_clock, _precision, to) {
    new DataView(runtime.memory.buffer).setBigUint64(to, BigInt(Date.now()) * 1_000_000n, true);
    return 0;
  },
  /** @type {(count: number, size: number) => number} */
  environ_sizes_get(count, size) {
    for (const address of [count, size]) bytesAt(address, 4).fill(0);
    return 0;
  },
  fd_prestat_get: () => NO_SUCH_FILE,
};

async function load() {
  const response = await fetch("runtime.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const wasi_snapshot_preview1 = new Proxy(system, { get: (known, name) => Reflect.get(known, name) ?? (() => NOT_SUPPORTED) });
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { page, wasi_snapshot_preview1 });
  runtime = /** @type {Runtime} */ (/** @type {unknown} */ (instance.exports));
  runtime._initialize();
}

function advance() {
  clearTimeout(timer);
  const wait = runtime.advance(page.seconds());
  if (wait >= 0) timer = setTimeout(advance, Math.ceil(wait * 1000));
}

/** @param {Uint8Array} message */
function deliver(message) {
  request = message;
  runtime.receive(message.length);
  advance();
}

const loaded = load();
onmessage = ({ data }) => loaded.then(() => deliver(data)).catch(reportError);
