import { safeStorage } from 'electron'
import type { Keychain } from '../config/secrets'

export const keychain: Keychain = {
  // On Linux `basic_text` encrypts with a password that everybody knows.
  available: async () =>
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text'),
  encrypt: async (text) => safeStorage.encryptString(text),
  decrypt: async (cipher) => safeStorage.decryptString(cipher),
}
