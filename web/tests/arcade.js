// Drives the arcade in Chromium as a player would. Pages draw slowly there, so wait on state, not on time.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const target = fileURLToPath(new URL("../../target", import.meta.url));
export const BUNDLE = join(target, "web");
export const BINARY = process.env.CAROM_BINARY ?? join(target, "debug", "carom");

export const DESKTOP = { viewport: { width: 1000, height: 640 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** Resolves to this machine, and is not a secure context: what a friend on the same network opens. */
export const PLAIN_HOST = "arcade.test";

const PATIENCE_MS = Number(process.env.CAROM_PATIENCE_MS ?? 120_000);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

export function carom(...args) {
  return execFileSync(BINARY, args, { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** A folder that is removed after the test. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "carom-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs carom until the test ends, and collects the lines that it prints. */
export function start(t, ...args) {
  const child = spawn(BINARY, args, { env: { ...process.env, CAROM_DATA_DIR: scratch(t) }, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill());
  const lines = [];
  createInterface(child.stdout).on("line", (line) => lines.push(line));
  return lines;
}

export async function serve(t, ...args) {
  const lines = start(t, "serve", "--port", "0", "--no-text", "--log", "warn", ...args);
  return (await until("the server's link", () => lines[0])).replace("Carom is at ", "");
}

/** Serves a folder under a sub-path, as the plainest static host would. `edit` may change a file on its way. */
export async function staticHost(t, { folder = BUNDLE, edit = (_name, bytes) => bytes } = {}) {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace(/^\/games\/carom\//, "") || "index.html";
    if (name.startsWith("/") || !existsSync(join(folder, name))) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(edit(name, readFileSync(join(folder, name))));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}/games/carom/`, stop };
}

export async function launch(t, args = []) {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const installed = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? installed.find(existsSync),
    args: ["--disable-quic", `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`, ...args],
  });
  t.after(() => browser.close());
  return browser;
}

/** Polls until `probe` gives something, and returns that. */
export async function until(what, probe) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const found = await probe();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${await (typeof what === "function" ? what() : what)}`);
}

/** One page of the arcade. */
export class Arcade {
  /** Console errors, crashes, and requests that left the page's own origin. */
  problems = [];

  /** Opens `url` with storage of its own. `prepare` is given the page before it loads. */
  static async open(browser, url, device = DESKTOP, prepare = () => {}) {
    const arcade = new Arcade();
    const context = await browser.newContext(device);
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    Object.assign(arcade, { page, device, devtools: await context.newCDPSession(page) });
    page.on("console", (message) => message.type() === "error" && arcade.problems.push(message.text()));
    page.on("pageerror", (error) => arcade.problems.push(String(error)));
    page.on("request", (request) => new URL(request.url()).origin !== new URL(url).origin && arcade.problems.push(request.url()));
    await prepare(page);
    await page.goto(url);
    await arcade.until("the first frame", (state) => state.widgets.length > 0);
    return arcade;
  }

  /** `{ route, status, widgets }`, or nothing while the page loads. */
  async state() {
    const json = await this.page.evaluate(() => window.carom?.inspect()).catch(() => {});
    return json && JSON.parse(json);
  }

  /** Waits for a state that `holds`, and returns it. */
  until(what, holds) {
    const complaint = async () => `${what}; ${this.problems}; ${JSON.stringify(await this.state())?.slice(0, 2000)}`;
    return until(complaint, async () => {
      const state = await this.state();
      return state && holds(state) && state;
    });
  }

  route(route) {
    return this.until(`the route ${route}`, (state) => state.route === route);
  }

  phase(phase) {
    return this.until(`the phase ${phase}`, (state) => state.status?.phase === phase);
  }

  /** Waits for the widget with this label, a string or a pattern, to be there and to stay put. */
  async widget(label) {
    const find = (state) => state.widgets.find((widget) => (label.test ? label.test(widget.label) : widget.label === label));
    return until(`${label} to stay put`, async () => {
      const before = find(await this.until(`the widget ${label}`, find));
      await this.frames(2);
      const after = find(await this.state());
      return after?.x === before.x && after.y === before.y && after;
    });
  }

  /** Taps or clicks a widget. */
  async press(label) {
    const { x, y } = await this.widget(label);
    await (this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.frames(2);
  }

  async key(key) {
    await this.page.keyboard.press(key);
    await this.frames(2);
  }

  /** Puts fingers at these `[x, y]` places. `type` is `touchStart`, `touchMove` or `touchEnd`. */
  async touch(type, ...places) {
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
    await this.frames(2);
  }

  async swipe(from, to) {
    await this.touch("touchStart", from);
    await this.touch("touchMove", to);
    await this.touch("touchEnd");
  }

  /** From a game's menu, past the controls shown on first play. */
  async play() {
    await this.press("Play");
    await this.press("Start");
    return this.phase("playing");
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }
}

export async function type(arcade, field, text) {
  await arcade.press(field);
  await arcade.page.keyboard.insertText(text);
  await arcade.frames(2);
}

export async function accept(browser, link, device, nickname) {
  const guest = await Arcade.open(browser, link, device);
  await type(guest, "Nickname", nickname);
  await guest.press("Join");
  await guest.phase("lobby");
  return guest;
}
