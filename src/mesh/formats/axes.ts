/** Turns vectors a quarter about X, from Y up to the Z up of printers. What faced the camera then faces their front. */
export function withZUp(vectors: Float32Array): Float32Array {
  const turned = vectors.slice();
  for (let i = 0; i < vectors.length; i += 3) {
    turned[i + 1] = 0 - vectors[i + 2];
    turned[i + 2] = vectors[i + 1];
  }
  return turned;
}
