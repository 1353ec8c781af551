/** Changes to a workspace's list of files, in which a name stands once. */

interface Named {
  readonly name: string;
}

export function isLogOf(log: Named, database: Named): boolean {
  return log.name === `${database.name}-wal` || log.name === `${database.name}.wal`;
}

/** A database's log goes with it: applied to any other copy, it would corrupt the rows. */
export function without<Entry extends Named>(files: readonly Entry[], gone: readonly Named[]): Entry[] {
  return files.filter((file) => !gone.some((other) => other.name === file.name || isLogOf(file, other)));
}

/** A file that replaces another keeps its place, and so its claim to its tables' names. */
export function withAdded<Entry extends Named>(files: readonly Entry[], added: readonly Entry[]): Entry[] {
  const replaced = files.flatMap(
    (file) => added.find(({ name }) => name === file.name) ?? without([file], added),
  );
  return [...replaced, ...added.filter((file) => !replaced.includes(file))];
}

/** `sales.csv`, or else `sales 2.csv` and so on. */
export function freeName(wanted: string, taken: readonly string[]): string {
  let name = wanted;
  for (let n = 2; taken.includes(name); n++) name = wanted.replace(/(\.[^.]*)?$/, ` ${n}$1`);
  return name;
}

/** The names that dropped files take beside those that are `taken`. A log is renamed with its database. */
export function namesFor(dropped: readonly Named[], taken: readonly string[]): string[] {
  const names: string[] = [];
  for (const { name } of dropped) names.push(freeName(name, [...names, ...taken]));
  return dropped.map((file, at) => {
    const owner = dropped.findIndex((database) => isLogOf(file, database));
    return owner < 0 ? names[at]! : names[owner] + file.name.slice(dropped[owner]!.name.length);
  });
}
