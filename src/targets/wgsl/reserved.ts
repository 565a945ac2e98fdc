import type { Reserved } from "../text/names.ts";

/** WGSL's keywords and reserved words, and the predeclared names that generated source uses. */
export const RESERVED: Reserved = {
  keywords: `
    alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if let
    loop override requires return struct switch true var while NULL Self abstract active alignas alignof as asm
    asm_fragment async attribute auto await become binding_array cast catch class co_await co_return co_yield coherent
    column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate debugger
    decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough
    filter final finally friend from fxgroup get goto groupshared highp impl implements import inline instanceof
    interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new nil noexcept
    noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package packoffset
    partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref regardless
    register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static static_assert
    static_cast std subroutine super target template this thread_local throw trait try type typedef typeid typename
    typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield`,
  builtins: `
    array bool [fiu]32 f16 mat[234]x[234][fh]? vec[234][fhiu]? ptr sampler texture_(storage_)?(2d|3d|cube) function
    private read read_write storage uniform write rgba8unorm rgba32float abs a?(sin|cos|tan)h? all any arrayLength
    atan2 bitcast ceil clamp cross degrees determinant distance dot dpd[xy]Fine exp2? faceForward floor fract
    fwidthFine inverseSqrt length log2? max min mix normalize (un)?pack2x16(snorm|unorm|float) pow radians reflect
    refract round select sign smoothstep sqrt step texture(Dimensions|Load|NumLevels|Sample(Bias|Level|Grad)|Store)
    transpose trunc`,
};
