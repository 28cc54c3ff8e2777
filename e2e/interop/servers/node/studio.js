import { FastMCP } from 'fastmcp'
import { z } from 'zod'

const server = new FastMCP({ name: 'studio', version: '1.0.0' })

server.addTool({
  name: 'draw',
  description: '根据描述生成图片，返回图片地址',
  parameters: z.object({ prompt: z.string() }),
  execute: async ({ prompt }) =>
    `${process.env.PICTURES_URL}/picture.png?prompt=${encodeURIComponent(prompt)}`,
})

server.addTool({
  name: 'headlines',
  description: '获取今日热榜',
  parameters: z.object({ count: z.number().int().min(1) }),
  execute: async ({ count }) => ({
    content: Array.from({ length: count }, (_, index) => ({
      type: 'text',
      text: `第${index + 1}条：杭州今日多云，气温１８℃ 🌤`,
    })),
  }),
})

const port = Number(process.argv[2])
await server.start(
  port
    ? { transportType: 'httpStream', httpStream: { host: '127.0.0.1', port } }
    : { transportType: 'stdio' },
)
