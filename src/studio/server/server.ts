import { randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { extname } from "node:path";
import * as z from "zod";
import { MarchlightError } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/studio.ts";
import { packageFile } from "../../node/package.ts";
import type { SourceOptions } from "../../node/source.ts";
import type { Api } from "../protocol.ts";
import { digestOf } from "./disk.ts";
import { bodyOf, checkCaller, HEADERS, HOST, listen, Refusal } from "./http.ts";
import { type Opening, Project } from "./project.ts";
import { Watcher } from "./watcher.ts";

interface StudioOptions {
  readonly source: SourceOptions;
  readonly port?: number;
  /** Told of faults in the studio itself. */
  readonly onFault: (error: unknown) => void;
}

const PAGE = packageFile("dist/studio/");
const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
  ".txt": "text/plain; charset=utf-8",
};

const BUILDING = z.object({ project: z.string(), drafts: z.record(z.string(), z.string()) });
const SAVING = z.object({ project: z.string(), path: z.string(), text: z.string(), base: z.string() });

const newSecret = (): string => randomBytes(12).toString("hex");
/** Comparing digests keeps the time taken from telling how much of a guess was right. */
const matches = (guess: string, secret: string): boolean => digestOf(guess) === digestOf(secret);

function missing(): never {
  throw new Refusal(404, messages.notFound());
}

/** Serves the page and its projects. Every address starts with a key, which keeps out this computer's other users. */
export class StudioServer {
  private readonly key = newSecret();
  /** Leads to the key, once. A command line is public, so this is what the browser is started with. */
  private ticket = newSecret();
  private readonly assets = new Set(readdirSync(PAGE));
  private readonly listeners = new Set<ServerResponse>();
  private readonly projects: ReadonlyMap<string, Project>;
  private readonly api: { [Name in keyof Api]: (body: unknown) => ReturnType<Api[Name]> };
  private readonly options: StudioOptions;

  constructor(openings: readonly Opening[], options: StudioOptions) {
    const watcher = new Watcher((revision) => {
      for (const listener of this.listeners) listener.write(`data: ${revision}\n\n`);
    });
    this.options = options;
    this.projects = new Map(openings.map((opening) => [opening.id, new Project(opening, options.source, watcher)]));
    const projectOf = (id: string): Project => this.projects.get(id) ?? missing();
    this.api = {
      list: async () => openings.map(({ id, title, group }) => ({ id, title, group })),
      build(body) {
        const { project, drafts } = BUILDING.parse(body);
        return projectOf(project).build(drafts);
      },
      async save(body) {
        const { project, ...saving } = SAVING.parse(body);
        return { version: await projectOf(project).save(saving) };
      },
    };
  }

  /** Gives the page's address, and one that leads there once. */
  async start(): Promise<{ address: string; invitation: string }> {
    const server = createServer((request, response) =>
      this.answer(request, response).catch((error) => this.refuse(error, response)),
    );
    const origin = `http://${HOST}:${await listen(server, this.options.port)}`;
    return { address: `${origin}/${this.key}/`, invitation: `${origin}/${this.ticket}` };
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeaders(HEADERS);
    checkCaller(request);
    const [, key = "", name, id] = (request.url ?? "").split("?")[0].split("/");
    const isInvited = matches(key, this.ticket);
    if (isInvited) this.ticket = newSecret();
    else if (!matches(key, this.key)) throw new Refusal(403, messages.wrongKey());
    if (isInvited || name === undefined) return response.writeHead(302, { Location: `/${this.key}/` }).end();

    if (request.method === "POST") {
      const call = Object.hasOwn(this.api, name) ? this.api[name as keyof Api] : missing();
      const result = await call(await bodyOf(request));
      return response.setHeader("Content-Type", "application/json").end(JSON.stringify(result));
    }
    if (name === "events") return this.subscribe(response);
    if (name === "media") return this.sendMedia(id, response);
    const asset = name || "index.html";
    const content = this.assets.has(asset) ? await readFile(new URL(asset, PAGE)) : missing();
    return response.setHeader("Content-Type", TYPES[extname(asset)]).end(content);
  }

  private subscribe(response: ServerResponse): void {
    response.writeHead(200, { "Content-Type": "text/event-stream" }).flushHeaders();
    this.listeners.add(response.on("close", () => this.listeners.delete(response)));
  }

  /** Media are decoded here, so that the page has the very texels that `render` has. */
  private async sendMedia(id: string, response: ServerResponse): Promise<void> {
    const load = [...this.projects.values()].map(({ media }) => media.get(id)).find(Boolean) ?? missing();
    const { texels, ...size } = await load();
    response.writeHead(200, { "Content-Type": "application/octet-stream", "Media-Size": JSON.stringify(size) });
    response.end(new Uint8Array(texels.buffer, texels.byteOffset, texels.byteLength));
  }

  private refuse(error: unknown, response: ServerResponse): void {
    const known = error instanceof z.ZodError ? new Refusal(400, messages.badRequest()) : (error as Error);
    const status = known instanceof Refusal ? known.status : known instanceof MarchlightError ? 422 : 500;
    if (status === 500) this.options.onFault(error);
    response.writeHead(status, { "Content-Type": TYPES[".txt"] }).end(known.message);
  }
}
