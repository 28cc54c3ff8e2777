#!/usr/bin/env node
// Lists the tools that a catalog records for a server, and runs none: replay.js CATALOG SERVER
import { readFileSync } from 'node:fs'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'

const [catalog, name] = process.argv.slice(2)
const { tools } = JSON.parse(readFileSync(catalog, 'utf8'))[name]
const server = new Server({ name, version: 'replay' }, { capabilities: { tools: {} } })
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }))
await server.connect(new StdioServerTransport())
