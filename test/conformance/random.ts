/** A seeded source of choices: a counter, scrambled by multiplying and shifting. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed, 0x2c1b3c6d);
  }

  word(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    const once = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return twice ^ (twice >>> 16);
  }

  between(low: number, high: number): number {
    return low + (high - low) * ((this.word() >>> 0) / 2 ** 32);
  }

  below(count: number): number {
    return Math.floor(this.between(0, count));
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  weighted<T>(choices: readonly (readonly [weight: number, choice: T])[]): T {
    return this.pick(choices.flatMap(([weight, choice]) => Array<T>(weight).fill(choice)));
  }
}
