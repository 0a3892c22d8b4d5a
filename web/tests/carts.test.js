import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Arcade, BUNDLE, PHONE, accept, carom, launch, scratch, serve, staticHost, until } from "./arcade.js";

const WINDOW = { viewport: { width: 640, height: 560 } };
const printed = (line) => (state) => state.status?.printed?.includes(line);

function writeCart(t, files) {
  const folder = join(scratch(t), "my <game>");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

async function pick(arcade, button, path) {
  const [chooser] = await Promise.all([arcade.page.waitForEvent("filechooser"), arcade.press(button)]);
  await chooser.setFiles(path);
}

test("the console's cases pass in a worker", async (t) => {
  const cases = readFileSync(join(BUNDLE, "../cart-runtime/cases.wasm"));
  const { url } = await staticHost(t, { edit: (name, bytes) => (name === "cart/runtime.wasm" ? cases : bytes) });
  const page = await (await launch(t)).newPage();
  await page.goto(url + readdirSync(BUNDLE).find((name) => name.endsWith(".svg")));
  const play = (file) =>
    new Promise((resolve, reject) => {
      const worker = new Worker("cart/worker.js");
      worker.onmessage = ({ data }) => resolve(JSON.parse(new TextDecoder().decode(data)));
      worker.onerror = (event) => reject(new Error(event.message));
      worker.postMessage(new TextEncoder().encode(file));
    });
  for (const file of ["bit8", "extras", "sandbox"]) {
    const outcomes = await page.evaluate(play, file);
    assert.ok(outcomes.length > 5);
    assert.deepEqual(outcomes.filter(([, outcome]) => "Err" in outcome), []);
  }
});

test("a cart's folder opens, the runtime loads only then, and the page outlives a runaway script", async (t) => {
  const script = "function update() if btnp(A) then print('stuck') elseif btnp(B) then ('a'):rep(200):find(('a-'):rep(30) .. 'b') end end";
  const fetched = [];
  const host = await staticHost(t, { edit: (name, bytes) => (fetched.push(name), bytes) });
  const arcade = await Arcade.open(await launch(t), `${host.url}#/cart`, WINDOW);
  await arcade.widget("Open a folder");
  assert.deepEqual(fetched.filter((name) => name.startsWith("cart/")), []);

  await pick(arcade, "Open a folder", writeCart(t, { "main.b8": script }));
  await arcade.press("Play");
  await arcade.key("z");
  await arcade.until("the press", printed("stuck"));
  await arcade.key("x");
  assert.match((await arcade.phase("stopped")).status.fault, /without finishing a frame/);
  await until("the worker to end", () => arcade.page.workers().length === 0);
  await arcade.press("Leave");
  await arcade.route("cart");
  assert.deepEqual(arcade.problems, []);
});

test("an export is played by touch and keeps its saved values, and its zip opens in the arcade", async (t) => {
  const script = `print("taps " .. carom.load("taps", 0))
    function update()
      local x, y, _, tapped = carom.pointer()
      if tapped then carom.save("taps", 1) print("tap " .. x // 8 .. " " .. y // 8) end
      if btn(LEFT) and btnp(A) then print("both") end
    end`;
  const [cart, folder] = [writeCart(t, { "main.lua": script, ".env": "secret" }), scratch(t)];
  carom("export", cart, "--out", folder);
  carom("export", cart, "--out", folder);
  const zip = join(folder, "cart/game.zip");
  assert.ok(!readFileSync(zip).includes(".env"));

  const browser = await launch(t);
  const game = await Arcade.open(browser, (await staticHost(t, { folder })).url, PHONE);
  assert.equal(await game.page.title(), "my <game>");
  await game.press("Play");
  await game.touch("touchStart", [40, 654]);
  await game.touch("touchStart", [40, 654], [337, 626]);
  await game.until("both thumbs", printed("both"));
  await game.touch("touchEnd");
  await game.page.touchscreen.tap(360, 90);
  await game.until("the tap", printed("tap 7 0"));
  await until("the saved value", async () => {
    await game.frames(5);
    await game.page.reload();
    return printed("taps 1")(await game.until("the start", (state) => state.status?.printed?.length));
  });
  assert.deepEqual(game.problems, []);
  await game.page.close();

  const arcade = await Arcade.open(browser, `${(await staticHost(t)).url}#/cart`, WINDOW);
  await pick(arcade, "Open a zip", zip);
  await arcade.until("the zip to run", printed("taps 0"));
});

async function openRoom(t, cart, button) {
  const [url, browser] = await Promise.all([serve(t), launch(t)]);
  const host = await Arcade.open(browser, `${url}#/cart/${cart}`, WINDOW);
  await host.press(button);
  const { link } = (await host.until("the link", (state) => state.status?.link)).status;
  return { host, guest: await accept(browser, link, WINDOW, "Guest") };
}

test("a guest plays a streamed cart without loading the runtime", async (t) => {
  const { host, guest } = await openRoom(t, "bonk", "Play online");
  await host.press("Start");
  // Under the second bumper it says CPU in lavender, until someone takes that seat.
  const isBot = (state) => state.status.game.view.pixels[45].slice(18, 30).includes("d");
  await guest.until("the title", (state) => state.status?.game?.frames > 0 && isBot(state));
  await guest.page.keyboard.down("ArrowLeft");
  await Promise.all([host, guest].map((page) => page.until("the guest to join", (state) => !isBot(state))));
  assert.equal(guest.page.workers().length, 0);
  assert.deepEqual([...host.problems, ...guest.problems], []);
});

test("a guest's page shows the scrolling platformer at under 10 kB a second", async (t) => {
  const { host, guest } = await openRoom(t, "puffin", "Let friends watch");
  let bytes = 0;
  await guest.devtools.send("Network.enable");
  guest.devtools.on("Network.webSocketFrameReceived", ({ response }) => (bytes += Buffer.from(response.payloadData, "base64").length + 4));
  await host.press("Start");
  await host.until("the title", (state) => state.status?.game?.frames > 0);
  await host.page.keyboard.down("ArrowRight");
  const { status } = await until("twelve seconds of running and jumping", async () => {
    await host.page.keyboard.press("z", { delay: 300 });
    const state = await guest.state();
    return state.status?.game?.frames > 360 && state;
  });
  const rate = Math.round((bytes / status.game.frames) * 30);
  t.diagnostic(`${rate} bytes a second`);
  assert.ok(rate > 500 && rate < 10_000, `${rate} bytes a second`);
});
