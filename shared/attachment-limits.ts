import { ProblemError } from './problem'

export const MEGABYTE = 2 ** 20

export const LIMITS = {
  fileMegabytes: 50,
  filesPerMessage: 20,
  /** The text parts of an Office file, once unpacked. Its pictures are never unpacked. */
  unpackedMegabytes: 200,
  /** Of elements in an Office file. */
  levels: 256,
  characters: 4_000_000,
  megapixels: 120,
  /** Larger images are scaled down to this, which every provider takes however many there are. */
  imageSide: 2000,
  seconds: 60,
  memoryMegabytes: 1024,
}

export function checkFileSize(bytes: number) {
  const megabytes = LIMITS.fileMegabytes
  if (bytes > megabytes * MEGABYTE)
    throw new ProblemError({ code: 'attachment-too-large', values: { megabytes } })
}
