import type { ComponentProps } from 'react'

interface FileInputProps extends Pick<ComponentProps<'input'>, 'ref' | 'accept' | 'multiple'> {
  onFiles(files: File[]): void
}

/** Draws nothing. A button opens the system's picker by clicking it through `ref`. */
export function FileInput({ onFiles, ...props }: FileInputProps) {
  return (
    <input
      {...props}
      type="file"
      hidden
      onChange={({ target }) => {
        onFiles([...(target.files ?? [])])
        // Or choosing the same file again would be no change.
        target.value = ''
      }}
    />
  )
}
