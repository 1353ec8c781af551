/** An instant that is stored with its place's zone, as the clocks there showed it: a sale counts on its own day. */
import * as arrow from '@uwdata/flechette';
import { converting, type Conversion } from './arrow-import.ts';

const msInDay = 86_400_000;
const msInMinute = 60_000;

/** Gives how many milliseconds the zone's clocks are ahead at a moment. */
function offsetsIn(timeZone: string): (ms: number) => number {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  const known = new Map<number, number>();
  const offsetAt = (ms: number): number => {
    if (!known.has(ms)) {
      const [, sign, hours = 0, minutes = 0, seconds = 0] =
        /GMT([-+])(\d+):(\d+)(?::(\d+))?/.exec(format.format(ms)) ?? [];
      known.set(
        ms,
        (sign === '-' ? -1000 : 1000) * ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)),
      );
    }
    return known.get(ms)!;
  };
  // Asking is slow, and on most days the clocks do not change.
  return (ms) => {
    const day = Math.floor(ms / msInDay) * msInDay;
    const offset = offsetAt(day);
    return offset === offsetAt(day + msInDay) ? offset : offsetAt(Math.floor(ms / msInMinute) * msInMinute);
  };
}

/** UTC says nothing of the place. */
export function isLocalZone(timeZone: string | null | undefined): timeZone is string {
  return Boolean(timeZone) && !/^(?:(?:Etc\/)?(?:UTC|GMT)|Z|[-+]00:?00)$/i.test(timeZone!);
}

/** Undefined if the zone is not a place's. */
export function toLocalTimes(
  unit: arrow.TimestampType['unit'],
  timeZone: string | null,
): Conversion | undefined {
  if (!isLocalZone(timeZone)) return undefined;
  const [, sign, hours, minutes] = /^([-+])(\d\d):?(\d\d)$/.exec(timeZone) ?? [];
  const offsetAt = sign
    ? () => Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * msInMinute
    : offsetsIn(timeZone);
  const ticksInSecond = 1000n ** BigInt(unit);
  const shift = converting(
    arrow.int64(),
    (ticks: bigint) =>
      ticks + BigInt(offsetAt(Number((ticks * 1000n) / ticksInSecond)) / 1000) * ticksInSecond,
  );
  const type = arrow.timestamp(unit);
  return (column) => {
    const batches = shift(column).data.map(
      ({ length, nullCount, validity, values }) =>
        new arrow.Batch({ type, length, nullCount, validity, values }),
    );
    return new arrow.Column(batches, type);
  };
}
