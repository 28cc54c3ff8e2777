const aliases = {
  bash: ['sh', 'shell', 'zsh', 'shellscript', 'console'],
  bat: ['batch', 'cmd'],
  c: ['h'],
  cpp: ['c++', 'cc', 'hpp'],
  csharp: ['cs', 'c#'],
  css: [],
  dart: [],
  diff: ['patch'],
  docker: ['dockerfile'],
  go: ['golang'],
  html: ['htm', 'vue', 'svelte'],
  ini: ['conf', 'properties', 'env'],
  java: [],
  javascript: ['js', 'jsx', 'mjs', 'cjs'],
  json: ['jsonc', 'json5', 'jsonl'],
  kotlin: ['kt'],
  lua: [],
  make: ['makefile'],
  markdown: ['md'],
  php: [],
  powershell: ['ps1', 'pwsh'],
  python: ['py', 'python3'],
  r: [],
  rust: ['rs'],
  scala: [],
  sql: ['mysql', 'postgresql', 'sqlite'],
  swift: [],
  toml: [],
  tsx: [],
  typescript: ['ts'],
  xml: ['svg'],
  yaml: ['yml'],
}

export type Language = keyof typeof aliases

const byName = new Map(
  Object.entries(aliases).flatMap(([language, names]) =>
    [language, ...names].map((name) => [name, language as Language]),
  ),
)

/** A fence's label may carry a file name or line numbers, as in `js:app.js` and `js{1,3}`. */
export const languageNamed = (label: string) => byName.get(label.toLowerCase().replace(/[:{].*/, ''))
