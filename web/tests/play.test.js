import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Arcade, PHONE, PLAIN_HOST, carom, launch, scratch, staticHost, until } from "./arcade.js";

const fruits = (state) => state.status.view.fruits;
const isReady = (state) => state.status.view.held.reload_ticks === 0;

test("Watermelon is played by keys to the end, and its replay verifies and opens", async (t) => {
  const arcade = await Arcade.open(await launch(t), (await staticHost(t)).url);
  await arcade.key("Enter");
  await arcade.route("watermelon");
  await arcade.key("Enter");
  await arcade.widget("Start");
  await arcade.key("Enter");
  await arcade.phase("playing");

  await arcade.page.keyboard.down("a");
  await arcade.until("the cloud to go left", (state) => state.status.view.held.x < 100);
  await arcade.page.keyboard.up("a");
  await until("a merge", async () => {
    await arcade.key("s");
    return (await arcade.until("the next fruit", isReady)).status.scores[0] > 0;
  });
  await arcade.key("Escape");
  await arcade.press("End game");
  const { scores } = (await arcade.phase("over")).status;

  await arcade.press("Watch replay");
  const [download] = await Promise.all([arcade.page.waitForEvent("download"), arcade.press("Save a copy")]);
  const file = join(scratch(t), download.suggestedFilename());
  await download.saveAs(file);
  assert.match(carom("verify", file), new RegExp(`scores \\[${scores}\\]`));

  await arcade.page.evaluate(() => (location.hash = "#/replays"));
  await arcade.widget("Watch");
  const [chooser] = await Promise.all([arcade.page.waitForEvent("filechooser"), arcade.press("Open a replay file")]);
  await chooser.setFiles(file);
  await arcade.route("replays/watch");
  assert.deepEqual(arcade.problems, []);
});

test("Watermelon is played by touch over plain http, and a reload loses under a second", async (t) => {
  const url = (await staticHost(t)).url.replace("127.0.0.1", PLAIN_HOST);
  const arcade = await Arcade.open(await launch(t), url, PHONE);
  assert.equal(await arcade.page.evaluate(() => isSecureContext), false);
  await arcade.press("Watermelon");
  await arcade.play();

  await arcade.touch("touchStart", [200, 500]);
  await arcade.touch("touchMove", [330, 300]);
  const aiming = await arcade.until("the cloud to follow", (state) => state.status.view.held.x > 400);
  assert.equal(fruits(aiming).length, 0, "nothing drops until the finger lifts");
  await arcade.touch("touchEnd");
  const before = await arcade.until("a drop", (state) => fruits(state)[0]?.y > 600 && state.status.ticks > 200);
  assert.ok(fruits(before)[0].x > 400);
  assert.deepEqual(await arcade.page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);

  const ticksAtReload = await arcade.page.evaluate(() => (location.reload(), JSON.parse(window.carom.inspect()).status.ticks));
  const after = await arcade.phase("paused");
  assert.ok(after.status.ticks >= ticksAtReload - 60, `${ticksAtReload} ticks became ${after.status.ticks}`);
  assert.equal(fruits(after).length, 1);
  await arcade.press("Resume");
  await arcade.phase("playing");
  assert.deepEqual(arcade.problems, []);
});

test("every mode of every game gives the same hash in wasm as natively", async (t) => {
  const arcade = await Arcade.open(await launch(t), `${(await staticHost(t)).url}#/settings`);
  const games = carom("check", "--help").match(/Built-in games: (.*)/)[1].split(", ");
  assert.ok(games.includes("watermelon"));
  for (const game of games) {
    for (const { name: mode } of JSON.parse(carom("check", game, "--json")).modes) {
      const native = JSON.parse(carom("sim", game, "--mode", mode, "--seed", "11", "--ticks", "1500", "--bot", "hard"));
      const scenario = JSON.stringify({ game, mode, seed: 11, ticks: 1500, bot: "hard" });
      assert.equal(await arcade.page.evaluate((scenario) => window.carom.hash(scenario), scenario), native.hash, `${game} ${mode}`);
    }
  }
});
