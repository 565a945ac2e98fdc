// Crowds of blended shapes, with soft shadows and occlusion, beside the plain shader for 1,000 of them on llvmpipe.
import { compileScene } from "marchlight/node";
import { crowdOf, crowdScene } from "./crowd.mjs";
import { playLlvmpipe, playOurs, SETTINGS } from "./shaders.mjs";

export async function benchScenes() {
  const rows = {};
  for (const [count, isMoving] of [
    [1000, false],
    [1000, true],
    [10_000, false],
  ]) {
    const shader = await compileScene(crowdScene(crowdOf(count), isMoving));
    rows[`${count} shapes${isMoving ? ", each moving" : ""}`] = { ms: Number((await playOurs(shader)).ms.toFixed(1)) };
    shader.dispose();
  }
  const passes = [{ code: crowdOf(1000).shader, inputs: [] }];
  const peer = playLlvmpipe(null) && playLlvmpipe({ ...SETTINGS, frames: 3, passes });
  if (peer) rows[`1000 shapes, plain shader on ${peer.name}`] = { ms: Math.round(peer.ms) };
  return rows;
}
