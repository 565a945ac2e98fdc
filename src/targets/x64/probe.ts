/** `int probe(void)`: 1 if the CPU has AVX2 and FMA and the system saves their registers. It suits both conventions. */
export const PROBE = Uint8Array.from(
  [
    [0x53], // push rbx
    [0x45, 0x31, 0xc0], // xor r8d, r8d
    [0xb8, 1, 0, 0, 0], // mov eax, 1
    [0x0f, 0xa2], // cpuid
    [0xf7, 0xd1], // not ecx
    [0xf7, 0xc1, 0x00, 0x10, 0x00, 0x18], // test ecx, FMA | OSXSAVE | AVX
    [0x75, 27], // jnz done
    [0x31, 0xc9], // xor ecx, ecx
    [0x0f, 0x01, 0xd0], // xgetbv
    [0xf7, 0xd0], // not eax
    [0xa8, 0x06], // test al, XMM | YMM
    [0x75, 16], // jnz done
    [0xb8, 7, 0, 0, 0], // mov eax, 7
    [0x0f, 0xa2], // cpuid
    [0xc1, 0xeb, 5], // shr ebx, 5 (AVX2)
    [0x83, 0xe3, 1], // and ebx, 1
    [0x41, 0x89, 0xd8], // mov r8d, ebx
    [0x44, 0x89, 0xc0], // done: mov eax, r8d
    [0x5b], // pop rbx
    [0xc3], // ret
  ].flat(),
);
