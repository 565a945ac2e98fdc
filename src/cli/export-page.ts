import { scenePage, shaderPage } from "../node/export-page.ts";
import { isScenePath } from "../node/source.ts";
import type { Exported, ExportOptions } from "../render/export/pass.ts";
import { checkWhole, LIMITS } from "../render/limits.ts";
import { resolveParameters } from "../render/parameters.ts";
import type { View } from "../scene/picture/views.ts";
import { openFile, shaderSourceOf } from "./open.ts";
import type { SourceFlags } from "./options.ts";

/** FILE is compiled here first, so that its faults are reported now and not in the page. */
export async function exportPage(
  file: string,
  flags: SourceFlags & ExportOptions & { readonly view?: View },
): Promise<Exported & { readonly inputs: readonly string[] }> {
  const { program, media, inputs } = await openFile(file, flags);
  const { set, samples, view, placeholderMedia } = flags;
  resolveParameters(program.parameters, set);
  const refine = samples === undefined ? undefined : checkWhole("samples", samples, 1, LIMITS.samples);
  const options = { parameters: set, refine, view, placeholderMedia };
  const text = await (isScenePath(file)
    ? scenePage(file, options)
    : shaderPage(shaderSourceOf(file, flags), program, options));
  return { text, warnings: [...program.warnings, ...media.diagnose(program)], inputs };
}
