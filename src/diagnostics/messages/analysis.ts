const LISTED = 12;

function choices(candidates: readonly string[]): string {
  if (candidates.length === 0) return " No function here takes a vec3 and returns a float.";
  const names = candidates.slice(-LISTED).map((name) => `\`${name}\``);
  return ` These take a point: ${names.join(", ")}${candidates.length > LISTED ? ", and more" : ""}.`;
}

export const noField = (candidates: readonly string[]): string =>
  `Could not tell which function is the distance field. Name it with --function.${choices(candidates)}`;

export const noSuchFunction = (name: string, candidates: readonly string[]): string =>
  `The shader uses no function named \`${name}\`.${choices(candidates)}`;

export const takesNoPoint = (name: string): string => `\`${name}\` takes no vec3, so it cannot be a distance function.`;

export const givesNoFloat = (name: string, result: string): string =>
  `\`${name}\` is not a distance: the function returns ${result}. Name a float, such as \`map\`, \`map.y\` or \`map.dist\`.`;
