import { fail } from "../diagnostics/diagnostic.ts";
import { sceneHostMessages } from "../diagnostics/messages/scene-hosts.ts";
import * as messages from "../diagnostics/messages/web-files.ts";
import type { Scene } from "../scene/scene.ts";
import type { Shape } from "../scene/shape.ts";
import { fetchFile } from "./fetch.ts";

/** The default export of a module. */
export async function importScene(url: URL): Promise<Scene | Shape> {
  const module = await import(/* @vite-ignore */ /* webpackIgnore: true */ url.href).catch(async (error) => {
    // A browser does not say why it could not load a module.
    const { type } = (await fetchFile(url)) ?? fail(messages.notFound(url.href));
    return /(java|ecma)script/.test(type) ? Promise.reject(error) : fail(messages.notJavaScript(url.href));
  });
  return module.default ?? fail(sceneHostMessages.notAScene(url.href, undefined));
}
