// Times the frames of `benches/frames.json` inside the page. `cargo xtask bench web` runs it.

import { readFileSync } from "node:fs";
import { Arcade, launch, staticHost } from "../tests/arcade.js";

const FRAMES = 300;
const wanted = process.argv.slice(2).filter((argument) => argument !== "--json");
const scenarios = JSON.parse(readFileSync(new URL("../../benches/frames.json", import.meta.url), "utf8"));
const cleanUps = [];
const scope = { after: (cleanUp) => cleanUps.push(cleanUp) };

try {
  // A screen that stands still leaves the processor to the benchmark.
  const { page } = await Arcade.open(await launch(scope), `${(await staticHost(scope)).url}#/settings`);
  for (const [name, scenario] of Object.entries(scenarios)) {
    const line = { case: `frame-${name}`, unit: "ms", carom: 0, peers: {} };
    if (wanted.length > 0 && !wanted.some((part) => line.case.includes(part))) continue;
    line.carom = await page.evaluate((args) => window.carom.frameMilliseconds(...args), [JSON.stringify(scenario), FRAMES]);
    console.log(process.argv.includes("--json") ? JSON.stringify(line) : `${line.case.padEnd(36)} ${line.carom.toFixed(1)} ms`);
  }
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
