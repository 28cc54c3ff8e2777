import { uvRun } from './interop'
import { startWebsite } from './local-services'

/** The weather server's entry as a README gives it, and the queries that reach its fake weather service. */
export async function weatherServer(keep, sky) {
  const queries = []
  const origin = await keep(
    startWebsite((request, response) => {
      const query = Object.fromEntries(new URL(request.url, origin).searchParams)
      queries.push(query)
      response.end(JSON.stringify({ city: query.q, sky }))
    }),
  )
  const env = { WEATHER_API_KEY: 'your-api-key', WEATHER_API_URL: origin }
  return { weather: { ...uvRun('weather', 'weather.py'), env }, queries }
}
