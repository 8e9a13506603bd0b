type JsonEntry = Readonly<Record<string, unknown>>;

/** For each object in `values` (flattened once), returns its `listKey` array, or the object if `isEntry` accepts it. */
export function collectEntries(
  values: readonly unknown[],
  listKey: string,
  isEntry: (entry: JsonEntry) => boolean,
): JsonEntry[] {
  return filterObjects(values.flat()).flatMap((object) => {
    const listValue = object[listKey];
    if (Array.isArray(listValue)) return filterObjects(listValue);
    return isEntry(object) ? [object] : [];
  });
}

/** Returns the fields in `names` whose value is a non-empty string or a number, converted to strings. */
export function pickTextFields<Name extends string>(entry: JsonEntry, ...names: Name[]): Partial<Record<Name, string>> {
  const fields: Partial<Record<Name, string>> = {};
  for (const name of names) {
    const value = entry[name];
    if ((typeof value === 'string' && value !== '') || typeof value === 'number') fields[name] = String(value);
  }
  return fields;
}

export function removeDuplicates<Item>(items: readonly Item[], getKey: (item: Item) => unknown[]): Item[] {
  const seenKeys = new Set<string>();
  return items.filter((item) => seenKeys.size < seenKeys.add(JSON.stringify(getKey(item))).size);
}

function filterObjects(values: readonly unknown[]): JsonEntry[] {
  return values.filter(
    (value): value is JsonEntry => typeof value === 'object' && value !== null && !Array.isArray(value),
  );
}
