const MOST_REDIRECTS = 5

/** For downloads, which often lead to another host. `get` decides what each address is sent, and must not follow. */
export async function followRedirects(address: string, get: (address: string) => Promise<Response>) {
  for (let redirects = 0; ; redirects++) {
    const response = await get(address)
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location')
    if (!location || redirects === MOST_REDIRECTS) return { response, address }
    await response.body?.cancel()
    address = URL.parse(location, address)?.href ?? location
  }
}
