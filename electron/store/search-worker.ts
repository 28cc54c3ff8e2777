import { DatabaseSync } from 'node:sqlite'
import { parentPort, workerData } from 'node:worker_threads'
import { search, type Query } from './search'

const connection = new DatabaseSync(workerData as string, { readOnly: true, timeout: 5000 })

parentPort?.on('message', (query: Query) => parentPort?.postMessage(search(connection, query)))
