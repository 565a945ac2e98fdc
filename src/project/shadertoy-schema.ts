/** Reads Shadertoy's three forms of JSON: the site's, the API's and "export all". */
import * as z from "zod/mini";
// Reached through `z`, these two would put all of zod's languages into the bundle.
import { toDotPath } from "zod/v4/core";
import english from "zod/v4/locales/en.js";
import { fail } from "../diagnostics/diagnostic.ts";
import { strayCharacter } from "../diagnostics/messages/preprocessor.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { SourceFile } from "../diagnostics/span.ts";

const text = z.nullish(z.string());
const id = z.nullish(z.union([z.string(), z.number()]));
const flag = z.nullish(z.union([z.string(), z.boolean()]));
const inputKind = z.optional(
  z.enum(["texture", "cubemap", "volume", "buffer", "keyboard", "video", "webcam", "music", "musicstream", "mic"]),
);

const Input = z
  .object({
    id,
    channel: z.literal([0, 1, 2, 3]),
    type: inputKind,
    ctype: inputKind,
    filepath: text,
    src: text,
    sampler: z.nullish(z.object({ filter: text, wrap: text, vflip: flag, srgb: flag })),
  })
  .check(z.refine((input) => input.type ?? input.ctype, "the input has no type"));

const RenderPass = z.object({
  type: z.enum(["image", "buffer", "cubemap", "common", "sound"]),
  name: text,
  code: z.string(),
  inputs: z.nullish(z.array(Input)),
  outputs: z.nullish(z.array(z.object({ id }))),
});

const Shader = z.object({ renderpass: z.array(RenderPass) });
/** Enough to choose among shaders, so that one damaged shader does not spoil an export. */
const Listing = z.array(z.looseObject({ info: z.nullish(z.object({ id: text, name: text })) }));

export type ShadertoyInput = z.infer<typeof Input>;
export type ShadertoyPass = z.infer<typeof RenderPass>;

/** V8 gives a position, or else quotes the ten characters on each side of the fault. */
function faultIn(text: string, message: string): number {
  if (/end of JSON/.test(message)) return text.length;
  const quoted = /, \.\.\."(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message)?.[1];
  return quoted ? text.indexOf(quoted) + 10 : Number(/position (\d+)/.exec(message)?.[1] ?? 0);
}

function parseJson(file: SourceFile): unknown {
  try {
    return JSON.parse(file.text.replace(/^\ufeff/, " "));
  } catch (error) {
    // UTF-16 starts with its byte order mark, or else has a NUL in its first character.
    const [foreign] = /[\0\ufffd]/.exec(file.text.slice(0, 2)) ?? [];
    if (foreign) fail(strayCharacter(foreign), { file, start: 0, end: 0 });
    const { message } = error as SyntaxError;
    const start = faultIn(file.text, message);
    const reason = message.replace(/( in JSON)? at position.*|, (\.\.\.)?".*/s, "").replace(/\s+/g, " ");
    return fail(messages.damagedJson(reason), { file, start, end: start });
  }
}

export function readShadertoyPasses(file: SourceFile, wanted?: string): ShadertoyPass[] {
  const top = { file, start: 0, end: 0 };
  const check = <Schema extends z.ZodMiniType>(schema: Schema, value: unknown, root: string): z.infer<Schema> => {
    const result = schema.safeParse(value, { error: english().localeError });
    if (result.success) return result.data;
    const [{ path, message }] = result.error.issues;
    return fail(messages.notShadertoy(toDotPath([root, ...path]), message.replace(/^Invalid \w+: /, "")), top);
  };

  const json = Object(parseJson(file));
  if (typeof json.Error === "string") fail(messages.apiError(json.Error), top);
  const shaders = check(Listing, Array.isArray(json) ? json : (json.shaders ?? [json.Shader ?? json]), "shaders");
  if (shaders.length === 0) fail(messages.noShaders(), top);
  const labels = shaders.map(({ info }) => [info?.id ?? "", info?.name ?? ""]);
  if (wanted === undefined && shaders.length > 1)
    fail(messages.severalShaders(labels.map(([id, name]) => `${id} (${name})`)), top);
  const chosen = wanted === undefined ? 0 : labels.findIndex((names) => names.includes(wanted));
  if (chosen < 0) fail(messages.unknownShader(String(wanted), labels.flat()), top);
  return check(Shader, shaders[chosen], "shader").renderpass;
}
