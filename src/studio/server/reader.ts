/** How a build reaches files. What it reads becomes part of the project, and is watched. */
export interface Reader {
  /** The text with any unsaved edits, or nothing if there is no such file. */
  read(name: string): string | undefined;
  watch(path: string): void;
}
