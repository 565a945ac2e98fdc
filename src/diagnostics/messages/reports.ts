export const inMacro = (): string => "in the macro used here";
export const includedHere = (): string => "included from here";
export const tooManyErrors = (count: number): string => `There are more errors than these first ${count}.`;
