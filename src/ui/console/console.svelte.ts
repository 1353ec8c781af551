/** The SQL console's text and answer, which outlive a visit to another view. */
import type { Plan } from '../../engine/plan/schema.ts';
import { AnswerSlot } from '../answer/answer-slot.svelte.ts';
import { engine } from '../state/engine.ts';

class SqlConsole {
  text = $state('');
  readonly slot = new AnswerSlot();

  async run(): Promise<void> {
    if (this.text.trim() === '') return;
    await this.slot.run((signal) => engine.sql.run(this.text, signal));
  }

  /** Runs a fix or an edited reading, and puts its SQL in the editor, where Undo brings back what was typed. */
  async runPlan(plan: Plan): Promise<void> {
    const reply = await this.slot.run((signal) => engine.answers.runPlan(plan, false, signal));
    this.text = reply?.answer.displaySql ?? this.text;
  }
}

export const sqlConsole = new SqlConsole();
