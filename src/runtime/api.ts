/**
 * All that the package exports. It imports nothing, and ships as it is as the type declarations.
 * The entry points for browsers and for Node are checked against it.
 */

/** A string is a path under Node, and a URL in a browser. Its name gives a table its name. */
export type FileSource = File | URL | string;

/** A number that a double cannot hold exactly is a string, dates are ISO text, and a BLOB is `0x` and hex digits. */
export type Cell = string | number | boolean | null;

export interface Finding {
  readonly kind: string;
  readonly message: string;
}

export interface Answer {
  /** Only `answered` is sure. Show an `uncertain` answer as such, with its reading. */
  readonly status: 'answered' | 'uncertain' | 'refused' | 'error';
  /** From 0 to 1. */
  readonly confidence: number;
  /** Why it refused, failed or is unsure. */
  readonly reason: string | null;
  /** What ran, in plain English. Like the SQL, the columns and the rows, it is null when nothing ran. */
  readonly reading: string | null;
  /** The SQL with its values written in. */
  readonly displaySql: string | null;
  readonly columns: readonly string[] | null;
  readonly rows: readonly (readonly Cell[])[] | null;
  /** Whether the row cap cut the rows. */
  readonly truncated: boolean;
  readonly findings: readonly Finding[];
  /** What the answer means, in Query's notation. Null when nothing ran, or when no Query can say it. */
  readonly query: string | null;
  /** Whether the question was read as a change to `after`. */
  readonly followsUp: boolean;
  /** A question back, with an uncertain answer. `Data.run` answers an option. */
  readonly clarification: {
    readonly question: string;
    readonly options: readonly { readonly label: string; readonly query: string }[];
  } | null;
  readonly alternatives: readonly {
    readonly reading: string;
    readonly query: string | null;
    readonly confidence?: number;
  }[];
  /** For “why did it change?”: the change along each dimension, the most striking first. Each one's lines add up to it. */
  readonly splits?: readonly {
    readonly by: string;
    readonly lines: readonly {
      readonly label: string;
      readonly before: number | null;
      readonly after: number | null;
      readonly change: number;
      /** For a rate or an average: the parts of `change` that are due to the line's weight, and to its own figure. */
      readonly mix?: number;
      readonly rate?: number;
    }[];
  }[];
}

/** A count out of a total, with the ends of its 95% Wilson interval. Shares run from 0 to 1. */
export interface Share {
  readonly count: number;
  readonly of: number;
  readonly share: number;
  readonly low: number;
  readonly high: number;
}

export interface Score {
  readonly right: Share;
  readonly answered: Share;
  readonly rightAmongAnswered: Share;
  readonly refused: Share;
}

/** The rest of a release is described by `asktab/release.schema.json`. */
export interface Release {
  readonly name: string;
  readonly createdAt: string;
  readonly scorecard: {
    /** The headline. Null when the release was never scored on its test split. */
    readonly test: Score | null;
    readonly dev: Score | null;
    readonly timesTestScored: number;
  };
}

export interface OpenOptions {
  /** Its knowledge and settings apply to every question, and its read settings to the files of the same names. */
  readonly release?: Release;
  /** An OpenAI-compatible server on this machine. Without one, the built-in planner answers alone. */
  readonly model?: { readonly url: string; readonly name?: string };
  readonly signal?: AbortSignal;
}

export interface AskOptions {
  /** The reference time for "last month" and the like, read in the local time zone. The clock by default. */
  readonly now?: Date;
  /** 100,000 by default. */
  readonly rowCap?: number;
  /** An earlier answer, which the question may follow up: "only 2023", "by month". */
  readonly after?: Pick<Answer, 'query' | 'status'>;
  readonly signal?: AbortSignal;
}

export interface Table {
  readonly name: string;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
}

export interface Data {
  readonly tables: readonly Table[];
  /** What was noticed while the files were read, and each way in which the release's score may not hold here. */
  readonly findings: readonly Finding[];
  /** Only reads. A question that is refused, fails or is cancelled gives an answer that says so. */
  ask(question: string, options?: AskOptions): Promise<Answer>;
  /** Answers a Query, such as an option of a clarification. */
  run(query: string, options?: Omit<AskOptions, 'after'>): Promise<Answer>;
  close(): Promise<void>;
}

/** Rejects with an error that names what is wrong with the file. */
export declare function loadRelease(source: FileSource): Promise<Release>;

/** Opens SQLite, Parquet, CSV, JSON, Excel, Arrow or DuckDB files. Rejects with an error that names the file. */
export declare function openData(
  sources: FileSource | readonly FileSource[],
  options?: OpenOptions,
): Promise<Data>;
