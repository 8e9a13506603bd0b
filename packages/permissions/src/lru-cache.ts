/** Returns a get-or-create function that caches the values of the `maxSize` most recently used keys. */
export function createLruCache<Value>(maxSize: number): (key: string, createValue: () => Value) => Value {
  const values = new Map<string, Value>();
  return (key, createValue) => {
    const value = values.get(key) ?? createValue();
    values.delete(key);
    values.set(key, value);
    for (const oldest of values.keys()) {
      if (values.size <= maxSize) break;
      values.delete(oldest);
    }
    return value;
  };
}
