/** The engine under Node. Each command is loaded only when it runs. */
import { twoColumns, type Command } from './command.ts';
import { compileOnDemand } from './tuning.ts';

interface Entry {
  readonly summary: string;
  load(): Promise<{ command: Command }>;
}

const commands: Record<string, Entry> = {
  ask: { summary: 'Answer a question in plain words', load: () => import('./commands/ask.ts') },
  query: { summary: 'Run a Query, written in its notation', load: () => import('./commands/query.ts') },
  sql: {
    summary: 'Run SQL read-only, and check it against the data',
    load: () => import('./commands/sql.ts'),
  },
  schema: { summary: 'List tables, columns and joins', load: () => import('./commands/schema.ts') },
  predict: { summary: 'Answer a file of questions', load: () => import('./commands/predict.ts') },
  eval: { summary: 'Score AskTab on a benchmark', load: () => import('./commands/eval.ts') },
  mcp: { summary: 'Serve the data to an agent, over MCP', load: () => import('./commands/mcp.ts') },
  recompile: {
    summary: 'Lift the SQL of each question into a plan, and compile it',
    load: () => import('./commands/recompile.ts'),
  },
};

const HELP_FLAGS = ['--help', '-h'];

function overview(): string {
  const lines = Object.entries(commands).map(([name, { summary }]) => [name, summary] as const);
  return `Usage: asktab COMMAND [options]\n\n${twoColumns(lines)}\n\nCOMMAND --help lists its options.`;
}

async function main([name, ...args]: string[]): Promise<void> {
  if (name && [...HELP_FLAGS, 'help'].includes(name)) return console.log(overview());
  const entry = name && Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!name || !entry) {
    const problem = name ? `There is no command "${name}".` : 'No command was given.';
    throw new Error(`${problem} Use one of: ${Object.keys(commands).join(', ')}.`);
  }
  const { command } = await entry.load();
  if (args.some((arg) => HELP_FLAGS.includes(arg))) console.log(`${entry.summary}.\n\n${command.help(name)}`);
  else await command.run(args);
}

compileOnDemand();

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit());

try {
  await main(process.argv.slice(2));
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error(message.replace(/\s*\n\s*/g, ' '));
  process.exitCode = 1;
}
