import { randomInt } from 'node:crypto'
import { inputRequired, inputResponse, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { say } from './support/results'

const drinkOrder = inputRequired.elicit({
  message: 'What would you like to drink? 想喝点什么？',
  requestedSchema: {
    type: 'object',
    properties: {
      drink: {
        type: 'string',
        title: 'Drink 饮品',
        oneOf: [
          { const: 'tea', title: 'Tea 茶' },
          { const: 'coffee', title: 'Coffee 咖啡' },
        ],
        default: 'tea',
      },
      cups: { type: 'integer', title: 'Cups 杯数', minimum: 1, maximum: 10, default: 1 },
      iced: { type: 'boolean', title: 'Iced 加冰', default: false },
    },
    required: ['drink', 'cups'],
  },
})

function createExample(): McpServer {
  const server = new McpServer({ name: 'parley-example', title: 'Parley example', version: '1.0.0' })

  server.registerTool(
    'roll_dice',
    {
      description: 'Rolls dice and adds them up. A plain tool. 掷骰子并求和。',
      inputSchema: z.object({
        count: z.int().min(1).max(100).default(2),
        sides: z.int().min(2).max(1000).default(6),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ count, sides }) => {
      const rolls = Array.from({ length: count }, () => randomInt(1, sides + 1))
      return say(`${rolls.join(' + ')} = ${rolls.reduce((sum, roll) => sum + roll)}`)
    },
  )

  server.registerTool(
    'order_drink',
    {
      description: 'Asks the user for a pretend drink order in a form (elicitation). 用表单向用户询问饮品。',
    },
    ({ mcpReq }) => {
      const answer = inputResponse(mcpReq.inputResponses, 'order')
      if (answer.kind !== 'elicit') return inputRequired({ inputRequests: { order: drinkOrder } })
      if (answer.action !== 'accept') return say(`No order: the user chose to ${answer.action}.`)
      return say(`Order taken: ${JSON.stringify(answer.content)}`)
    },
  )

  server.registerTool(
    'write_poem',
    {
      description: "Has the user's model write a short poem (sampling). 请用户的模型写一首短诗。",
      inputSchema: z.object({ topic: z.string().describe('What the poem is about') }),
    },
    ({ topic }, { mcpReq }) => {
      const answer = inputResponse(mcpReq.inputResponses, 'poem')
      if (answer.kind === 'sampling') {
        const blocks = [answer.result.content].flat()
        return say(blocks.map((block) => (block.type === 'text' ? block.text : '')).join(''))
      }
      const poem = inputRequired.createMessage({
        systemPrompt: 'You write four-line poems, in the language of the topic.',
        messages: [{ role: 'user', content: { type: 'text', text: `Topic: ${topic}` } }],
        // Room for a model that reasons first.
        maxTokens: 2000,
      })
      return inputRequired({ inputRequests: { poem } })
    },
  )

  return server
}

serveStdio(createExample)
