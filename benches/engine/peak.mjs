// Bare SIMD arithmetic in wasm: no memory is touched, and twelve chains keep every pipe busy.
import binaryen from "binaryen";

const CHAINS = Array.from({ length: 12 }, (_, i) => i);
const UNROLLED = 4;
const each = (write) => CHAINS.map(write).join(" ");

const step = (i) => `(local.set $v${i} (f32x4.${i % 2 ? "add" : "mul"} (local.get $v${i}) (local.get $by)))`;
const SOURCE = `(module (func (export "run") (param $turns i32) (param $one f32) (result f32)
  (local $by v128) ${each((i) => `(local $v${i} v128)`)}
  (local.set $by (f32x4.splat (local.get $one)))
  ${each((i) => `(local.set $v${i} (f32x4.splat (f32.add (f32.const ${i}) (local.get $one))))`)}
  (loop $turn
    ${each(step).repeat(UNROLLED)}
    (br_if $turn (local.tee $turns (i32.sub (local.get $turns) (i32.const 1)))))
  ${each((i) => `(local.set $by (f32x4.add (local.get $by) (local.get $v${i})))`)}
  (f32x4.extract_lane 0 (local.get $by))))`;

/** A function that executes this many four-lane additions and multiplications. */
export function arithmeticLoop(instructions) {
  const module = binaryen.parseText(SOURCE);
  module.setFeatures(binaryen.Features.SIMD128);
  const { run } = new WebAssembly.Instance(new WebAssembly.Module(module.emitBinary())).exports;
  return () => run(instructions / (UNROLLED * CHAINS.length), 1);
}
