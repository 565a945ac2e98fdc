const LONGEST = 48;

/** Turns any text into an identifier that both languages accept, reserved words aside. */
function identifierOf(hint: string): string {
  const words = hint.slice(0, LONGEST).match(/[a-z\d]+/gi) ?? [];
  const name = words.join("_").replace(/^(web)?gl(_|$)/i, "");
  return /^[a-z]/i.test(name) ? name : `v${name}`;
}

/** Hands out distinct identifiers. A function's names never hide its module's, whichever are claimed first. */
export class Names {
  private readonly reserved: RegExp;
  private readonly outer: Names | undefined;
  private readonly taken: Set<string>;
  private readonly takenWithin = new Set<string>();
  private readonly suffixes = new Map<string, number>();
  private readonly claimed: string[] = [];

  constructor(reserved: RegExp, taken: Iterable<string> = [], outer?: Names) {
    this.reserved = reserved;
    this.taken = new Set(taken);
    this.outer = outer;
  }

  inner(): Names {
    return new Names(this.reserved, [], this);
  }

  /** Stops these names being given here, while inner scopes may still have them. */
  keepForLocals(names: readonly string[]): void {
    for (const name of names) this.takenWithin.add(name);
  }

  claim(hint: string): string {
    const stem = identifierOf(hint);
    let name = stem;
    while (
      this.reserved.test(name) ||
      this.taken.has(name) ||
      this.takenWithin.has(name) ||
      this.outer?.taken.has(name)
    ) {
      const suffix = (this.suffixes.get(stem) ?? 0) + 1;
      this.suffixes.set(stem, suffix);
      name = /\d$/.test(stem) ? `${stem}_${suffix}` : stem + suffix;
    }
    this.taken.add(name);
    this.claimed.push(name);
    this.outer?.takenWithin.add(name);
    return name;
  }

  /** Frees the names that `write` claims, as a closing brace does. */
  scoped<T>(write: () => T): T {
    const start = this.claimed.length;
    const result = write();
    for (const name of this.claimed.splice(start)) this.taken.delete(name);
    return result;
  }
}

/** Lists of words, any of which may be a pattern, with spaces between them. A struct's member may hide a built-in. */
export interface Reserved {
  readonly keywords: string;
  readonly builtins: string;
}

export const wordPattern = (words: string): RegExp => new RegExp(`^(${words.trim().replace(/\s+/g, "|")})$`);
