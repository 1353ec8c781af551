/** What a command is: its flags, which also write its help, and what it does with them. */
import { parseArgs } from 'node:util';

/** A flag with no `value` is a switch. */
interface Flag {
  /** How the help names its value. */
  readonly value?: string;
  readonly multiple?: true;
  readonly required?: true;
  readonly help: string;
}

type Flags = Readonly<Record<string, Flag>>;

type ValueOf<Given extends Flag> = Given extends { multiple: true }
  ? string[]
  : Given extends { required: true }
    ? string
    : Given extends { value: string }
      ? string | undefined
      : boolean;

export type Values<Given extends Flags> = { readonly [Name in keyof Given]: ValueOf<Given[Name]> };

export interface Command {
  help(name: string): string;
  /** Throws an error whose message is the line to show when the input is unusable. */
  run(args: readonly string[]): Promise<void>;
}

interface Definition<Given extends Flags> {
  /** How the help names the text after the flags, for a command that takes any. */
  readonly argument?: string;
  readonly flags: Given;
  run(values: Values<Given>, argument: string): Promise<void>;
}

function spelling(name: string, { value }: Flag): string {
  return value ? `--${name} ${value}` : `--${name}`;
}

export function twoColumns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

export function defineCommand<const Given extends Flags>(definition: Definition<Given>): Command {
  const { argument } = definition;
  const flags = Object.entries<Flag>(definition.flags);
  return {
    help(name) {
      const required = flags.filter(([, flag]) => flag.required).map((entry) => spelling(...entry));
      const usage = ['Usage: asktab', name, ...required, '[options]', argument ? `"${argument}"` : ''];
      const lines = flags.map(([flagName, flag]) => [spelling(flagName, flag), flag.help] as const);
      return `${usage.join(' ').trim()}\n\n${twoColumns(lines)}`;
    },

    async run(args) {
      const options = flags.map(([name, { value, multiple = false }]) => {
        const absent = multiple ? [] : value ? undefined : false;
        return [name, { type: value ? 'string' : 'boolean', multiple, default: absent }];
      });
      // No flag has a space in its name, so this is text, such as SQL that starts with a comment.
      const isText = (arg: string): boolean => /^-[^=\s]*\s/.test(arg);
      const rest = args.filter((arg) => !isText(arg));
      const parsed = parseArgs({
        args: [...rest, ...(rest.includes('--') || !args.some(isText) ? [] : ['--']), ...args.filter(isText)],
        options: Object.fromEntries(options),
        allowPositionals: argument !== undefined,
      });
      const values: Record<string, unknown> = parsed.values;
      for (const [name, flag] of flags) {
        if (flag.required && !String(values[name] ?? ''))
          throw new Error(`${spelling(name, flag)} is required.`);
      }
      const text = parsed.positionals.join(' ');
      if (argument && !text.trim())
        throw new Error(`${argument} is missing: put it in quotes after the options.`);
      await definition.run(values as Values<Given>, text);
    },
  };
}
