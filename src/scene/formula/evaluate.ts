import type { Scalar } from "./formula.ts";
import { operatorOf } from "./operators.ts";
import { type Meaning, mapMoving, type Routine, run } from "./routine.ts";

/** All that a scene's formulas depend on in one frame. A parameter that is not given has its initial value. */
export interface Moment {
  readonly time: number;
  readonly parameters?: ReadonlyMap<string, readonly number[]>;
}

export const START: Moment = { time: 0 };

/** Where a moving thing must be judged as a whole, it is judged at these moments. */
export const SOME_MOMENTS: readonly Moment[] = [0, 0.7, 1.6, 2.4, 3.3, 4.7, 5.9].map((time) => ({ time }));

export function evaluateRoutine(routine: Routine, moment: Moment, inputs: readonly number[] = []): number[] {
  let hosted: Map<Routine, number[]> | undefined;
  const meaning: Meaning<number> = (rule, operands) => {
    switch (rule.kind) {
      case "operator":
        return operatorOf(rule.name).evaluate(operands[0], operands[1], operands[2]);
      case "constant":
        return rule.value;
      case "time":
        return moment.time;
      case "parameter":
        return (moment.parameters?.get(rule.parameter.name) ?? rule.parameter.initial)[rule.component];
      case "call":
        return run(rule.body, operands, meaning)[0];
      case "hosted":
        hosted ??= new Map();
        if (!hosted.has(rule.body)) hosted.set(rule.body, run(rule.body, [], meaning));
        return hosted.get(rule.body) as number[];
      case "loop": {
        let state = operands.slice(0, rule.body.arity - 1);
        const captured = operands.slice(state.length);
        for (let turn = 0; turn < rule.turns; turn++) {
          const [goesOn, ...next] = run(rule.body, [turn, ...state, ...captured], meaning);
          if (!goesOn) break;
          state = next;
        }
        return state;
      }
      case "variable":
        return Number.NaN;
    }
  };
  return run(routine, inputs, meaning);
}

export const evaluate = (values: readonly Scalar[], moment: Moment): number[] =>
  mapMoving(values, (routine) => evaluateRoutine(routine, moment));
