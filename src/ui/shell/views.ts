/** The views in the top bar, in order. Each loads when it is first shown, and only while data is open. */
import BookOpenText from '@lucide/svelte/icons/book-open-text';
import FlaskConical from '@lucide/svelte/icons/flask-conical';
import LayoutDashboard from '@lucide/svelte/icons/layout-dashboard';
import MessageSquareText from '@lucide/svelte/icons/message-square-text';
import PencilLine from '@lucide/svelte/icons/pencil-line';
import SquareTerminal from '@lucide/svelte/icons/square-terminal';
import Table2 from '@lucide/svelte/icons/table-2';
import type { Component } from 'svelte';
import type { Icon } from '../kit/icon.ts';

export interface View {
  /** The view's address is `#/ID`. */
  readonly id: string;
  readonly label: string;
  readonly icon: Icon;
  readonly load: () => Promise<{ default: Component }>;
}

export const views: readonly [View, ...View[]] = [
  { id: 'ask', label: 'Ask', icon: MessageSquareText, load: () => import('../thread/ThreadView.svelte') },
  { id: 'boards', label: 'Boards', icon: LayoutDashboard, load: () => import('../boards/BoardsView.svelte') },
  { id: 'sql', label: 'SQL', icon: SquareTerminal, load: () => import('../console/ConsoleView.svelte') },
  { id: 'schema', label: 'Schema', icon: Table2, load: () => import('../schema/SchemaView.svelte') },
  { id: 'changes', label: 'Changes', icon: PencilLine, load: () => import('../changes/ChangesView.svelte') },
  {
    id: 'knowledge',
    label: 'Knowledge',
    icon: BookOpenText,
    load: () => import('../knowledge/KnowledgeView.svelte'),
  },
  { id: 'lab', label: 'Lab', icon: FlaskConical, load: () => import('../lab/LabView.svelte') },
];
