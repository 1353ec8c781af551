/** Makes names distinct as SQL sees them, where case does not count. */
export function distinctNames(names: readonly string[]): string[] {
  const given = new Set(names.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return names.map((wanted, index) => {
    const base = wanted || `column_${index + 1}`;
    let name = base;
    for (
      let n = 2;
      taken.has(name.toLowerCase()) || (name !== wanted && given.has(name.toLowerCase()));
      n++
    ) {
      name = `${base}_${n}`;
    }
    taken.add(name.toLowerCase());
    return name;
  });
}

/** For a message. */
export function listNames(names: readonly string[]): string {
  const quoted = names.map((name) => `"${name}"`);
  return quoted.length > 4
    ? `${quoted.slice(0, 3).join(', ')} and ${quoted.length - 3} more`
    : quoted.join(', ');
}
