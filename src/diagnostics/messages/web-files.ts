export const addressAsText = (text: string): string =>
  `A string is taken as a shader's text. To fetch a file, pass \`new URL(${JSON.stringify(text)}, location.href)\`.`;

export const cannotFetch = (address: string, cause: string): string => `Cannot fetch ${address}: ${cause}.`;

export const notFound = (address: string): string => cannotFetch(address, "the server has no such file");

export const notJavaScript = (address: string): string =>
  `${address} is not served as JavaScript. A TypeScript scene needs a bundler, or a server such as Vite's.`;

export const noMedia = (channel: string, path: string): string =>
  `${channel} needs ${path}. Say where it is with \`base\` or \`locate\`, or set \`placeholderMedia\`.`;

export const liveMedia = (channel: string, medium: string): string =>
  `${channel} is live ${medium} input, which a player does not supply. Set \`placeholderMedia\` to draw without it.`;

export const notForPages = (reason: string): string =>
  `${reason}. An exported scene runs in the browser, so it cannot use Node's modules.`;

export const canvasLabel = (): string => "Ray-marched picture";
