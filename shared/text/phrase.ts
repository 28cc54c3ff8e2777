export type Language = 'en' | 'zh-CN'

/** English, then Simplified Chinese. `{name}` stands for a value. */
export type Phrase = readonly [english: string, chinese: string]

export type Phrases = Record<string, Phrase>

/** What went wrong and, where there is one, the next step. */
export type Explanations = Record<string, { cause: Phrase; fix?: Phrase }>

export type Values = Record<string, string | number>

export function fill(phrase: Phrase, language: Language, values: Values = {}): string {
  return phrase[language === 'en' ? 0 : 1].replace(/\{(\w+)\}/g, (whole, name: string) =>
    String(values[name] ?? whole),
  )
}

/** The language that Parley speaks for a tag such as `zh-Hans-CN` or `en_GB`. */
export function languageFor(tag: string): Language {
  return /^zh(?![a-z])/i.test(tag) ? 'zh-CN' : 'en'
}
