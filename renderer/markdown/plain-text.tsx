const PART_SIZE = 2000

/** In parts that end with a line, so that text which is added lays out only the last. */
export function PlainText({ text, className }: { text: string; className: string }) {
  const parts: string[] = []
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf('\n', start + PART_SIZE) + 1 || text.length
    parts.push(text.slice(start, end))
  }
  return (
    <p className={`whitespace-pre-wrap wrap-anywhere *:block ${className}`}>
      {parts.map((part, index) => (
        <span key={index}>{part}</span>
      ))}
    </p>
  )
}
