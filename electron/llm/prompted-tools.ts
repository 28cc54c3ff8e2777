import { isFields, parseJson } from '../plumbing/json'
import { splitObjects } from './calls'
import { scanMarkers, type TextFilter } from './marker-scanner'
import { mediaOf, resultText } from './parts'
import type { AnsweredCall, ModelCall, ModelRequest, Part, Turn } from './stream'

const open = '<tool_call>'
const close = '</tool_call>'
const resultTag = '<tool_result'
/** Without this, a small model repeats the result, tags and all. */
const nextStep = 'Use this to answer me in your own words, or call another tool.'

function instructions({ tools, toolChoice }: ModelRequest): string {
  return [
    'You can use these tools:',
    ...tools.map(({ name, description, inputSchema }) =>
      JSON.stringify({ name, description, parameters: inputSchema }),
    ),
    'To use a tool, write exactly this, once for each call, and then end your message:',
    `${open}{"name": "TOOL NAME", "arguments": {"PARAMETER": "VALUE"}}${close}`,
    `Each result arrives in the next message, inside ${resultTag}> tags. Never write a result yourself.`,
    toolChoice === 'required' ? 'You must use a tool now.' : 'If you need no tool, just answer.',
  ].join('\n')
}

function resultParts({ name, result }: AnsweredCall): Part[] {
  // A tool's output must not be able to close its tag and speak as the user.
  const text = resultText(result).replace(/<(?=\/?tool_(result|call))/gi, '&lt;')
  return [
    { type: 'text', text: `${resultTag} name="${name}">\n${text}\n</tool_result>` },
    ...mediaOf(result.content),
  ]
}

function inWords(turn: Turn): Turn[] {
  if (turn.role === 'user' || turn.calls.length === 0) return [turn]
  const calls = turn.calls.map(
    (call) => `${open}{"name": "${call.name}", "arguments": ${call.arguments}}${close}`,
  )
  return [
    { ...turn, text: [turn.text, ...calls].filter(Boolean).join('\n'), calls: [] },
    { role: 'user', content: [...turn.calls.flatMap(resultParts), { type: 'text', text: nextStep }] },
  ]
}

export function offersTools(request: ModelRequest): boolean {
  return request.tools.length > 0 && request.toolChoice !== 'none'
}

/** The same request for a model without function calling: tools, calls and results all become text. */
export function promptTools(request: ModelRequest): ModelRequest {
  const system = [request.system, offersTools(request) && instructions(request)].filter(Boolean).join('\n\n')
  return {
    ...request,
    system: system || undefined,
    turns: request.turns.flatMap(inWords),
    tools: [],
    toolChoice: undefined,
  }
}

function callIn(json: string): ModelCall | undefined {
  const value = parseJson(json)
  if (!isFields(value)) return undefined
  const { name, arguments: given, parameters, ...beside } = value
  if (typeof name !== 'string') return undefined
  return { id: '', name, arguments: JSON.stringify(given ?? parameters ?? beside) }
}

/** Small models put several calls in one block, and arguments beside the name. */
function readCalls(block: string): ModelCall[] {
  const json = block.trim().replace(/^```(json)?|```$/g, '')
  const calls = splitObjects(json).map(callIn)
  if (calls.every((call) => call !== undefined)) return calls
  // With its tag the block can never pass for arguments, so nothing runs and the model is told of its mistake.
  const name = /"name"\s*:\s*"([^"]+)"/.exec(json)?.[1]
  return name ? [{ id: '', name, arguments: open + json }] : []
}

/** Takes calls out of the streamed text and adds them to `calls`. */
export function readPromptedCalls(emit: (piece: string) => void, calls: ModelCall[]): TextFilter {
  let block: string | undefined
  let inString = false
  let escaped = false
  let inventing = false

  function settle(text: string, ending: string) {
    const found = readCalls(text)
    if (found.length) calls.push(...found)
    else emit(open + text + ending)
    block = undefined
  }

  const scanner = scanMarkers({
    markers: () =>
      inventing ? [] : block !== undefined ? [close] : calls.length > 0 ? [open, resultTag] : [open],
    text(piece) {
      if (block === undefined) {
        if (!inventing) emit(piece)
        return
      }
      block += piece
      for (const character of piece) {
        if (character === '"' && !escaped) inString = !inString
        escaped = character === '\\' && !escaped
      }
    },
    marker(found) {
      // A model that makes up a result has nothing true left to say.
      if (found === resultTag) inventing = true
      else if (block === undefined) block = ''
      else if (inString) block += found
      else settle(block, found)
    },
  })

  return {
    write: scanner.write,
    end() {
      scanner.end()
      if (block !== undefined) settle(block, '')
    },
  }
}
