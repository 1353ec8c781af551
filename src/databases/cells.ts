/** Turns an engine's values into cells that lose nothing in JSON. */
import type { Cell } from '../engine/ports.ts';

export function integerCell(value: bigint): Cell {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : value.toString();
}

/** JSON would turn NaN and the infinities into null. */
export function floatCell(value: number): Cell {
  return Number.isFinite(value) ? value : String(value);
}

const hexPairs = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function blobCell(bytes: Uint8Array): string {
  return `0x${Array.from(bytes, (byte) => hexPairs[byte]).join('')}`;
}
