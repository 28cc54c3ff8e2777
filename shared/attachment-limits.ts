export const MEGABYTE = 2 ** 20

export const LIMITS = {
  fileMegabytes: 50,
  filesPerMessage: 20,
  /** The text parts of an Office file, once unpacked. Its pictures are never unpacked. */
  unpackedMegabytes: 200,
  characters: 4_000_000,
  seconds: 60,
  memoryMegabytes: 1024,
}
