import assert from "node:assert/strict";
import { test } from "node:test";
import { Arcade, launch, staticHost, until } from "./arcade.js";

// There is no GPU here, so each pixel of the maze costs.
const WINDOW = { viewport: { width: 560, height: 350 } };

const hunter = (state) => state.status.view.hunters[0];

test("Labyrinth locks the mouse, looks and throws with it, and pauses when the browser takes it back", async (t) => {
  const arcade = await Arcade.open(await launch(t), `${(await staticHost(t)).url}#/labyrinth`, WINDOW);
  const { page } = arcade;
  const isLocked = () => page.evaluate(() => document.pointerLockElement !== null);
  await arcade.key("Enter");
  await arcade.widget("Start");
  await arcade.key("Enter");
  await arcade.phase("playing");
  await page.mouse.click(280, 200);
  await until("the lock", isLocked);
  await arcade.frames(2);

  const { facing } = hunter(await arcade.state());
  const turned = ({ facing: [x, y] }) => facing[0] * y - facing[1] * x;
  await page.evaluate(() => dispatchEvent(new PointerEvent("pointermove", { movementX: 500 })));
  await arcade.until("a turn to the right", (state) => turned(hunter(state)) > 0.5);
  await page.mouse.down();
  await arcade.until("a throw", (state) => hunter(state).reload > 0);
  await page.mouse.up();

  await page.evaluate(() => document.exitPointerLock());
  await arcade.phase("paused");
  assert.deepEqual(arcade.problems, []);
});
