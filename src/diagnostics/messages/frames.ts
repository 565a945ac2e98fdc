export const inMacro = (): string => "in the macro used here";
export const includedHere = (): string => "included from here";
