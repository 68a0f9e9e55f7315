type Language = "en" | "zh";

/** The first of the browser's languages that the pages speak, and the locale to format with. */
export function chooseLanguage(wanted: readonly string[]): { language: Language; locale: string } {
  const tag = wanted.find((tag) => /^(en|zh)(-|$)/i.test(tag)) ?? "en";
  if (/^zh/i.test(tag)) return { language: "zh", locale: "zh-CN" };
  return { language: "en", locale: /^en-[a-z]{2}$/i.test(tag) ? tag : "en" };
}

// ?lang= is for kiosks, whose browser settings are hard to reach.
const forced = new URLSearchParams(globalThis.location?.search).getAll("lang");
export const { language, locale } = chooseLanguage([...forced, ...(globalThis.navigator?.languages ?? [])]);

/** Picks a page's words. The type checker sees to it that both languages have every one. */
export function translate<Words>(en: Words, zh: NoInfer<Words>): Words {
  return language === "zh" ? zh : en;
}
