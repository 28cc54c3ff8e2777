/** What is built for the bundled servers: `parley:NAME` runs `servers/NAME.js`. */
export const serverInputs = {
  'servers/example': 'resources/servers/example.ts',
  'servers/files': 'resources/servers/files.ts',
  'servers/sqlite': 'resources/servers/sqlite.ts',
  'servers/fetch': 'resources/servers/fetch.ts',
  'servers/search': 'resources/servers/search.ts',
  'chunks/sqlite-process': 'resources/servers/sqlite/sqlite-process.ts',
}
