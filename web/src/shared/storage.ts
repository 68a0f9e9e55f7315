/** A JSON value kept in the browser. Where storage is blocked or full, it lasts as long as the page. */
export function stored<T>(name: string, area: "localStorage" | "sessionStorage" = "localStorage") {
  const key = `parklock.${name}`;
  let unsaved: { value: T | undefined } | undefined;
  return {
    get(): T | undefined {
      try {
        return unsaved ? unsaved.value : (JSON.parse(window[area].getItem(key) ?? "null") ?? undefined);
      } catch {
        return undefined;
      }
    },
    set(value: T | undefined): void {
      try {
        if (value === undefined) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = { value };
      }
    },
  };
}
