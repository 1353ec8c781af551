/** The SQL console's text and answer, which outlive a visit to another view. */
import type { Catalog } from '../../engine/catalog/catalog.ts';
import type { Reading } from '../../session/answers.ts';
import { AnswerSlot } from '../answer/answer-slot.svelte.ts';
import { workspaces } from '../files/workspaces.svelte.ts';
import { engine } from '../state/engine.ts';
import { notices } from '../state/notices.svelte.ts';

class SqlConsole {
  text = $state('');
  /** Said before a query that may take very long, while it can still be cancelled. */
  warning = $state<string>();
  readonly slot = new AnswerSlot();

  #catalog: Catalog | null = null;

  /** Rows of other data must not stay on show. */
  follow(catalog: Catalog): void {
    if (catalog !== this.#catalog) this.slot.clear();
    this.#catalog = catalog;
  }

  async run(): Promise<void> {
    notices.dismissErrors();
    this.warning = undefined;
    await this.slot.run((signal) =>
      engine.sql.run(this.text, signal, ({ message }) => void (this.warning = message)),
    );
    this.warning = undefined;
  }

  /** Runs a fix or an edited reading, and puts its SQL in the editor, where Undo brings back what was typed. */
  async runReading(reading: Reading): Promise<void> {
    const reply = await this.slot.run((signal) => engine.answers.run(reading, false, signal));
    this.text = reply?.answer.displaySql ?? this.text;
  }
}

export const sqlConsole = new SqlConsole();

workspaces.whenForgotten(() => {
  sqlConsole.text = '';
  sqlConsole.slot.clear();
});
