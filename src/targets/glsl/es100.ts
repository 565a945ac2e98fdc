/** GLSL ES 1.00, for hosts on WebGL 1. It can say only part of the IR. */
import { constantOfWords } from "../../ir/constants.ts";
import type { Constant, Sample } from "../../ir/nodes.ts";
import type { OperationName } from "../../ir/operations.ts";
import { type BasicType, nameOf, sizeOf, vectorOf } from "../../ir/types.ts";
import { pick } from "../../ir/typing.ts";
import { binary, type Code, call, primary } from "../text/code.ts";
import { convert, partwise, polyfill, type Spelling, type Spellings } from "../text/spelling.ts";
import { GlslModule } from "./module.ts";
import { SPELLINGS } from "./spellings.ts";

/** Its message names what the language lacks. */
export class BeyondEs100 extends Error {}

function lack(feature: string): never {
  throw new BeyondEs100(feature);
}

const missing: Spelling = ({ operation }) => lack(`\`${operation}\``);

/** A shift by a constant, or a mask of low bits, is arithmetic with a power of two. */
const bitsByArithmetic: Spelling = (site) => {
  const { operation, type, operands } = site;
  const [value, given] = operands;
  const constant = given?.type.kind === "scalar" ? (given.numbers?.[0] ?? NaN) : NaN;
  const bits = operation === "and" ? Math.log2(constant + 1) : constant;
  if (!/^(and|sh[lr])$/.test(operation) || !Number.isInteger(bits) || bits < 0 || bits > 24) lack("bitwise operators");
  if (operation === "shl") return binary(value, "*", primary(`${2 ** bits}`));
  const [x, power] = [convert(site, vectorOf("float", sizeOf(type)), value), primary(`${2 ** bits}.0`)];
  return convert(site, type, operation === "and" ? call("mod", x, power) : call("floor", binary(x, "/", power)));
};

const logical: Spelling = (site) => {
  if (site.type.scalar !== "bool") return bitsByArithmetic(site);
  return (site.type.kind === "scalar" ? SPELLINGS[site.operation] : partwise)(site);
};

/** These functions take only floats, which hold every integer that this language promises to. */
const throughFloats: Spelling = (site) => {
  if (site.type.scalar === "float") return SPELLINGS[site.operation](site);
  const operands = site.operands.map((operand) => {
    const type = vectorOf("float", sizeOf(operand.type));
    return { ...convert(site, type, operand), type };
  });
  return convert(
    site,
    site.type,
    SPELLINGS[site.operation]({ ...site, type: vectorOf("float", sizeOf(site.type)), operands }),
  );
};

const each = (names: readonly OperationName[], spelling: Spelling): Partial<Spellings> =>
  Object.fromEntries(names.map((name) => [name, spelling]));

const ES100_SPELLINGS: Spellings = {
  ...SPELLINGS,
  ...each(["and", "or", "xor", "not", "shl", "shr"], logical),
  ...each(["abs", "sign", "min", "max", "clamp"], throughFloats),
  ...each(["determinant", "inverse", "outerProduct"], missing),
  ...each(["floatBitsToInt", "intBitsToFloat", "isnan", "isinf", "asinh", "acosh", "atanh"], missing),
  ...each(["floatBitsToUint", "packSnorm2x16", "packUnorm2x16", "packHalf2x16"], missing),
  select: (site) => (site.operands[0].type.kind === "scalar" ? SPELLINGS.select : partwise)(site),
  transpose: polyfill((type, matrix) => {
    const columns = matrix.parts();
    return matrix.builder.construct(
      type,
      columns.map((_, row) => matrix.builder.vector(...columns.map((column) => column.at(row)))),
    );
  }),
  trunc: polyfill((_, x) => x.sign().mul(x.abs().floor())),
  round: polyfill((_, x) => x.add(0.5).floor().sub(x.mod(2).eq(0.5).toFloat())),
  sinh: polyfill((_, x) => x.exp().sub(x.neg().exp()).mul(0.5)),
  cosh: polyfill((_, x) => x.exp().add(x.neg().exp()).mul(0.5)),
  tanh: polyfill((_, x) => {
    const growth = x.clamp(-10, 10).mul(2).exp();
    return growth.sub(1).div(growth.add(1));
  }),
};

export class Es100Module extends GlslModule {
  override readonly spellings = ES100_SPELLINGS;
  override readonly mostTurns = 65_536;
  /** Statements that `main` must run first. */
  readonly setup: string[] = [];

  protected override basicName(type: BasicType): string {
    if (type.scalar === "uint") lack("unsigned integers");
    return type.kind === "matrix" && type.rows !== type.columns ? lack("matrices that are not square") : nameOf(type);
  }

  protected override arrayName(): never {
    lack("arrays as values");
  }

  protected override floatOfBits(): never {
    lack("infinite constants");
  }

  override clampIndex(): never {
    lack("computed indices");
  }

  /** An array has no constructor, so a table is filled element by element. */
  override constant(constant: Constant): Code {
    const { type, words } = constant;
    if (type.kind !== "array") {
      this.typeName(type);
      return super.constant(constant);
    }
    const element = this.typeName(type.element);
    return primary(
      this.once(`${element} table ${words}`, () => {
        const name = this.names.claim("table");
        this.declarations.push(`${element} ${name}[${type.length}];`);
        for (let part = 0; part < type.length; part++) {
          const value = this.constant(constantOfWords(type.element, pick(words, type, { kind: "part", part })));
          this.setup.push(`${name}[${part}] = ${value.text};`);
        }
        return name;
      }),
    );
  }

  override sample({ texture, mode, offset }: Sample, [coordinate, bias]: readonly Code[]): Code {
    if (mode !== "bias" || offset || texture.dimension === "3d") lack("this kind of texture lookup");
    const name = texture.dimension === "2d" ? "texture2D" : "textureCube";
    return call(name, primary(this.nameOf(texture)), coordinate, ...(bias.text === "0.0" ? [] : [bias]));
  }
}
