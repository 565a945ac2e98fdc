import type * as esbuild from "esbuild";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import { requireNative } from "./package.ts";

/** Its program is an optional dependency of its own. Without that it throws at once, where a failed build rejects. */
export const build: typeof esbuild.build = (options) => {
  try {
    return requireNative("esbuild").build(options);
  } catch {
    return fail(messages.noBundler());
  }
};
