import { Formula, formulaOf } from "./formula.ts";
import { type Routine, record } from "./routine.ts";
import { type Vec3, Vector, vector } from "./vector.ts";

/** A polynomial that permutes 0 to 288. Every value on the way is a whole number that a float holds exactly. */
function shuffle(n: Formula): Formula {
  const scrambled = n.mul(34).add(10).mul(n);
  return scrambled.sub(scrambled.add(0.5).div(289).floor().mul(289));
}

/** Random heights at whole coordinates, eased between them along one axis after another. */
function valueNoise(p: Vector): Formula {
  const cell = p.floor().map((part) => part.sub(part.add(0.5).div(289).floor().mul(289)));
  const weights = p.fract().map((part) => part.smoothstep(0, 1));
  const along = (axes: readonly ("x" | "y" | "z")[], seed: Formula): Formula => {
    if (axes.length === 0) return seed;
    const [low, high] = [0, 1].map((side) => along(axes.slice(1), shuffle(seed.add(cell[axes[0]]).add(side))));
    return high.sub(low).mul(weights[axes[0]]).add(low);
  };
  return along(["x", "y", "z"], formulaOf(0)).div(144).sub(1);
}

/** Neighbouring heights differ by 2 at most, and the easing is 1.5 at its steepest. */
const NOISE_SLOPE = 3;

let body: Routine | undefined;

/** Smooth noise from -1 to 1, with features about 1 apart. It is the same on every device. */
export function noise(position: Vec3): Formula {
  body ??= record(3, (p) => [valueNoise(new Vector(p))]);
  const operands = [...vector("The argument of noise", position).map(formulaOf), ...body.captured];
  return new Formula({ kind: "call", name: "valueNoise", body, size: 1, slope: NOISE_SLOPE }, operands);
}
