const count = (n: number): string => n.toLocaleString("en-US");

export const expandsTooFar = (name: string, limit: number): string =>
  `one call of '${name}' expands to more than ${count(limit)} operations, without counting loops; ` +
  "functions that each call the next several times multiply in size";

export const programTooLarge = (limit: number): string =>
  `the program needs more than ${count(limit)} instructions, which is past the compiler's limit`;

export const variablesTooLarge = (limit: number): string =>
  `the arrays that each pixel needs hold more than ${count(limit)} numbers in all`;
