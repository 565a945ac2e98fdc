import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Assembler, CONDITION, newLabel } from "../../src/targets/x64/assembler.ts";
import {
  AVX,
  EXTENSION,
  FUSED,
  GENERAL,
  moveIf,
  SHIFTS,
  SIMPLE,
  setIf,
  ZIPS,
} from "../../src/targets/x64/instructions.ts";
import { PROBE } from "../../src/targets/x64/probe.ts";

function disassemble(code) {
  const folder = mkdtempSync(join(tmpdir(), "marchlight-"));
  writeFileSync(join(folder, "code"), code);
  const flags = ["-D", "-b", "binary", "-m", "i386:x86-64", "-M", "intel", "--no-show-raw-insn"];
  const listing = execFileSync("objdump", [...flags, join(folder, "code")], { encoding: "utf8", maxBuffer: 1 << 26 });
  rmSync(folder, { recursive: true });
  const lines = Array.from(listing.matchAll(/^ *[0-9a-f]+:\t(.*)$/gm), ([, text]) => text);
  return lines.map((text) =>
    text
      .replace(/\w+ PTR /, "")
      .replace(/ +/g, " ")
      .trim(),
  );
}

/** Runs each `[text, write]` case, and holds what objdump reads against the text. */
function expectListing(cases) {
  const assembler = new Assembler();
  for (const [, write] of cases) write(assembler);
  expect(disassemble(assembler.finish())).toEqual(cases.map(([text]) => text));
}

const GENERAL_64 = "rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15".split(" ");
const hex = (n) => `${n < 0 ? "-" : "+"}0x${Math.abs(n).toString(16)}`;
const textOf = (operand) =>
  typeof operand === "number"
    ? `ymm${operand}`
    : `[${GENERAL_64[operand.base]}${operand.index === undefined ? "" : `+${GENERAL_64[operand.index]}*4`}${hex(operand.displacement)}]`;

const ADDRESSES = [1, 2, 4, 5, 8, 12, 13].flatMap((base) =>
  [undefined, 0, 9].flatMap((index) =>
    [0, 127, 128, -128, -129, 0x12345678].map((displacement) => ({ base, index, displacement })),
  ),
);
const OPERANDS = [0, 7, 8, 15, ADDRESSES[2], ADDRESSES.at(-1)];
const PAIRS = [
  [0, 1],
  [7, 8],
  [8, 7],
  [15, 14],
];

const BINARY = {
  fadd: "vaddps",
  fsub: "vsubps",
  fmul: "vmulps",
  fdiv: "vdivps",
  fmin: "vminps",
  fmax: "vmaxps",
  feq: "vcmpeqps",
  fne: "vcmpneqps",
  flt: "vcmplt_oqps",
  fle: "vcmple_oqps",
  fgt: "vcmpgt_oqps",
  fge: "vcmpge_oqps",
  iadd: "vpaddd",
  isub: "vpsubd",
  imul: "vpmulld",
  imin: "vpminsd",
  imax: "vpmaxsd",
  umin: "vpminud",
  umax: "vpmaxud",
  ieq: "vpcmpeqd",
  igt: "vpcmpgtd",
  ilt: "vpcmpgtd",
  and: "vandps",
  andNot: "vandnps",
  or: "vorps",
  xor: "vxorps",
};
const UNARY = {
  fsqrt: ["vsqrtps", ""],
  iabs: ["vpabsd", ""],
  itof: ["vcvtdq2ps", ""],
  fround: ["vroundps", ",0x8"],
  ffloor: ["vroundps", ",0x9"],
  fceil: ["vroundps", ",0xa"],
  ftrunc: ["vroundps", ",0xb"],
};

const threeOperands = (name, encoding, immediate) =>
  PAIRS.flatMap(([to, first]) =>
    OPERANDS.map((second) => [
      `${name} ymm${to},ymm${first},${textOf(second)}`,
      (a) => a.vex(encoding, to, first, second, immediate),
    ]),
  );

describe.skipIf(process.arch !== "x64" || process.platform !== "linux")("objdump reads back", () => {
  test("every simple instruction", () => {
    expect(Object.keys({ ...BINARY, ...UNARY }).sort()).toEqual(Object.keys(SIMPLE).sort());
    expectListing([
      ...Object.entries(BINARY).flatMap(([op, name]) => threeOperands(name, SIMPLE[op].encoding, SIMPLE[op].immediate)),
      ...Object.entries(UNARY).flatMap(([op, [name, suffix]]) =>
        OPERANDS.map((from) => [
          `${name} ymm9,${textOf(from)}${suffix}`,
          (a) => a.vex(SIMPLE[op].encoding, 9, 0, from, SIMPLE[op].immediate),
        ]),
      ),
    ]);
  });

  test("every fused form and shift", () => {
    const shifts = { shl: "vpsll", shr: "vpsrl", sar: "vpsra" };
    expectListing([
      ...Object.entries(FUSED).flatMap(([op, forms]) =>
        Object.entries(forms).flatMap(([form, encoding]) => threeOperands(`v${op}${form}ps`, encoding)),
      ),
      ...Object.entries(SHIFTS).flatMap(([op, { extension, byVector }]) => [
        ...threeOperands(`${shifts[op]}vd`, byVector),
        [`${shifts[op]}d ymm12,ymm9,0x17`, (a) => a.vex(AVX.shiftByImmediate, extension, 12, 9, 23)],
      ]),
    ]);
  });

  test("every shape of address", () => {
    expectListing(
      ADDRESSES.map((address) => [`vmovups ${textOf(address)},ymm11`, (a) => a.vex(AVX.vmovupsStore, 11, 0, address)]),
    );
  });

  test("moves, tests, shuffles and general instructions", () => {
    const at = { base: 1, index: undefined, displacement: 256 };
    const withImmediate = (opcode, extension) => (a) => {
      a.general(opcode, extension, at);
      a.int32(0x1234);
    };
    expectListing([
      ["vmovups ymm3,[rcx+0x100]", (a) => a.vex(AVX.vmovups, 3, 0, at)],
      ["vmovups xmm13,[rcx+0x100]", (a) => a.vex(AVX.vmovups128, 13, 0, at)],
      ["vmovups [rcx+0x100],xmm6", (a) => a.vex(AVX.vmovups128Store, 6, 0, at)],
      ["vmovss [rcx+0x100],xmm9", (a) => a.vex(AVX.vmovssStore, 9, 0, at)],
      ["vmovd eax,xmm10", (a) => a.vex(AVX.vmovdToGeneral, 10, 0, 0)],
      ["vbroadcastss ymm8,[rcx+0x100]", (a) => a.vex(AVX.vbroadcastss, 8, 0, at)],
      ["vinsertf128 ymm9,ymm9,[rcx+0x100],0x1", (a) => a.vex(AVX.vinsertf128, 9, 9, at, 1)],
      ["vextractf128 [rcx+0x100],ymm9,0x1", (a) => a.vex(AVX.vextractf128, 9, 0, at, 1)],
      ["vpextrd r8d,xmm15,0x3", (a) => a.vex(AVX.vpextrd, 15, 0, 8, 3)],
      ["vmovmskps r9d,ymm14", (a) => a.vex(AVX.vmovmskps, 9, 0, 14)],
      ["vgatherdps ymm1,[rcx+ymm4*4+0x100],ymm15", (a) => a.vex(AVX.vgatherdps, 1, 15, { ...at, index: 4 })],
      ["vgatherdps ymm9,[rcx+ymm12*4+0x100],ymm15", (a) => a.vex(AVX.vgatherdps, 9, 15, { ...at, index: 12 })],
      ["test [rcx+0x100],0x1234", withImmediate(GENERAL.unary, EXTENSION.test)],
      ...["lps", "hps", "lpd", "hpd"].flatMap((name, i) => threeOperands(`vunpck${name}`, ZIPS[i])),
      ["vtestps ymm9,ymm9", (a) => a.vex(AVX.vtestps, 9, 0, 9)],
      ["vblendvps ymm1,ymm2,ymm11,ymm12", (a) => a.vex(AVX.vblendvps, 1, 2, 11, 12 << 4)],
      ["vpermilps ymm1,ymm9,0xb1", (a) => a.vex(AVX.vpermilps, 1, 0, 9, 0xb1)],
      ["vperm2f128 ymm1,ymm9,ymm9,0x1", (a) => a.vex(AVX.vperm2f128, 1, 9, 9, 1)],
      ["vcvttps2dq ymm1,ymm15", (a) => a.vex(AVX.vcvttps2dq, 1, 0, 15)],
      ["mov r10,rsp", (a) => a.general(GENERAL.load, 10, 4, true)],
      ["mov [rcx+0x100],r9d", (a) => a.general(GENERAL.store, 9, at)],
      ["mov [rcx+0x100],0x1234", withImmediate(GENERAL.storeImmediate, 0)],
      ["add [rcx+0x100],0x1234", withImmediate(GENERAL.withImmediate, EXTENSION.add)],
      ["sub [rcx+0x100],0x1234", withImmediate(GENERAL.withImmediate, EXTENSION.sub)],
      ["cmp r8d,[rcx+0x100]", (a) => a.general(GENERAL.compare, 8, at)],
      ["and r8d,eax", (a) => a.general(GENERAL.and, 8, 0)],
      ...Object.entries({ add: "add", sub: "sub", multiply: "imul", or: "or", xor: "xor" }).map(([key, name]) => [
        `${name} eax,[rcx+0x100]`,
        (a) => a.general(GENERAL[key], 0, at),
      ]),
      ...["shl", "shr", "sar"].map((name) => [
        `${name} eax,0x5`,
        (a) => {
          a.general(GENERAL.shiftByImmediate, EXTENSION[name], 0);
          a.bytes(5);
        },
      ]),
      ["cmova eax,[rcx+0x100]", (a) => a.general(moveIf(CONDITION.above), 0, at)],
      ["setg al", (a) => a.general(setIf(CONDITION.greater), 0, 0)],
      ["movzx eax,al", (a) => a.general(GENERAL.zeroExtendByte, 0, 0)],
      ["neg eax", (a) => a.general(GENERAL.unary, EXTENSION.negate, 0)],
      ["test r8d,r8d", (a) => a.general(GENERAL.test, 8, 8)],
    ]);
  });

  test("jumps that land on their labels, across code inserted later", () => {
    const assembler = new Assembler();
    const [start, end] = [newLabel(), newLabel()];
    assembler.bind(start);
    assembler.jumpIf(CONDITION.less, end);
    assembler.defer(() => assembler.vex(AVX.vmovups, 1, 0, 2));
    assembler.call(end);
    assembler.jump(start);
    assembler.bind(end);
    assembler.return();
    expect(disassemble(assembler.finish())).toEqual(["jl 0x14", "vmovups ymm1,ymm2", "call 0x14", "jmp 0x0", "ret"]);
  });

  test("the CPU probe, whose early exits go to its last three instructions", () => {
    const listing = disassemble(PROBE);
    expect(listing.slice(-3)).toEqual(["mov eax,r8d", "pop rbx", "ret"]);
    expect(listing.filter((line) => line.startsWith("j"))).toEqual(
      Array(2).fill(`jne 0x${(PROBE.length - 5).toString(16)}`),
    );
    expect(listing).toContain("test ecx,0x18001000");
  });
});
