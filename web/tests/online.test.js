import assert from "node:assert/strict";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { Arcade, PHONE, accept, launch, serve, start, staticHost, type, until } from "./arcade.js";

// Several pages draw at once here, with no GPU.
const WINDOW = { viewport: { width: 640, height: 480 } };
const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

/** A way to `url` that takes 150 ms there and back, and up to 30 ms more each way. */
async function distant(t, url) {
  const delay = (from, to) => {
    let queue = Promise.resolve();
    const later = (act) => {
      const arrival = new Promise((resolve) => setTimeout(resolve, 75 + 30 * Math.random()));
      queue = queue.then(() => arrival).then(act);
    };
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end())).on("error", () => to.destroy());
  };
  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: Number(new URL(url).port), host: "127.0.0.1", noDelay: true });
    delay(near, far);
    delay(far, near);
  });
  await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  t.after(() => proxy.close());
  return `127.0.0.1:${proxy.address().port}`;
}

const inPlay = (round) => (state) => state.status?.round === round && state.status.game?.time > 0.5;

async function giveUp(arcade) {
  await arcade.press("Menu");
  await arcade.press("Give up");
}

/** The end of the round as each page has it, once it has played all that the server sent. */
function results(...pages) {
  const isFinal = ({ status }) => status.phase === "results" && status.game.caught_up;
  return Promise.all(pages.map(async (page) => (await page.until("the results", isFinal)).status));
}

test("two pages and a native client finish a battle and a rematch, through a reload", async (t) => {
  const [url, browser] = await Promise.all([serve(t), launch(t)]);
  const host = await Arcade.open(browser, `${url}#/watermelon/online`, WINDOW);
  await type(host, "Nickname", "Ada");
  await host.press("Private room");
  const { link } = (await host.phase("lobby")).status;
  const guest = await accept(browser, link, SMALL_PHONE, "수박");
  const native = start(t, "join", link, "--bot", "normal");
  await host.widget("normal bot");
  await host.press("Start");

  for (const [round, first, second, places] of [[1, host, guest, [3, 2, 1]], [2, guest, host, [2, 3, 1]]]) {
    await Promise.all([host, guest].map((page) => page.until("the countdown to end", inPlay(round))));
    await host.key("s");
    await guest.page.touchscreen.tap(100, 400);
    await host.until("fruit in every jar", ({ status }) => status.game.views.every((view) => view.fruits.length > 0));
    if (round === 1) {
      await guest.page.reload();
      assert.equal((await guest.until("the seat back", inPlay(round))).status.seat, 1);
    }
    await giveUp(first);
    await first.until("a place", ({ status }) => status.places[status.seat] === 3);
    await giveUp(second);

    const result = JSON.parse(await until("the native client's result", () => native[round - 1]));
    assert.deepEqual(result.players.map(({ name, place }) => [name, place]), ["Ada", "수박", "normal bot"].map((name, seat) => [name, places[seat]]));
    for (const status of await results(host, guest)) {
      assert.deepEqual([status.places, status.game.hashes, status.game.resyncs], [places, result.hashes, 0]);
    }
    if (round === 1) {
      await Promise.all([host.widget("Rematch"), guest.widget("Rematch")]);
      await host.press("Rematch");
      await guest.widget("2 of 3 want a rematch.");
      await guest.press("Rematch");
    }
  }
  await guest.press("Leave");
  await host.widget(/no rematch/);
  assert.deepEqual([host.problems, guest.problems], [[], []]);
});

test("two pages of a static copy play Pong at 150 ms with jitter, and agree", async (t) => {
  const [site, browser] = await Promise.all([staticHost(t), launch(t)]);
  const address = await distant(t, await serve(t, "--allow-origin", site.url));
  const host = await Arcade.open(browser, `${site.url}#/pong/online`, WINDOW);
  await host.press("Private room");
  await type(host, "games.example.org", address);
  await host.press("Connect");
  const guest = await accept(browser, (await host.phase("lobby")).status.link, WINDOW, "Bo");
  await host.widget("Bo");
  await host.press("Start");

  await Promise.all([host, guest].map((page) => page.until("the countdown to end", inPlay(1))));
  await Promise.all([host.page.mouse.move(320, 100), guest.page.mouse.move(320, 380)]);
  for (const page of [host, guest]) {
    await page.until("both paddles to move", ({ status }) => status.game.views[0].paddles[0].y < status.game.views[0].paddles[1].y - 0.3);
  }
  await host.until("a point", ({ status }) => status.game.scores[0].some((score) => score > 0));
  await giveUp(guest);

  const [left, right] = await results(host, guest);
  assert.deepEqual([left.places, left.game.resyncs, right.game.resyncs], [[1, 2], 0, 0]);
  assert.deepEqual([left.game.hashes, left.game.scores], [right.game.hashes, right.game.scores]);
});

test("a ranked run reaches the leaderboard, is watched, and becomes a challenge", async (t) => {
  const [url, browser] = await Promise.all([serve(t), launch(t)]);
  const arcade = await Arcade.open(browser, `${url}#/watermelon/leaderboard/classic`, WINDOW);
  await arcade.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await type(arcade, "Nickname", "Ada");
  await arcade.press("Play today's game");
  await arcade.press("Start");
  await until("a merge", async () => {
    await arcade.key("s");
    return (await arcade.state()).status.scores[0] > 0;
  });
  await arcade.key("Escape");
  await arcade.press("End game");
  const [score] = (await arcade.phase("over")).status.scores;
  await arcade.widget(`You are number 1 today, with ${score}.`);
  await arcade.press(/Beat my score/);
  const link = await until("the link", () => arcade.page.evaluate(() => navigator.clipboard.readText()));

  await arcade.press("Menu");
  await arcade.widget(`1. Ada: ${score}`);
  await arcade.press("Watch Ada");
  await arcade.route("replays/watch");
  await arcade.page.goto(link);
  await arcade.widget(String(score));
  await arcade.press("Accept");
  await arcade.phase("playing");
  assert.deepEqual(arcade.problems, []);
});

test("a page and a native client race to Labyrinth's treasure at 150 ms with jitter, and agree", async (t) => {
  const [site, browser] = await Promise.all([staticHost(t), launch(t)]);
  const address = await distant(t, await serve(t, "--allow-origin", site.url));
  const host = await Arcade.open(browser, `${site.url}#/labyrinth/online`, WINDOW);
  await host.press("Private room");
  await type(host, "games.example.org", address);
  await host.press("Connect");
  const native = start(t, "join", (await host.phase("lobby")).status.link, "--bot", "hard");
  await host.widget("hard bot");
  const mode = (await host.state()).widgets.filter(({ label }) => label === "Mode").sort((a, b) => b.x - a.x)[0];
  await host.page.mouse.click(mode.x, mode.y);
  await host.widget(/Race for one treasure/);
  await host.press("Start");

  await host.until("the countdown to end", inPlay(1));
  await Promise.all(["w", "ArrowRight", "Space"].map((key) => host.page.keyboard.down(key)));
  await host.until("a throw", ({ status }) => status.game.views[0].hunters[0].reload > 0);
  const [status] = await results(host);
  const result = JSON.parse(await until("the native client's result", () => native[0]));
  assert.deepEqual([status.game.hashes, status.game.resyncs], [result.hashes, 0]);
  assert.ok(status.game.views[0].closing);
});
