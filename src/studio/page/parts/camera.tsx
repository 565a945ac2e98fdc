/** The camera, as code to paste into the source. */
import type { JSX } from "preact";
import * as messages from "../../../diagnostics/messages/studio.ts";
import { gap } from "../../../ir/vec3.ts";
import type { Pose } from "../../../scene/picture/lens.ts";
import { announce, complain } from "../model/notices.ts";
import { camera, player, shown } from "../model/stage.ts";
import { Icon } from "./icons.tsx";

function codeOf({ position, target, fov }: Pose, isScene: boolean): string {
  const digits = Math.max(2, 2 - Math.floor(Math.log10(gap(position, target) || 1)));
  const [from, to] = [position, target].map((point) => point.map((at) => Number(at.toFixed(digits))).join(", "));
  return isScene
    ? `position: [${from}],\ntarget: [${to}],\nfov: ${Number(fov.toPrecision(4))},`
    : `vec3 eye = vec3(${from});\nvec3 target = vec3(${to});`;
}

export function Camera(): JSX.Element | null {
  if (!camera.value) return null;
  const code = codeOf(camera.value, shown.value?.recipe.kind === "scene");
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(code).then(() => announce(messages.copied()), complain);
  return (
    <section class="camera">
      <h2>Camera</h2>
      <pre>{code}</pre>
      <div>
        <button type="button" class="button" onClick={copy}>
          <Icon name="copy" />
          Copy as code
        </button>
        <button type="button" class="button" onClick={() => player.resetCamera()}>
          <Icon name="reset" />
          Reset
        </button>
      </div>
      <p class="aside">Drag the picture to orbit, with Shift to pan. Scroll or pinch to zoom.</p>
    </section>
  );
}
