// node migrating.js PATH: the app's own runner, with one more migration than the app has. It tells of each stage.
import { writeSync } from 'node:fs'
import { openDatabase } from '../../../electron/store/database'
import { migrations } from '../../../electron/store/migrations'

// It outgrows SQLite's cache, so that part of it is on disk before it commits.
const MIGRATION = `
  ALTER TABLE messages ADD COLUMN length INTEGER;
  CREATE TABLE ballast AS SELECT randomblob(4000000) UNION ALL SELECT randomblob(4000000);
  UPDATE messages SET length = length(body) WHERE number % 5 = 0`

writeSync(1, 'starting\n')
const since = performance.now()
const database = openDatabase(process.argv[2], { migrations: [...migrations, MIGRATION] })
const took = performance.now() - since
const [found] = database.rows(
  `SELECT (SELECT group_concat(integrity_check) FROM pragma_integrity_check) AS integrity,
     (SELECT count(*) FROM ballast) AS ballast,
     (SELECT count(*) FROM messages WHERE number % 5 = 0 AND length IS NOT length(body)) AS missed`,
)
database.close()
writeSync(1, `${JSON.stringify({ took, found })}\n`)
