export function isWebAddress(url: string): boolean {
  return /^https?:$/.test(URL.parse(url)?.protocol ?? '')
}

/** What may be handed to the system. Any other scheme can start a program. */
export function isOpenable(url: string): boolean {
  return isWebAddress(url) || URL.parse(url)?.protocol === 'mailto:'
}

export function blobUrl(blob: string, mimeType: string): string {
  return `parley://app/blobs/${blob}?type=${encodeURIComponent(mimeType)}`
}
