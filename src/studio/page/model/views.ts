/** Whole-picture views. They are IR, so they are made on the thread that draws them. */
import { Inspector, type Target } from "../../../inspect/inspector.ts";
import type { ViewName } from "../../../inspect/views.ts";
import { CpuDevice } from "../../../render/cpu/device.ts";
import { LocalExecutor } from "../../../render/cpu/local-executor.ts";
import type { Playable } from "../../../render/playable.ts";
import type { FrameState } from "../../../render/state.ts";
import { type LoadOptions, showOf } from "../../../web/show.ts";
import type { Opened } from "../recipe.ts";

/** A view holds at any size. This one is only surveyed for the marching loop, and its buffers are drawn on the CPU. */
const SURVEYED = { width: 192, height: 108 };

const device = new CpuDevice(new LocalExecutor());

/** What a player needs to show a view. */
export async function viewOf(
  { source, options }: Opened,
  name: ViewName,
  state: FrameState | undefined,
  target: Target,
): Promise<[Playable, LoadOptions]> {
  const { program, loadMedia, pose } = await showOf(source, options);
  const inspector = new Inspector(device, program, { loadMedia });
  try {
    const frame = await inspector.open({
      size: SURVEYED,
      state: { time: 0, timeDelta: 1 / 60, ...state, frame: 0, mouse: undefined },
    });
    try {
      return [await frame.view(name, target), { loadMedia, pose }];
    } finally {
      frame.dispose();
    }
  } finally {
    inspector.dispose();
  }
}
