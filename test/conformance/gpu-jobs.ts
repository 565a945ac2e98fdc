/** Fits the suite's jobs to GPUs, whose compilers are slow here and whose floats are not the interpreter's. */
import { zeroOf } from "../../src/ir/constants.ts";
import type { Operation } from "../../src/ir/nodes.ts";
import { type OperationName, resultTypeOf } from "../../src/ir/operations.ts";
import { type BasicType, nameOf, scalarKindsOf, type Type } from "../../src/ir/types.ts";
import { operandsOf, reachOf, walk } from "../../src/ir/walk.ts";
import { floatOfWord, wordOfFloat } from "../../src/ir/words.ts";
import type { Job } from "./job.ts";
import { type Column, numbersIn, type Trial } from "./trials.ts";
import { trialsOf } from "./values.ts";

/** No spelling depends on a vector's length or a matrix's size, except those of square matrices. */
const isSampled = (type: BasicType): boolean => /^(float|u?int|bool|.?vec2|mat2x3|mat3x2)$/.test(nameOf(type));

/** The constants that a compiler refuses somewhere, or that a target spells in a way of its own, and an ordinary one. */
const hasTellingConstants = ({ overload, rows, constants = [] }: Column): boolean =>
  constants.every((i) => [0, -1, 3, 32, Infinity].includes(numbersIn(overload.operands[i], rows[0][i])[0]));

/** A GPU has no code of its own for uniform values, so that trial is left out. */
export function gpuTrialsOf(operation: OperationName): Trial[] {
  const keepsAll = /^(determinant|inverse|cross)$/.test(operation);
  return trialsOf(operation).flatMap(({ columns: all, isUniform }) => {
    const columns = all
      .filter(({ overload }) => keepsAll || overload.operands.every(isSampled))
      .filter(hasTellingConstants);
    return isUniform || columns.length === 0 ? [] : { columns };
  });
}

const EXACT =
  /^(add|sub|mul|rem|neg|[eglnt][eqt]|and|x?or|not|sh[lr]|any|all|select|to.*|abs|sign|min|max|floor|step|dot|matmul|outerProduct|transpose)$/;
const STAND_INS: OperationName[] = ["sub", "max", "dot", "neg", "toFloat", "toInt", "toUint", "toBool"];

/** Puts an operation that is exact on whole numbers in place of one that is not, on the same operands if it can. */
function makeExact(instruction: Operation): void {
  const { operation, operands, type } = instruction;
  if (EXACT.test(operation) || (operation === "div" && (type as BasicType).scalar !== "float")) return;
  for (const kept of [operands.slice(0, 2), operands.slice(0, 1), [zeroOf(type)]]) {
    const standIn = STAND_INS.find(
      (name) =>
        resultTypeOf(
          name,
          kept.map((operand) => operand.type),
        ) === type,
    );
    if (standIn) return void Object.assign(instruction, { operation: standIn, operands: kept });
  }
}

function makeWhole(type: Type, words: { [index: number]: number; length: number }): void {
  const kinds = scalarKindsOf(type);
  for (let i = 0; i < words.length; i++) {
    if (kinds[i % kinds.length] === "float") words[i] = wordOfFloat(Math.ceil(floatOfWord(words[i])) % 16 || 0);
  }
}

/** Changes a random program so that its floats are all small whole numbers, on which every GPU is exact. */
export function madeExact(job: Job): Job {
  const { functions, uniforms, buffersRead } = reachOf(job.compute);
  for (const { name, type } of uniforms) makeWhole(type, job.uniforms.get(name));
  for (const { name, element } of buffersRead) makeWhole(element, job.buffers.get(name));
  for (const { body } of functions) {
    walk(body, (statement) => {
      if (statement.kind === "operation") makeExact(statement);
      for (const operand of operandsOf(statement)) {
        if (operand.kind === "constant") makeWhole(operand.type, operand.words as number[]);
      }
    });
  }
  return job;
}
