import { createCipheriv, createDecipheriv, randomBytes, scrypt } from 'node:crypto'
import { z } from 'zod'
import { ProblemError } from '@shared/problem'

/** Fixed by the format's version, so that a file cannot ask for more memory. */
const COST = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 }
const CIPHER = 'aes-256-gcm'

export const sealedSchema = z.object({
  salt: z.string(),
  nonce: z.string(),
  tag: z.string(),
  data: z.string(),
})

type Sealed = z.infer<typeof sealedSchema>

// The same passphrase must work from any keyboard, also one that types full-width letters.
const keyFor = (passphrase: string, salt: Buffer) =>
  new Promise<Buffer>((resolve, reject) =>
    scrypt(passphrase.normalize('NFKC'), salt, 32, COST, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  )

export async function seal(value: unknown, passphrase: string): Promise<Sealed> {
  const [salt, nonce] = [randomBytes(16), randomBytes(12)]
  const cipher = createCipheriv(CIPHER, await keyFor(passphrase, salt), nonce)
  const data = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()])
  return {
    salt: salt.toString('base64'),
    nonce: nonce.toString('base64'),
    tag: cipher.getAuthTag().toString('base64'),
    data: data.toString('base64'),
  }
}

export async function unseal(sealed: Sealed, passphrase: string): Promise<unknown> {
  const bytes = (field: keyof Sealed) => Buffer.from(sealed[field], 'base64')
  const key = await keyFor(passphrase, bytes('salt'))
  try {
    const decipher = createDecipheriv(CIPHER, key, bytes('nonce'), { authTagLength: 16 }).setAuthTag(
      bytes('tag'),
    )
    return JSON.parse(Buffer.concat([decipher.update(bytes('data')), decipher.final()]).toString())
  } catch (cause) {
    throw new ProblemError({ code: 'transfer-passphrase' }, { cause })
  }
}
