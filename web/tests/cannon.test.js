import assert from "node:assert/strict";
import { test } from "node:test";
import { Arcade, PHONE, launch, staticHost } from "./arcade.js";

const view = (state) => state.status.view;

test("Cannon is aimed and fired by touch, and a hit brings the next scene", async (t) => {
  const arcade = await Arcade.open(await launch(t), `${(await staticHost(t)).url}#/cannon`, PHONE);
  await arcade.play();

  await arcade.swipe([250, 300], [265, 285]);
  const aimed = await arcade.until("the drag to add power", (state) => view(state).gunners[0].aim.power > 450);
  assert.equal(view(aimed).shots, 0, "lifting the finger does not fire");

  await arcade.press("Power");
  await arcade.until("the slider to move to its middle", (state) => view(state).gunners[0].aim.power === 500);
  await arcade.press("Fire");
  const next = await arcade.until("the second scene", (state) => view(state).level === 2);
  assert.deepEqual([view(next).shots, view(next).hits, next.status.scores], [1, 1, [1000]]);
  assert.deepEqual(arcade.problems, []);
});
