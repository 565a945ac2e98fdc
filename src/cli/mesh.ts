import { join, parse } from "node:path";
import { Command } from "commander";
import { fail } from "../diagnostics/diagnostic.ts";
import * as cliMessages from "../diagnostics/messages/cli.ts";
import * as messages from "../diagnostics/messages/mesh.ts";
import { type Bounds, type Field, sizeOfBounds } from "../mesh/field.ts";
import { fileOf, MESH_FORMATS, type MeshFormat, meshFormatOf } from "../mesh/formats/encode.ts";
import { MESH_DEFAULTS, type MeshOptions } from "../mesh/options.ts";
import { writeAtomically } from "../node/atomic.ts";
import { statsOf } from "../node/files.ts";
import { type FunctionOptions, fieldOfScene, fieldOfShader, meshOnCpu, type OpenField } from "../node/mesh.ts";
import { isScenePath } from "../node/source.ts";
import type { ComputeDevice } from "../render/device.ts";
import { protectInputs, shaderSourceOf } from "./open.ts";
import {
  addOptions,
  type DeviceFlags,
  deviceOptions,
  option,
  type SourceFlags,
  sourceOptions,
  timeOptions,
} from "./options.ts";
import { writeStdout } from "./output.ts";
import { parseCount, parseNumber, parseNumbers, parsePositive } from "./parse.ts";
import { withProgress } from "./progress.ts";
import { say } from "./report.ts";
import { untilStopped } from "./stop.ts";

interface MeshFlags extends SourceFlags, DeviceFlags, FunctionOptions, MeshOptions {
  readonly output?: string;
  readonly format?: MeshFormat;
}

function parseBounds(text: string): Bounds {
  const [x0, y0, z0, x1, y1, z1] = parseNumbers("six numbers, x0,y0,z0,x1,y1,z1", 6)(text);
  return { min: [x0, y0, z0], max: [x1, y1, z1] };
}

/** Without a path, the mesh goes to standard output. */
function destinationOf(file: string, { output = "./", format }: MeshFlags): { path?: string; format: MeshFormat } {
  if (output === "-") return process.stdout.isTTY ? fail(cliMessages.binaryToTerminal()) : { format: format ?? "stl" };
  const isFolder = /[\\/]$/.test(output) || statsOf(output)?.isDirectory();
  const path = isFolder ? join(output, `${parse(file).name}.${format ?? "stl"}`) : output;
  return { path, format: format ?? meshFormatOf(path) };
}

async function openField(
  file: string,
  flags: MeshFlags,
  device: ComputeDevice,
): Promise<{ field: Field; inputs: readonly string[] }> {
  if (!isScenePath(file)) {
    const source = shaderSourceOf(file, flags);
    return { field: await fieldOfShader(source, flags)(device), inputs: [...source.texts.keys()] };
  }
  if (flags.function !== undefined || flags.colorFunction !== undefined) fail(messages.sceneHasNoFunctions());
  const { scene, inputs } = await (await import("../node/scene-file.ts")).loadSceneFile(file);
  return { field: await fieldOfScene(scene, flags)(device), inputs };
}

async function mesh(file: string, flags: MeshFlags, signal: AbortSignal): Promise<void> {
  const start = performance.now();
  const { path, format } = destinationOf(file, flags);
  const open: OpenField = async (device) => {
    const { field, inputs } = await openField(file, { ...flags, signal }, device);
    protectInputs(inputs, path ? [path] : []);
    if (flags.verbose) say(`${cliMessages.backend(device.description)}\n${messages.meshing(field.name)}`);
    return field;
  };
  const { hasColors, hasNormals: normals } = MESH_FORMATS[format];
  const colors = flags.colors && hasColors;
  const made = await withProgress((onProgress) => meshOnCpu(open, { ...flags, colors, normals, signal, onProgress }));
  const pieces = await fileOf(made, format);
  signal.throwIfAborted();
  if (path) await writeAtomically(path, pieces);
  else for (const piece of pieces) await writeStdout(piece);

  const [width, height, depth] = sizeOfBounds(made.bounds);
  say(messages.summary(path, made.triangles.length / 3, made.volume, { width, height, depth }));
  if (flags.verbose) say(cliMessages.timing("Meshed", performance.now() - start));
}

export const command = new Command("mesh")
  .description("turn a scene, or a shader's distance function, into a closed triangle mesh")
  .argument("<file>", "a shader, a Shadertoy JSON file or a scene")
  .action((file: string, flags: MeshFlags) => untilStopped(flags.timeout, (signal) => mesh(file, flags, signal)));

addOptions(command, {
  Output: [
    option("-o, --output <path>", "a .stl, .obj, .glb or .3mf file, a folder, or - for stdout"),
    option("--format <name>", "by default, from the extension").choices(Object.keys(MESH_FORMATS)),
    option("--scale <factor>", "millimetres (STL, 3MF) or metres (GLB) for each unit (default: 1)", parsePositive),
    option("--no-colors", "leave colours out, which needs fewer triangles"),
  ],
  Mesh: [
    option("--resolution <cells>", `on the longest side (default: ${MESH_DEFAULTS.resolution})`, parseCount),
    option(
      "--tolerance <cells>",
      `how far merging triangles may move the surface (default: ${MESH_DEFAULTS.tolerance})`,
      parseNumber,
    ),
    option("--bounds <x0,y0,z0,x1,y1,z1>", "mesh only this box, and cap the solid there", parseBounds),
    option("--function <name>", "a shader's distance function, such as map or map.y (default: found)"),
    option("--color-function <name>", "a shader's function from a vec3 position to a linear colour"),
    ...timeOptions(),
  ],
  Source: sourceOptions(),
  Machine: deviceOptions(),
});
