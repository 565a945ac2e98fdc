/** Runs x64 kernels, through `koffi`. */
import type * as Koffi from "koffi";
import type { Kernel } from "../lanes/kernel.ts";
import type { LoadedKernel } from "../render/cpu/runner.ts";
import { PROBE } from "../targets/x64/probe.ts";
import { requireNative } from "./package.ts";

/** The system's calls for pages of memory. Pages start writable, and sealing trades that for being executable. */
interface Pages {
  allocate(bytes: number): bigint | undefined;
  seal(address: bigint, bytes: number): boolean;
  free(address: bigint, bytes: number): void;
}

function posixPages(koffi: typeof Koffi): Pages {
  const [READ, WRITE, EXECUTE, PRIVATE] = [1, 2, 4, 2];
  const anonymous = process.platform === "linux" ? 0x20 : 0x1000;
  const libc = koffi.load(null);
  const mmap = libc.func("intptr_t mmap(void *, size_t, int, int, int, int64_t)");
  const mprotect = libc.func("int mprotect(void *, size_t, int)");
  const munmap = libc.func("int munmap(void *, size_t)");
  return {
    allocate(bytes) {
      const address = BigInt(mmap(null, bytes, READ | WRITE, PRIVATE | anonymous, -1, 0));
      return address === -1n ? undefined : address;
    },
    seal: (address, bytes) => mprotect(address, bytes, READ | EXECUTE) === 0,
    free: munmap,
  };
}

function windowsPages(koffi: typeof Koffi): Pages {
  const [COMMIT_AND_RESERVE, RELEASE, READ_WRITE, EXECUTE_READ] = [0x3000, 0x8000, 0x04, 0x20];
  const kernel32 = koffi.load("kernel32.dll");
  const allocate = kernel32.func("uintptr_t VirtualAlloc(void *, size_t, uint32_t, uint32_t)");
  const protect = kernel32.func("int VirtualProtect(void *, size_t, uint32_t, _Out_ uint32_t *)");
  const free = kernel32.func("int VirtualFree(void *, size_t, uint32_t)");
  return {
    allocate: (bytes) => BigInt(allocate(null, bytes, COMMIT_AND_RESERVE, READ_WRITE)) || undefined,
    seal: (address, bytes) => protect(address, bytes, EXECUTE_READ, [0]) !== 0,
    free: (address) => free(address, 0, RELEASE),
  };
}

interface Host {
  readonly koffi: typeof Koffi;
  readonly pages: Pages;
  readonly signature: Koffi.TypeObject;
}

let host: Host | undefined;

/** Each thread loads a library for itself, without which `koffi.call` crashes in a worker. */
function openHost(): Host {
  const koffi = requireNative("koffi");
  const pages = process.platform === "win32" ? windowsPages(koffi) : posixPages(koffi);
  return { koffi, pages, signature: koffi.proto("int", ["void *", "void *"]) };
}

function install(code: Uint8Array): { call(first: bigint | null, second: bigint | null): number; free(): void } {
  host ??= openHost();
  const { koffi, pages, signature } = host;
  let address = pages.allocate(code.length);
  if (address === undefined) throw new Error("there is no memory for machine code");
  const free = (): void => {
    if (address !== undefined) pages.free(address, code.length);
    address = undefined;
  };
  koffi.encode(address, koffi.array("uint8_t", code.length), code);
  if (!pages.seal(address, code.length)) {
    free();
    throw new Error("the system refuses executable memory");
  }
  return {
    call(first, second) {
      if (address === undefined) throw new Error("the kernel has been disposed of");
      return koffi.call(address, signature, first, second);
    },
    free,
  };
}

function findObstacle(): string | undefined {
  if (process.arch !== "x64") return `this machine is ${process.arch}, not x64`;
  try {
    const probe = install(PROBE);
    const isCapable = probe.call(null, null) === 1;
    probe.free();
    return isCapable ? undefined : "this CPU lacks AVX2 or FMA";
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "MODULE_NOT_FOUND" ? "the optional package koffi is not installed" : message.split("\n")[0];
  }
}

let verdict: { obstacle: string | undefined } | undefined;

/** Why x64 kernels cannot run in this process, if they cannot. */
export function nativeObstacle(): string | undefined {
  verdict ??= { obstacle: findObstacle() };
  return verdict.obstacle;
}

export function loadNative({ code }: Kernel, heap: WebAssembly.Memory): LoadedKernel {
  const { call, free } = install(code);
  const { koffi } = host as Host;
  return {
    run(scratch) {
      const base = koffi.address(new Uint8Array(heap.buffer));
      return call(base + BigInt(scratch), base) === 1;
    },
    dispose: free,
  };
}
