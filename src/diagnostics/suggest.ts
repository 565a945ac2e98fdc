/** The edits between two words. Swapping neighbours counts as one, since it is the commonest slip in typing. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [row, above] = [[i], rows[i - 1]];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + Number(a[i - 1] !== b[j - 1]), swapped);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

const LONGEST_NAME = 64;

/** A sentence to append to a message, if a candidate is close to `name`. The earliest of the closest wins. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  if (name.length > LONGEST_NAME) return "";
  let best: string | undefined;
  let bound = Math.min(Math.floor(name.length / 3), 3) + 1;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= bound) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance < bound) [best, bound] = [candidate, distance];
  }
  return best ? ` Did you mean \`${best}\`?` : "";
}
