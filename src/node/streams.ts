/** Settles when the stream has no more use for `bytes`, so that they need no copy. */
export function writeTo(stream: NodeJS.WritableStream, bytes: Uint8Array | string): Promise<void> {
  // The callback reports the failure; unheard, the event would end the process as well.
  if (stream.listenerCount("error") === 0) stream.on("error", () => {});
  return new Promise((resolve, reject) => stream.write(bytes, (error) => (error ? reject(error) : resolve())));
}
