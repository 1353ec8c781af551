// Random Queries on the tables of random-data.ts, in notation.
import fc from 'fast-check';

const fields = {
  shops: { numbers: ['size'], texts: ['zone', 'name'], dates: [] },
  orders: { numbers: ['fee'], texts: ['status'], dates: ['placed', 'due'] },
  visits: { numbers: ['guests'], texts: [], dates: ['seen'] },
  lines: { numbers: ['qty', 'cost'], texts: ['item'], dates: [] },
  slips: { numbers: ['toll', 'amount'], texts: ['ticket'], dates: [] },
};
const texts = {
  zone: ['North', 'South'],
  name: ['Ash', 'Oak'],
  status: ['open', '50%'],
  item: ['nut', 'bolt'],
  ticket: ['T1', 'T2'],
};
const linked = ['shops', 'orders', 'visits', 'lines'];
const periods = [
  ...['@2024', '@2024-Q1', '@2024-03', '@2024-02-29', '@2023-12-31..2024-01-08'],
  ...['@month(-3, 0)', '@year(0, 1)', '@moving day(-30, 0)'],
];
const comparisons = ['=', '<>', '<', '<=', '>', '>='];

type Choice = string | false | undefined | (() => string);

class Writer {
  readonly draw: (below: number) => number;
  readonly table: string;

  constructor(draw: (below: number) => number, table?: string) {
    this.draw = draw;
    this.table = table ?? this.pick(...linked, 'orders', 'shops', 'slips');
  }

  pick(...choices: Choice[]): string {
    const open = choices.filter((choice) => choice !== false && choice !== undefined);
    const chosen = open[this.draw(open.length)];
    return typeof chosen === 'function' ? chosen() : chosen;
  }

  some(most: number, write: () => string): string[] {
    return [...new Set(Array.from({ length: 1 + this.draw(most) }, write))];
  }

  maybe(write: () => string): string {
    return this.pick('', write);
  }

  get isFlat() {
    return this.table === 'slips';
  }

  anyTable(): string {
    return this.isFlat || this.draw(3) > 0 ? this.table : this.pick(...linked);
  }

  column(sort: 'numbers' | 'texts' | 'dates'): string {
    const table = this.anyTable();
    const names = fields[table][sort];
    return names.length > 0 ? this.pick(...names) : this.column(sort);
  }

  number(): string {
    return this.pick(
      ...Array(4).fill(() => this.column('numbers')),
      this.isFlat
        ? 'amount / 2'
        : () => this.pick('qty * cost', 'fee / size', 'qty + fee', 'duration(day, placed, due)'),
    );
  }

  text(): string {
    return this.table === 'shops' && this.draw(8) === 0 ? 'owner_id->shops.name' : this.column('texts');
  }

  has(): string {
    if (this.isFlat) return `has(ticket, ${this.plainTest()})`;
    const other = this.pick(...linked.filter((table) => table !== this.table || table === 'shops'));
    return `has(${other}${this.maybe(() => `, ${new Writer(this.draw, other).test(other !== 'shops' ? 1 : 0)}`)})`;
  }

  plainTest(): string {
    const text = this.text();
    const [a, b] = texts[text.split('.').at(-1)!].map((value) => `"${value}"`);
    return this.pick(
      () => `${this.number()} ${this.pick(...comparisons)} ${this.pick('0', '1', '2', '3.25')}`,
      () => `${this.number()} between 1 and 3`,
      () => `${text} ${this.pick(`= ${a}`, `<> ${b}`, `in (${a}, ${b})`, `in (${a})`)}`,
      () => `${text} ${this.pick('contains "o"', 'starts "N"', 'ends "%"')}`,
      () => `empty(${this.pick(text, () => this.column('numbers'))})`,
      !this.isFlat &&
        (() => `${this.column('dates')} ${this.pick('in', ...comparisons)} ${this.pick(...periods)}`),
      this.table === 'orders' && (() => this.pick('yes(paid)', 'paid = "N"', 'paid in ("Y")')),
    );
  }

  /** `looks` allows conditions that look beyond the row. */
  test(depth = 2, looks = true): string {
    if (depth === 0 || this.draw(2) === 0) return this.plainTest();
    const part = () => this.test(depth - 1, looks);
    const own = fields[this.table];
    const number = this.pick(...own.numbers);
    return this.pick(
      () => `not ${part()}`,
      () => `(${part()} and ${part()})`,
      () => `(${part()} or ${part()})`,
      looks && (() => `${this.maybe(() => 'not ')}${this.has()}`),
      looks &&
        (() =>
          `${number} >= overall(avg(${number})${own.texts[0] ? this.maybe(() => ` within ${own.texts[0]}`) : ''})`),
      looks &&
        (() =>
          `${number} < one(${this.table}; ${this.maybe(() => `keep ${this.plainTest()}; `)}summarise max(${number}))`),
      looks && (() => `${number} in (${this.table}; keep ${this.plainTest()}; show ${number})`),
    );
  }

  aggregate(): string {
    return this.pick(
      () => `count(${this.anyTable()})`,
      () => `sum(${this.number()})`,
      () => `${this.pick('sum', 'avg', 'min', 'max')}(${this.number()})`,
      () =>
        this.pick(
          () => `${this.pick('median', 'deviation')}(${this.column('numbers')})`,
          () => `percentile(${this.column('numbers')}, 75)`,
          () => `distinct(${this.text()})`,
          !this.isFlat && 'correlation(qty, cost)',
        ),
    );
  }

  measure(): string {
    const plain = () => this.aggregate();
    const total = () => this.pick(`count(${this.anyTable()})`, `sum(${this.column('numbers')})`);
    return this.pick(
      ...[plain, plain, plain],
      () => `(${plain()} where ${this.test(1, false)})`,
      () => `rate(${total()}, ${this.test(1, false)})`,
      () => `${total()} ${this.pick('/', '-')} ${total()}`,
    );
  }

  group(): string {
    return this.pick(
      () => this.text(),
      () => this.text(),
      !this.isFlat && (() => this.pick('shops', 'shops', 'orders')),
      !this.isFlat &&
        (() => `period(${this.pick('year', 'quarter', 'month', 'week', 'day')}, ${this.column('dates')})`),
      () =>
        this.pick(
          () => `bins(${this.column('numbers')}, ${this.pick('2', '0.5', '1, 3')})`,
          () => this.plainTest(),
          () => this.has(),
          !this.isFlat &&
            (() => `cycle(${this.pick('weekday', 'month', 'quarter', 'day')}, ${this.column('dates')})`),
        ),
    );
  }

  keep(): string {
    return this.maybe(() => `; keep ${this.test()}`);
  }

  order(first: string, rest: string[]): string {
    return [first, ...rest].map((value) => `${value} ${this.pick('up', 'down')}`).join(', ');
  }

  /** `keys` break ties, where they are used. */
  ranking(value: string, keys: string[], within: string[]): string {
    const order = () => this.order(value, this.draw(4) > 0 ? keys.filter((key) => key !== value) : []);
    return this.pick(
      () => `; sort ${order()}`,
      () => `; top ${this.pick('1', '3')} ${order()}${this.pick('', '', ' skip 1')}`,
      within.length > 0 &&
        (() => `; top ${this.pick('1', '2')} ${this.order(value, [])} within ${this.pick(...within)}`),
    );
  }

  list(): string {
    const { numbers, texts: own } = fields[this.table];
    const keys = ['lines', 'slips'].includes(this.table) ? [...numbers, ...own] : ['id'];
    const ranking = () =>
      this.ranking(
        this.pick(...numbers, () => this.number()),
        keys,
        own,
      );
    const shown = () =>
      this.some(2, () =>
        this.pick(
          this.table,
          () => this.text(),
          () => this.number(),
        ),
      ).join(', ');
    return (
      this.keep() +
      this.pick(
        () => `; show distinct ${shown()}`,
        () => `${this.maybe(ranking)}${this.maybe(() => `; show ${shown()}`)}`,
        () => `${ranking()}; keep ${this.test(1)}${this.maybe(ranking)}; show ${shown()}`,
      )
    );
  }

  /** Stages that follow a summary with `count` figures. */
  after(count: number, groups: string[]): string {
    let figures = count;
    const figure = () => `#${1 + this.draw(figures)}`;
    const within = () => (groups.length > 1 ? this.maybe(() => ` within ${groups[0]}`) : '');
    const derive = (calculation: string) => (figures++, `; derive ${calculation}`);
    const stage = () =>
      this.pick(
        () => `; keep ${figure()} ${this.pick('> 1', '<= 2', `>= overall(avg(#1)${within()})`)}`,
        () =>
          derive(
            this.pick(`${figure()} - ${figure()}`, `${figure()} / ${figure()}`, `growth(${figure()}, #1)`),
          ),
        groups.length > 0 &&
          (() =>
            derive(
              this.pick(`share(#1${within()})`, `rank(${figure()} ${this.pick('up', 'down')}${within()})`),
            )),
        groups.length > 0 && (() => this.ranking(figure(), groups, groups.slice(0, -1))),
      );
    return Array.from({ length: this.draw(4) }, stage).join('');
  }

  summary(): string {
    const groups = this.draw(4) === 0 ? [] : this.some(2, () => this.group());
    const measures = this.some(3, () => this.measure());
    const by = groups.length > 0 ? ` by ${groups.join(', ')}` : '';
    const isPicked = !['lines', 'slips'].includes(this.table) && this.draw(8) === 0;
    const picked = isPicked ? `; top 4 ${fields[this.table].numbers[0]} down, id up` : '';
    // Equal roots can differ in their last bit, and would then be two groups.
    const byFigure = /correlation|deviation/.test(measures[0]) ? '' : ' by #1';
    const again = () =>
      `; summarise ${this.pick('count()', 'avg(#1)', 'max(#1), median(#1)', 'rate(count(), #1 > 1)')}` +
      this.pick('', byFigure, ' by bins(#1, 1, 3)', groups.length > 1 && ` by ${groups[0]}`);
    const rest = this.after(measures.length, groups) + (groups.length > 0 ? this.pick('', '', again) : '');
    return `${this.keep()}${picked}; summarise ${measures.join(', ')}${by}${rest}`;
  }

  series(): string {
    const date = this.isFlat ? '' : this.column('dates');
    const unit = this.pick('month', 'month', 'quarter', 'year', 'week', 'day');
    const lag = ['month', 'quarter'].includes(unit) ? this.maybe(() => ', 1 year') : '';
    const back = () => this.pick(`change(#1${lag}, ${this.pick('amount', 'percent')})`, `previous(#1${lag})`);
    const other = this.maybe(() => this.column('texts'));
    const measure = this.pick(
      () => this.measure(),
      `count(${this.table})`,
      () => `sum(${this.number()})`,
    );
    if (!this.isFlat && this.draw(6) === 0) {
      const period = this.pick('@2024-03', '@2024-01');
      return `; keep ${date} in ${period}; summarise ${measure}${other && ` by ${other}`}; derive ${back()}`;
    }
    const axis = this.isFlat
      ? this.pick(!lag && 'year', 'year, month')
      : this.pick(
          ...Array(4).fill(`period(${unit}, ${date})`),
          unit === 'month' && `period(year, ${date}), period(month, ${date})`,
          !lag && date,
        );
    const kept = this.isFlat
      ? undefined
      : () => `; keep ${date} ${this.pick('in', '>=')} ${this.pick(...periods)}`;
    const calculation = this.pick(back, back, `rolling(${this.pick('sum', 'avg')}, #1, 3)`, 'running(#1)');
    return (
      this.pick(kept, () => this.keep()) +
      `; summarise ${measure} by ${other && `${other}, `}${axis}${this.pick('', '', '; keep #1 > 1')}` +
      `; derive ${calculation}${this.pick('', '', '; keep #2 > 0', '; derive change(#1, amount)')}`
    );
  }

  query(): string {
    const side = (text: string) => `${this.table}${this.keep()}; show ${text}`;
    const combined = (text: string) =>
      `${side(text)} ${this.pick('union', 'intersect', 'except')} ${side(text)}`;
    if (this.draw(20) === 0) return combined(this.text());
    const [list, summary, series] = [() => this.list(), () => this.summary(), () => this.series()];
    return this.table + this.pick(list, summary, summary, series);
  }
}

/** Shrinks towards the first choice at each point. */
export const randomQueries = fc
  .noBias(fc.array(fc.nat(5039), { minLength: 300, maxLength: 300 }))
  .map((draws) => {
    let at = 0;
    // Past the last draw, counting on ends any search for a table that has such a column.
    return new Writer((below) => (draws[at++] ?? at * 7 + (at >> 3)) % below).query();
  });
