// In WebAssembly a panic ends in a trap and its message is never shown, so the message and its place are left out.

/** The standard library's functions that only panic. */
export const PANICS =
  /^(core|alloc)\b[\w:[\]]*::(panicking::|(panic_\w+|\w+_fail(ed)?|handle_(alloc_)?error|capacity_overflow)$)|PanicPayload>::take_box$/;

/** A `core::panic::Location` is four words: the address and the length of a source file's path, a line and a column. */
const LOCATION_BYTES = 16;
const SOURCE_PATH = /^[!-~]+\.rs\0$/;

/** Blanks each location, and its path, in data that is loaded at `address`. */
function blankLocations(data, address) {
  const blanks = [];
  for (let at = -address & 3; at + LOCATION_BYTES <= data.length; at += 4) {
    const start = data.readUInt32LE(at) - address;
    const end = start + data.readUInt32LE(at + 4);
    if (start >= 0 && end < data.length && SOURCE_PATH.test(data.toString("latin1", start, end + 1)))
      blanks.push([at, at + LOCATION_BYTES], [start, end]);
  }
  for (const [start, end] of blanks) data.fill(0, start, end);
}

/** A copy of a module that does not say where in the source each panic is. */
export function withoutPanicLocations(binaryen, bytes) {
  const copy = Buffer.from(bytes);
  const module = binaryen.readBinary(bytes);
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  const start = copy.indexOf(Buffer.from(data));
  blankLocations(copy.subarray(start, start + data.byteLength), offset);
  module.dispose();
  return copy;
}
