export interface ProjectOptions {
  /**
   * Gives a text file's content, or nothing if there is no such file. Without it no file is read. A path is the
   * including file's folder, or an include folder, joined by `/` to what the shader wrote.
   */
  readonly read?: (path: string) => string | undefined;
  /** Searched after the including file's own folder. */
  readonly includeFolders?: readonly string[];
  readonly defines?: Readonly<Record<string, string>>;
  /** For a sampler of the image pass, by its name or its number: a path, `self` or `keyboard`. Overrides the shader. */
  readonly channels?: Readonly<Record<string, string>>;
  /** The id or name of one shader in a JSON file that holds several. */
  readonly shader?: string;
}
