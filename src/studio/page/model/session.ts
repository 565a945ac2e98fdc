/** The open project: building it when it changes, and saving it. */
import { batch, computed, signal } from "@preact/signals";
import * as messages from "../../../diagnostics/messages/studio.ts";
import { queue } from "../../../web/queue.ts";
import type { Listing, Problem, ProjectFile } from "../../protocol.ts";
import { call, isConnected, watchFiles } from "./api.ts";
import { coalesced } from "./coalesced.ts";
import { adopt, conflicts, drafts, editedFiles, rebase, setDraft, settle } from "./files.ts";
import { stopInspecting } from "./inspection.ts";
import { remember, remembered } from "./layout.ts";
import { announce, complain, notice } from "./notices.ts";
import { clearStage, show, stageProblems } from "./stage.ts";

/** The pause in typing after which the picture follows. */
const TYPING_MS = 300;
const LIVE = "live";

export const listings = signal<readonly Listing[]>([]);
export const project = signal<Listing>();
/** Whether the picture shows unsaved edits. */
export const isLive = remembered(LIVE, true);

const buildProblems = signal<readonly Problem[]>([]);
const isError = ({ severity }: Problem): boolean => severity === "error";
export const problems = computed(() =>
  buildProblems.value.some(isError) ? buildProblems.value : [...stageProblems.value, ...buildProblems.value],
);
export const hasErrors = computed(() => problems.value.some(isError));

/** A build that overlapped a save could bring back the text from before it. */
const inTurn = queue();

/** The last revision of the disk that a build has seen. */
let built = 0;

const rebuild = coalesced(() =>
  inTurn(async () => {
    const id = project.value?.id;
    if (id === undefined) return;
    const texts = isLive.value ? [...drafts.value].map(([path, { text }]) => [path, text]) : [];
    const { files, problems, recipe, revision } = await call("build", {
      project: id,
      drafts: Object.fromEntries(texts),
    });
    if (id !== project.value?.id) return;
    built = revision;
    batch(() => {
      adopt(files);
      buildProblems.value = problems;
    });
    if (!recipe) return;
    // An edit that hangs the page must not run again after the reload.
    if (editedFiles.value.length > 0) remember(LIVE, false);
    show(recipe).finally(() => remember(LIVE, isLive.value));
  }).catch((error) => void (isConnected.value && complain(error))),
);

/** Saves every edited file. One that has changed on disk waits for the user to choose between the two. */
export async function save(): Promise<void> {
  const id = project.value?.id ?? "";
  const saveAll = async (): Promise<void> => {
    const names: string[] = [];
    for (const file of editedFiles.value) {
      const draft = drafts.value.get(file.path);
      const { version } = draft ? await call("save", { project: id, path: file.path, ...draft }) : {};
      if (!draft || !version) continue;
      settle(file, draft.text, version);
      names.push(file.name);
    }
    if (names.length > 0) announce(messages.saved(names));
    if (conflicts.value.length > 0) complain(messages.notSaved(conflicts.value[0].name));
  };
  await Promise.all([inTurn(saveAll).catch(complain), rebuild()]);
}

/** Saves over the version on disk that the user was told of. A later one is still safe. */
export function overwrite(file: ProjectFile): Promise<void> {
  rebase(file);
  return save();
}

/** Gives up a file's edits for the version on disk. */
export function discard({ path }: ProjectFile): void {
  setDraft(path, undefined);
  notice.value = undefined;
}

function openFromAddress(): void {
  const wanted = listings.value.find(({ id }) => `#${encodeURI(id)}` === location.hash) ?? listings.value[0];
  if (wanted === project.value) return;
  if (project.value) {
    stopInspecting();
    clearStage();
  }
  project.value = wanted;
  document.title = `${wanted.title} · Marchlight`;
  rebuild();
}

export function open(id: string): void {
  location.hash = encodeURI(id);
}

export async function start(): Promise<void> {
  listings.value = await call("list", {});
  addEventListener("hashchange", openFromAddress);
  openFromAddress();
  // The page's own save is news to the server too, and by then it has been built.
  watchFiles((revision) => inTurn(async () => void (revision > built && rebuild())));
  isLive.subscribe(rebuild);
  let typing: number | undefined;
  drafts.subscribe(() => {
    clearTimeout(typing);
    if (isLive.value) typing = window.setTimeout(rebuild, TYPING_MS);
  });
}
