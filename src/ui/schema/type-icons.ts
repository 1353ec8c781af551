import Binary from '@lucide/svelte/icons/binary';
import Braces from '@lucide/svelte/icons/braces';
import Calendar from '@lucide/svelte/icons/calendar';
import Clock from '@lucide/svelte/icons/clock';
import Hash from '@lucide/svelte/icons/hash';
import ToggleLeft from '@lucide/svelte/icons/toggle-left';
import Type from '@lucide/svelte/icons/type';
import type { ValueType } from '../../engine/sql/plan/schema.ts';
import type { Icon } from '../kit/icon.ts';

export const typeIcons: Record<ValueType, Icon> = {
  integer: Hash,
  real: Hash,
  text: Type,
  boolean: ToggleLeft,
  date: Calendar,
  timestamp: Calendar,
  time: Clock,
  blob: Binary,
  other: Braces,
};
