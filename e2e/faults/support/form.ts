/** True under `npm run test:faults`. `npm test` runs the short form of the same specs. */
export const isFull = process.env.PARLEY_FAULTS === 'full'
