export const loopLimitReached = (limit: number): string =>
  `This loop was still running after ${limit.toLocaleString("en-US")} turns. Check that its condition can become false.`;
