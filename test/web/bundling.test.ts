import { expect, test } from "vitest";
import { BUNDLERS } from "../support/bundlers.ts";

const CASES = Object.keys(BUNDLERS).flatMap((name) => ["browser", "node"].map((platform) => [name, platform]));

test.each(CASES)("%s for %s keeps <march-light>, however the player is imported", async (name, platform) => {
  for (const source of ['import "marchlight/web";', 'export { mount } from "marchlight/web";']) {
    const files = await BUNDLERS[name](source, platform);
    expect(files.join("")).toMatch(/customElements\.define\(.march-light/);
  }
});
