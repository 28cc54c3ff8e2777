declare module '@modelcontextprotocol/server-filesystem/dist/lib.js' {
  export function setAllowedDirectories(folders: string[]): void
  /** The real path, with links followed. Throws unless it is inside an allowed folder. */
  export function validatePath(path: string): Promise<string>
  export function writeFileContent(path: string, content: string): Promise<void>
  export function moveFile(from: string, to: string): Promise<void>
}

declare module 'html-encoding-sniffer' {
  export default function sniffEncoding(
    bytes: Uint8Array,
    options: { xml?: boolean; transportLayerEncodingLabel?: string; defaultEncoding?: string },
  ): string
}
