import { readFileSync, writeFileSync } from 'node:fs'
import { strToU8, unzipSync, zipSync } from 'fflate'

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
)
export const KEY = 'sk-0123456789abcdefghijklmn'
export const TOKEN = 'ghp_abcdefghijklmnopqrstuvwxyz0123456789'
const START = Date.UTC(2026, 0, 1)

const toBytes = (content) => (content instanceof Uint8Array ? content : strToU8(JSON.stringify(content)))

/** Written by another library than the one that reads it. */
export const zipOf = (files, options?) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(files).map(([name, content]) => [name, toBytes(content)])),
      options,
    ),
  )

export const unzip = (path) =>
  Object.fromEntries(
    Object.entries(unzipSync(readFileSync(path))).map(([name, bytes]) => [name, Buffer.from(bytes)]),
  )

export function save(path, content) {
  writeFileSync(path, toBytes(content))
  return path
}

/** Each node is its id, its parent, its role, its text or content, and more fields of its message. */
export function conversation(id, title, nodes, current = nodes.at(-1)?.[0]) {
  const mapping = { root: { id: 'root', message: null, parent: null, children: [] } }
  nodes.forEach(([node, parent, role, content, more], index) => {
    const message = {
      id: node,
      author: { role, name: null, metadata: {} },
      create_time: START / 1000 + index + 0.25,
      content: typeof content === 'string' ? { content_type: 'text', parts: [content] } : content,
      recipient: 'all',
      metadata: role === 'assistant' ? { model_slug: 'gpt-4o' } : {},
      ...more,
    }
    mapping[node] = { id: node, message, parent, children: [] }
    mapping[parent].children.push(node)
  })
  return { id, conversation_id: id, title, create_time: START / 1000, mapping, current_node: current }
}

const CITED = '\uE200cite\uE202turn0search1\uE201'

export const chatGptExport = () => [
  conversation(
    'trip',
    '杭州 trip',
    [
      ['s', 'root', 'system', '', { create_time: null }],
      ['q', 's', 'user', '杭州天气怎么样？'],
      ['old', 'q', 'assistant', 'First try'],
      [
        't',
        'q',
        'assistant',
        { content_type: 'thoughts', thoughts: [{ summary: 'Weather', content: 'Look it up' }] },
      ],
      ['c', 't', 'assistant', { content_type: 'code', text: 'search("杭州")' }, { recipient: 'web' }],
      ['r', 'c', 'tool', 'results'],
      [
        'a',
        'r',
        'assistant',
        `晴。${CITED}\uE200navlist\uE202x\uE201`,
        {
          metadata: {
            model_slug: 'o3',
            content_references: [{ matched_text: CITED, alt: '([来源](https://example.com))' }],
          },
        },
      ],
      ['edited', 's', 'user', 'An edited question'],
    ],
    'a',
  ),
  conversation('photo', 'Photo', [
    [
      'q',
      'root',
      'user',
      {
        content_type: 'multimodal_text',
        parts: [{ asset_pointer: 'file-service://file-Abc1' }, 'What is this?'],
      },
      {
        metadata: {
          attachments: [
            { id: 'file-Abc1', name: 'dot.png' },
            { id: 'file-Doc2', name: 'notes.pdf' },
          ],
        },
      },
    ],
    ['a', 'q', 'assistant', 'A dot.'],
  ]),
  conversation('empty', 'Nothing said', []),
]

export const manyConversations = (chats, messages) =>
  Array.from({ length: chats }, (_, chat) =>
    conversation(
      `c${chat}`,
      `Chat ${chat}`,
      Array.from({ length: messages }, (_unused, at) => [
        `m${at}`,
        at ? `m${at - 1}` : 'root',
        at % 2 ? 'assistant' : 'user',
        `第 ${chat} 个对话的第 ${at} 条消息, with some words in English. `.repeat(at % 2 ? 20 : 2),
      ]),
    ),
  )

const model = { id: 'deepseek-chat', provider: 'deepseek' }
const parameters = { temperature: 0.3, topP: 1, maxTokens: 4096, enableMaxTokens: false }
const toolResult = { content: [{ type: 'text', text: '3 open issues' }] }
const github = { command: 'npx', args: ['-y', 'server-github'], env: { GITHUB_TOKEN: TOKEN } }

export function cherryData() {
  const blocks = []
  const message = (id, role, own, more = {}) => ({
    id,
    role,
    topicId: 'topic',
    createdAt: new Date(START).toISOString(),
    status: 'success',
    model,
    blocks: own.map(
      (block) =>
        `b${blocks.push({ id: `b${blocks.length + 1}`, messageId: id, status: 'success', ...block })}`,
    ),
    ...more,
  })
  const text = (content) => ({ type: 'main_text', content })
  const call = {
    tool: { name: 'list_issues', serverName: 'github' },
    arguments: { repo: 'x' },
    response: toolResult,
  }
  const messages = [
    message('q1', 'user', [text('看看仓库'), { type: 'image', file: { id: 'pic', origin_name: 'dot.png' } }]),
    message(
      'a1',
      'assistant',
      [
        { type: 'thinking', content: '先查一下' },
        { type: 'tool', metadata: { rawMcpToolResponse: call } },
        text('有三个问题'),
      ],
      { askId: 'q1', foldSelected: true, usage: { prompt_tokens: 10, completion_tokens: 5 } },
    ),
    message('a2', 'assistant', [text('Another model'), { type: 'translation', content: '另一个模型' }], {
      askId: 'q1',
    }),
    message('q2', 'user', [text('谢谢')]),
    message('a3', 'assistant', [{ type: 'error', error: { message: '402' } }], {
      askId: 'q2',
      status: 'error',
    }),
  ]
  const slices = {
    llm: {
      providers: [
        {
          id: 'deepseek',
          type: 'openai',
          enabled: true,
          apiKey: KEY,
          apiHost: 'https://api.deepseek.com',
          models: [model],
        },
        {
          id: 'groq',
          type: 'openai',
          enabled: false,
          apiKey: '',
          apiHost: 'https://api.groq.com/openai',
          models: [],
        },
        {
          id: 'vertexai',
          name: 'Vertex',
          type: 'vertexai',
          enabled: true,
          apiKey: '',
          apiHost: '',
          models: [],
        },
      ],
    },
    mcp: {
      servers: [
        { id: 's1', name: 'github', isActive: true, baseUrl: '', disabledAutoApproveTools: [], ...github },
        { id: 's2', name: '@cherry/memory', type: 'inMemory', isActive: true },
      ],
    },
    assistants: {
      assistants: [
        {
          id: 'coder',
          name: '程序员',
          prompt: 'Be brief.',
          model,
          settings: parameters,
          mcpServers: [{ id: 's1' }],
          topics: [{ id: 'topic', name: '仓库', pinned: true, messages: [] }],
        },
      ],
    },
    knowledge: { bases: [{ id: 'k', name: '手册' }] },
  }
  const state = Object.fromEntries(
    Object.entries(slices).map(([name, slice]) => [name, JSON.stringify(slice)]),
  )
  return {
    time: START,
    version: 5,
    localStorage: { language: 'zh-CN', 'persist:cherry-studio': JSON.stringify(state) },
    indexedDB: { files: [], topics: [{ id: 'topic', messages }], message_blocks: blocks },
  }
}

/** The same content as `cherryData`, as version 2 stores it. */
export function cherrySql() {
  const text = (words) => ({ type: 'text', text: words })
  const message = (id, parent_id, role, parts, more = {}) => ({
    ...{ id, parent_id, topic_id: 'topic', role, data: { parts }, status: 'success' },
    ...{ model_id: 'deepseek::deepseek-chat', stats: null, created_at: START, deleted_at: null, ...more },
  })
  const provider = (provider_id, name, is_enabled, endpoint_configs, keys) => ({
    ...{ provider_id, name, is_enabled, endpoint_configs, default_chat_endpoint: 'openai-chat-completions' },
    api_keys: keys.map((key) => ({ id: key, key, isEnabled: key === KEY })),
  })
  const output = { ...toolResult, metadata: { serverName: 'github' } }
  const endpoints = {
    'anthropic-messages': { baseUrl: 'https://api.deepseek.com/anthropic' },
    'openai-chat-completions': { baseUrl: 'https://api.deepseek.com' },
  }
  const tables = {
    user_provider: [
      provider('deepseek', 'DeepSeek', 1, endpoints, [KEY, 'sk-switched-off']),
      provider('groq', 'Groq', 0, null, []),
      provider('vertexai', 'Vertex', 1, null, []),
    ],
    user_model: [
      { id: 'deepseek::deepseek-chat', provider_id: 'deepseek', model_id: 'deepseek-chat', is_enabled: 1 },
    ],
    mcp_server: [
      { id: 's1', name: 'github', type: 'stdio', is_active: 1, base_url: null, ...github },
      { id: 's2', name: '@cherry/memory', type: 'inMemory', is_active: 1 },
    ],
    assistant: [
      {
        id: 'coder',
        name: '程序员',
        prompt: 'Be brief.',
        model_id: 'deepseek::deepseek-chat',
        settings: parameters,
      },
    ],
    assistant_mcp_server: [{ assistant_id: 'coder', mcp_server_id: 's1' }],
    knowledge_base: [{ id: 'k', name: '手册' }],
    pin: [{ entity_type: 'topic', entity_id: 'topic' }],
    topic: [
      {
        id: 'topic',
        name: '仓库',
        assistant_id: 'coder',
        active_node_id: 'a3',
        created_at: START,
        deleted_at: null,
      },
      { id: 'binned', name: 'Deleted', deleted_at: START },
    ],
    message: [
      message('root', null, 'root', []),
      message('q1', 'root', 'user', [
        text('看看仓库'),
        { type: 'file', filename: 'dot.png', url: 'file:///C:/Data/Files/pic.png' },
      ]),
      message(
        'a1',
        'q1',
        'assistant',
        [
          { type: 'reasoning', text: '先查一下' },
          {
            type: 'dynamic-tool',
            toolName: 'list_issues',
            state: 'output-available',
            input: { repo: 'x' },
            output,
          },
          { type: 'step-start' },
          text('有三个问题'),
        ],
        { stats: { inputTokens: 10, outputTokens: 5 } },
      ),
      message('a2', 'q1', 'assistant', [
        text('Another model'),
        { type: 'data-translation', data: { content: '另一个模型' } },
      ]),
      message('gone', 'q1', 'assistant', [text('Deleted')], { deleted_at: START }),
      message('q2', 'a1', 'user', [text('谢谢')]),
      message('a3', 'q2', 'assistant', [{ type: 'data-error', data: { message: '402' } }], {
        status: 'error',
      }),
    ],
  }
  const cell = (value = null) => {
    const plain = value && typeof value === 'object' ? JSON.stringify(value) : value
    return typeof plain === 'string' ? `'${plain.replaceAll("'", "''")}'` : String(plain)
  }
  const statements = Object.entries(tables).map(([table, rows]) => {
    const columns = Object.keys(rows[0])
    const values = rows.map((row) => `(${columns.map((column) => cell(row[column])).join()})`)
    return `CREATE TABLE ${table} (${columns.join()}); INSERT INTO ${table} VALUES ${values.join()};`
  })
  return `PRAGMA journal_mode = WAL; ${statements.join('\n')}`
}

/** Self-contained, so that it can be sent to the app where the test runner's Node has no SQLite. */
export function writeDatabase(_electron, { path, sql }) {
  const database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path)
  database.exec(sql)
  database.close()
}
