/** From a 2D shape in the xy plane to a body. */
import { add, max, neg } from "../formula/arithmetic.ts";
import type { Scalar } from "../formula/formula.ts";
import { normalized } from "./fold.ts";
import { createForm, type Form } from "./form.ts";
import { cornerDistance } from "./functions.ts";

/** Along z, to `reach` on either side. */
export function extrude(flat: Form, reach: Scalar): Form {
  const profile = normalized(flat);
  const { extent } = profile;
  return createForm({
    kind: "extrude",
    numbers: [reach],
    children: [profile],
    extent: { ...extent, min: extent.min.with(2, neg(reach)), max: extent.max.with(2, reach) },
    write: ({ b, sampling, child }, p, [reach]) =>
      sampling.mapDistance(child(b.vector(p.swizzle("xy"), 0)), (distance) =>
        cornerDistance(b.vector(distance, p.z.abs().sub(reach))),
      ),
  });
}

/** About the y axis, with the profile's own origin `offset` away from it. */
export function revolve(profile: Form, offset: Scalar): Form {
  const { extent } = profile;
  const radius = max(add(extent.max[0], offset), 0);
  return createForm({
    kind: "revolve",
    numbers: [offset],
    children: [profile],
    extent: { ...extent, min: [neg(radius), extent.min[1], neg(radius)], max: [radius, extent.max[1], radius] },
    write: ({ b, child }, p, [offset]) => child(b.vector(p.swizzle("xz").length().sub(offset), p.y, 0)),
  });
}
