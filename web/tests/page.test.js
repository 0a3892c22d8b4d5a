import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Arcade, BUNDLE, DESKTOP, PHONE, launch, staticHost, until } from "./arcade.js";

const storedKeys = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    return result((await result(indexedDB.open("carom"))).transaction("files").objectStore("files").getAllKeys());
  });

test("all that loads before play is under 2.5 MB, with either compression", { skip: process.env.CAROM_QUICK_WEB }, () => {
  const names = readdirSync(BUNDLE).filter((name) => statSync(join(BUNDLE, name)).isFile());
  for (const ending of [".br", ".gz"]) {
    const sent = names.filter((name) => !/\.(br|gz)$/.test(name)).map((name) => (names.includes(name + ending) ? name + ending : name));
    const bytes = sent.reduce((sum, name) => sum + statSync(join(BUNDLE, name)).size, 0);
    assert.ok(bytes < 2_500_000, `${bytes} bytes as ${ending}`);
  }
});

test("each screen has an address, and Back and Forward follow them", async (t) => {
  const arcade = await Arcade.open(await launch(t), (await staticHost(t)).url, PHONE);
  await arcade.press("Watermelon");
  await arcade.press("Controls");
  await arcade.route("watermelon/controls");
  await arcade.press("Back");
  await until("the address to follow", () => arcade.page.url().endsWith("#/watermelon"));
  await arcade.page.goBack();
  await arcade.route("");
  await arcade.page.goForward();
  await arcade.route("watermelon");
  await arcade.page.evaluate(() => (location.hash = "#/nowhere"));
  await arcade.route("");
  assert.deepEqual(arcade.problems, []);
});

test("a phone at 3x gets every pixel, and nothing under its notch", async (t) => {
  const arcade = await Arcade.open(await launch(t), `${(await staticHost(t)).url}#/settings`, { ...PHONE, deviceScaleFactor: 3 });
  assert.equal(await arcade.page.evaluate(() => document.querySelector("canvas").width), 3 * 390);
  const { y } = await arcade.widget("Back");
  await arcade.devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top: 47, bottom: 34 } });
  await arcade.until("the header to move down", ({ widgets }) => widgets.some((widget) => widget.label === "Back" && widget.y === y + 47));
});

test("a dropped level opens in its game, and a broken one is refused by line", async (t) => {
  const arcade = await Arcade.open(await launch(t), `${(await staticHost(t)).url}#/settings`, PHONE);
  const drop = (name, text) =>
    arcade.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [name, text]);
  const grid = (row) => `${row}\n${"..............\n".repeat(17)}`;
  const set = `Level:\nCarom\nThree\nBricks:\n${grid("def...........")}Bonus:\n${grid("..............")}`;
  await drop("Mine", set);
  await arcade.route("breakout");
  await drop("Broken", set.replace("Bonus:", "Extras:"));
  await arcade.widget(/^Broken:23: /);
  assert.equal((await arcade.play()).status.view.bricks_left, 3);
});

test("a nickname is typed in Korean, and survives a reload", async (t) => {
  const arcade = await Arcade.open(await launch(t), `${(await staticHost(t)).url}#/settings`);
  await arcade.press("Nickname");
  for (const strokes of [["ㅅ", "수"], ["ㅂ", "바", "박"]]) {
    for (const text of strokes) {
      await arcade.devtools.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
      await arcade.frames(2);
    }
    await arcade.devtools.send("Input.insertText", { text: strokes.at(-1) });
    await arcade.frames(2);
  }
  await arcade.widget("수박");
  await until("the nickname to be stored", async () => (await storedKeys(arcade.page)).includes("settings/nickname.json"));
  await arcade.frames(30);
  await arcade.page.reload();
  await arcade.widget("수박");
  assert.deepEqual(arcade.problems, []);
});

test("sound starts at the first gesture, and not before", async (t) => {
  const countContexts = (page) =>
    page.addInitScript(() => {
      window.contexts = [];
      window.AudioContext = new Proxy(AudioContext, { construct: (type, args) => window.contexts[window.contexts.push(new type(...args)) - 1] });
    });
  const browser = await launch(t, ["--autoplay-policy=document-user-activation-required"]);
  const arcade = await Arcade.open(browser, `${(await staticHost(t)).url}#/settings`, PHONE, countContexts);
  const states = () => arcade.page.evaluate(() => window.contexts.map((context) => context.state));
  assert.deepEqual(await states(), []);
  await arcade.press("Reduced motion");
  await until("the sound to run", async () => (await states()).includes("running"));
});

test("a game outlives a lost GL context, even where storage is refused", async (t) => {
  const refuseStorage = (page) =>
    page.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("refused", "SecurityError");
      };
    });
  const arcade = await Arcade.open(await launch(t), `${(await staticHost(t)).url}#/watermelon`, PHONE, refuseStorage);
  await arcade.play();
  await arcade.widget(/Cannot save: this browser refuses storage/);
  await arcade.swipe([100, 600], [120, 600]);
  await arcade.until("a drop", (state) => state.status.view.fruits.length === 1);

  await arcade.page.evaluate(() => {
    window.lost = document.querySelector("canvas");
    window.lost.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await until("a new canvas", () => arcade.page.evaluate(() => !window.lost.isConnected));
  await arcade.press("Resume");
  await arcade.until("the next fruit", (state) => state.status.view.held.reload_ticks === 0);
  await arcade.swipe([300, 600], [320, 600]);
  await arcade.until("a second drop", (state) => state.status.view.fruits.length === 2);
  assert.equal(await arcade.page.evaluate(() => document.querySelector("canvas").getContext("webgl2").isContextLost()), false);
  assert.deepEqual(arcade.problems, []);
});

test("full storage is reported, and play goes on", async (t) => {
  const { url } = await staticHost(t);
  const fillStorage = async (page) => {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize: 1 });
  };
  const arcade = await Arcade.open(await launch(t), `${url}#/watermelon`, PHONE, fillStorage);
  await arcade.play();
  await arcade.widget(/Cannot save: this browser/);
  const { ticks } = (await arcade.state()).status;
  await arcade.until("more ticks", (state) => state.status.ticks > ticks + 30);
});

test("a browser without WebGL 2 is told so", async (t) => {
  const page = await (await launch(t, ["--disable-webgl2"])).newPage();
  await page.goto((await staticHost(t)).url);
  assert.match(await page.getByText("WebGL").textContent(), /Carom needs WebGL 2/);
});

test("it can be installed, takes up a new release, and works offline", async (t) => {
  let release = "first";
  const edit = (name, bytes) => {
    if (name === "index.html") return String(bytes).replace("<title>Carom", `<title>${release}`);
    return name === "service-worker.js" ? String(bytes).replace("`${scope} ", `$&${release}`) : bytes;
  };
  const host = await staticHost(t, { edit });
  const arcade = await Arcade.open(await launch(t), `${host.url}#/settings`, DESKTOP);
  const { page } = arcade;
  await until("the worker", () => page.evaluate(() => navigator.serviceWorker.controller !== null));
  const { installabilityErrors } = await arcade.devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter((error) => error.errorId !== "in-incognito"), []);

  // A reload in the middle of the page's own look for an update makes Chromium put off the next for a minute.
  await page.evaluate(() => navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {}));
  release = "second";
  await page.reload();
  await arcade.press("Back");
  await until("the new release", async () => (await page.title().catch(() => {})) === "second");

  host.stop();
  await page.goto("about:blank");
  await page.goto(`${host.url}#/watermelon`);
  await arcade.play();
});
