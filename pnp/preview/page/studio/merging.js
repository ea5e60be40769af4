// @ts-check
// Joining a change that was made in a form with one that was still being saved.

/** @type {(a: any, b: any) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {any} value */
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Give `now` with just the parts changed in which `typed` differs from `shown`.
 * @param {any} shown The value that the form was drawn with.
 * @param {any} typed The value that the form made of it.
 * @param {any} now The value as it has been saved since.
 * @returns {any}
 */
export function mergeValues(shown, typed, now) {
  if (isSame(shown, now)) return typed;
  if (isSame(shown, typed)) return now;
  if (isMap(typed) && isMap(now)) {
    const base = isMap(shown) ? shown : {};
    const merged = Object.keys({ ...now, ...typed }).map((key) => [
      key,
      mergeValues(base[key], typed[key], now[key]),
    ]);
    return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
  }
  const lists = [shown, typed, now];
  if (!lists.every(Array.isArray)) return typed;
  if (typed.length === shown.length && now.length >= shown.length)
    return now.map((/** @type {any} */ item, /** @type {number} */ index) =>
      index < shown.length ? mergeValues(shown[index], typed[index], item) : item,
    );
  if (isSame(typed.slice(0, shown.length), shown)) return [...now, ...typed.slice(shown.length)];
  if (typed.length !== shown.length - 1 || now.length !== shown.length) return typed;
  const gone = shown.findIndex(
    (/** @type {any} */ item, /** @type {number} */ index) => !isSame(item, typed[index]),
  );
  return now.toSpliced(gone, 1);
}
