// Unpacks the module. Browsers have only gzip of their own, with which every page would be 1.2 MB larger.
//
// This is LZMA with four bits of literal context and none of position, as module/build.py writes it.

/** Where each group of adaptive probabilities begins. Literals have 768 for each context. */
const IS_MATCH = 0, IS_REPEAT = 12, IS_NOT_FIRST = 24, IS_NOT_SECOND = 36, IS_NOT_THIRD = 48, IS_LONG = 60;
const SLOT = 72, SPECIAL = 328, ALIGN = 456, LENGTH = 472, REPEAT_LENGTH = 748, LITERAL = 1024;
/** The range decoder's state, in 32 bits each. */
const RANGE = 0, CODE = 1, NEXT = 2;

const chances = new Uint16Array(LITERAL + 16 * 768);
const coder = new Int32Array(3);
let input = new Uint8Array();

function refill() {
  if (coder[RANGE] >>> 24) return;
  coder[RANGE] <<= 8;
  coder[CODE] = (coder[CODE] << 8) | input[coder[NEXT]++];
}

/** @param {number} model */
function bit(model) {
  refill();
  const chance = chances[model];
  const bound = Math.imul(coder[RANGE] >>> 11, chance);
  if (coder[CODE] >>> 0 < bound >>> 0) {
    coder[RANGE] = bound;
    chances[model] = chance + ((2048 - chance) >> 5);
    return 0;
  }
  coder[RANGE] -= bound;
  coder[CODE] -= bound;
  chances[model] = chance - (chance >> 5);
  return 1;
}

/** One that is as likely to be either. */
function plainBit() {
  refill();
  coder[RANGE] >>>= 1;
  if (coder[CODE] >>> 0 < coder[RANGE]) return 0;
  coder[CODE] -= coder[RANGE];
  return 1;
}

/**
 * Goes down a tree of probabilities, from `node` to a leaf. Most bits are read here, so it has no branch on them.
 * @param {number} models
 * @param {number} node
 * @param {number} leaves
 */
function descend(models, node, leaves) {
  let range = coder[RANGE], code = coder[CODE];
  while (node < leaves) {
    if (!(range >>> 24)) {
      range <<= 8;
      code = (code << 8) | input[coder[NEXT]++];
    }
    const chance = chances[models + node];
    const bound = Math.imul(range >>> 11, chance);
    // All ones if the bit is 1. The chance then falls by a 32nd, rounded down, as in `bit`.
    const ones = -Number(code >>> 0 >= bound >>> 0) | 0;
    range = (bound + ((range - bound - bound) & ones)) | 0;
    code = (code - (bound & ones)) | 0;
    chances[models + node] = chance + ((2048 - (2017 & ones) - chance) >> 5);
    node = (node << 1) - ones;
  }
  coder[RANGE] = range;
  coder[CODE] = code;
  return node - leaves;
}

/**
 * A number, from its highest bit down.
 * @param {number} models
 * @param {number} bits
 */
function tree(models, bits) {
  return descend(models, 1, 1 << bits);
}

/**
 * The same, from its lowest bit up.
 * @param {number} models
 * @param {number} bits
 */
function reversedTree(models, bits) {
  let value = 0;
  for (let place = 0, node = 1; place < bits; place++) {
    node = (node << 1) | bit(models + node);
    value |= (node & 1) << place;
  }
  return value;
}

/** @param {number} models */
function matchLength(models) {
  if (!bit(models)) return 2 + tree(models + 2, 3);
  return bit(models + 1) ? 18 + tree(models + 18, 8) : 10 + tree(models + 10, 3);
}

/** @param {number} length */
function matchDistance(length) {
  const slot = tree(SLOT + 64 * Math.min(length - 2, 3), 6);
  if (slot < 4) return slot + 1;
  const bits = (slot >> 1) - 1;
  const base = (2 | (slot & 1)) << bits;
  if (slot < 14) return base + reversedTree(SPECIAL + base - slot, bits) + 1;
  let middle = 0;
  for (let left = bits - 4; left > 0; left--) middle = (middle << 1) | plainBit();
  return base + (middle << 4) + reversedTree(ALIGN, 4) + 1;
}

/**
 * @param {number} previous
 * @param {number} expected After a match, the byte that would have gone on with it, and otherwise -1.
 */
function literal(previous, expected) {
  const models = LITERAL + 768 * (previous >> 4);
  let node = 1;
  for (let place = 7, agrees = expected >= 0; agrees && place >= 0; place--) {
    const expectedBit = (expected >> place) & 1;
    node = (node << 1) | bit(models + 256 * (1 + expectedBit) + node);
    agrees = (node & 1) === expectedBit;
  }
  return descend(models, node, 256);
}

/**
 * The pieces of a file, which can be unpacked at the same time. Each comes after its length.
 * @param {Uint8Array<ArrayBuffer>} file
 */
export function pieces(file) {
  const all = [];
  for (let at = 0; at < file.length; ) {
    const end = at + 4 + new DataView(file.buffer).getUint32(at, true);
    all.push(file.slice(at + 4, end));
    at = end;
  }
  return all;
}

/** @param {Uint8Array<ArrayBuffer>} packed A piece: its unpacked length, and then the stream. */
export function unpack(packed) {
  const header = new DataView(packed.buffer);
  const output = new Uint8Array(header.getUint32(0, true));
  input = packed;
  coder.set([-1, header.getInt32(5), 9]);
  chances.fill(1024);
  // The last four distances. A state from 7 up means that a match came last.
  let first = 1, second = 1, third = 1, fourth = 1, state = 0;
  for (let at = 0; at < output.length; ) {
    if (!bit(IS_MATCH + state)) {
      output[at] = literal(at ? output[at - 1] : 0, state < 7 ? -1 : output[at - first]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length = 1;
    if (!bit(IS_REPEAT + state)) {
      length = matchLength(LENGTH);
      [fourth, third, second, first] = [third, second, first, matchDistance(length)];
      state = state < 7 ? 7 : 10;
    } else {
      const isFirst = !bit(IS_NOT_FIRST + state);
      if (isFirst && !bit(IS_LONG + state)) {
        state = state < 7 ? 9 : 11;
      } else {
        if (!isFirst) {
          if (!bit(IS_NOT_SECOND + state)) [second, first] = [first, second];
          else if (!bit(IS_NOT_THIRD + state)) [third, second, first] = [second, first, third];
          else [fourth, third, second, first] = [third, second, first, fourth];
        }
        length = matchLength(REPEAT_LENGTH);
        state = state < 7 ? 8 : 11;
      }
    }
    for (const end = at + length; at < end; at++) output[at] = output[at - first];
  }
  return output;
}
