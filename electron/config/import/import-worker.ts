import { parentPort, workerData } from 'node:worker_threads'
import { findHostConfigs } from './host-configs'
import { previewImport, previewImportFile } from './preview'

const jobs = { findHostConfigs, previewImport, previewImportFile }

export type ImportJobs = typeof jobs

const { name, values } = workerData as { name: keyof ImportJobs; values: unknown[] }

parentPort?.postMessage(Reflect.apply(jobs[name], undefined, values))
