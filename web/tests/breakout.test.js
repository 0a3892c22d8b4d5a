import assert from "node:assert/strict";
import { test } from "node:test";
import { Arcade, PHONE, launch, staticHost } from "./arcade.js";

test("Breakout is played by touch", async (t) => {
  const arcade = await Arcade.open(await launch(t), `${(await staticHost(t)).url}#/breakout`, PHONE);
  const { bricks_left } = (await arcade.play()).status.view;

  await arcade.touch("touchStart", [200, 760]);
  await arcade.touch("touchMove", [90, 770]);
  const aiming = await arcade.until("the paddle to follow", (state) => state.status.view.paddle.x < 200);
  assert.equal(aiming.status.view.phase, "serving", "nothing is launched until the finger lifts");
  await arcade.touch("touchEnd");
  const { status } = await arcade.until("a brick to break", (state) => state.status.view.bricks_left < bricks_left);
  assert.ok(status.scores[0] >= 100);
  assert.deepEqual(arcade.problems, []);
});
