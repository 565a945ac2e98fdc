const expected = (what: string, found: string): string =>
  `Expected ${what}, but ${found ? `found \`${found}\`` : "the text ends here"}.`;
export const expectedName = (found: string): string => expected("a name", found);
export const expectedType = (found: string): string => expected("a type", found);
export const expectedExpression = (found: string): string => expected("an expression", found);
export const expectedToken = (token: string, found: string): string => expected(`\`${token}\``, found);
export const unclosedBrace = (): string => "This `{` is never closed.";
export const braceInitializer = (): string =>
  "GLSL ES has no `{…}` initialisers. Use a constructor, such as `float[](1.0, 2.0)`.";
export const reservedWord = (name: string): string => `\`${name}\` is a reserved word in GLSL, so it cannot be a name.`;
export const reservedName = (name: string): string =>
  `The name \`${name}\` is reserved, as are all that hold \`__\` or start with \`gl_\` or \`webgl_\`.`;
export const badNumber = (text: string): string =>
  `\`${text}\` is not a number.${/^\d+f$/i.test(text) ? ` Write \`${text.slice(0, -1)}.0\`.` : ""}`;
export const integerTooLarge = (text: string): string => `\`${text}\` does not fit in 32 bits.`;
export const nestedTooDeeply = (limit: number): string => `The code is nested here past the limit of ${limit} levels.`;
export const qualifierOrder = (qualifier: string, earlier: string): string =>
  `\`${qualifier}\` cannot follow \`${earlier}\`.`;
export const arrayOfArrays = (): string => "GLSL ES 3.00 has no arrays of arrays.";
export const localFunction = (): string =>
  "A function cannot be declared inside another. Is a `}` missing above this line?";
export const labelOutsideSwitch = (label: string): string => `\`${label}\` must stand directly inside a \`switch\`.`;
export const statementBeforeLabel = (): string => "A `switch` must start with `case` or `default`.";
export const emptyLastCase = (): string => "The last label of a `switch` needs a statement after it.";
export const needsVersion300 = (feature: string): string =>
  `\`${feature}\` needs GLSL ES 3.00. Start the file with \`#version 300 es\`.`;
export const elseWithoutIf = (): string => "This `else` has no `if`. Look for a stray `;` or missing braces above it.";
export const outsideFunction = (): string =>
  "This stands outside any function. Is a `{` missing above it, or is there one `}` too many?";
