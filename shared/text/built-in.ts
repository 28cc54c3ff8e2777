import type { Phrases } from './phrase'

export const builtInText = {
  intro: [
    'These come with Parley and need nothing installed. Their tools ask for approval like any other.',
    '这些服务器随 Parley 提供，无需安装任何东西。它们的工具和其他工具一样，需经你批准才会运行。',
  ],
  files: ['Files', '文件'],
  filesAbout: [
    'Finds, reads and edits text files, only in the folders that you choose.',
    '查找、读取和编辑文本文件，仅限你选择的文件夹。',
  ],
  sqlite: ['SQLite', 'SQLite'],
  sqliteAbout: [
    'Answers questions from a database file. Reading and writing are separate tools.',
    '根据数据库文件回答问题。读取和写入是两个独立的工具。',
  ],
  fetch: ['Web fetch', '网页读取'],
  fetchAbout: [
    'Reads a web page and gives it to the model as Markdown.',
    '读取网页，转为 Markdown 后交给模型。',
  ],
  search: ['Web search', '联网搜索'],
  searchAbout: [
    'Searches through Tavily or Bocha with your key, or through your own SearXNG.',
    '用你的密钥通过 Tavily 或博查搜索，也可以使用自建的 SearXNG。',
  ],
  example: ['Example', '示例'],
  exampleAbout: [
    'Three harmless tools that show a plain call, a form and a sampling request.',
    '三个演示用的工具，分别展示普通调用、表单和采样请求。',
  ],
  add: ['Add', '添加'],
  setUp: ['Set up…', '设置…'],
  addAnother: ['Add another…', '再添加一个…'],
  change: ['Change…', '修改…'],
  folders: ['Folders', '文件夹'],
  foldersHint: [
    'Everything inside them can be used. Links that lead out of them are refused.',
    '其中的所有内容都可以使用，指向外部的链接会被拒绝。',
  ],
  chooseFolders: ['Choose folders…', '选择文件夹…'],
  removeFolder: ['Remove {path}', '移除 {path}'],
  database: ['Database', '数据库'],
  chooseDatabase: ['Choose a file…', '选择文件…'],
  readOnly: ['Read only', '只读'],
  readOnlyHint: ['Leaves out the tools that change anything.', '不提供任何可以修改内容的工具。'],
  allowPrivate: ['Allow private addresses', '允许访问内网地址'],
  allowPrivateHint: [
    'Lets the model reach this computer and your network, such as a router or an intranet. A page that it reads could talk it into doing so.',
    '模型将能访问本机和所在的网络，例如路由器或公司内网。它读到的网页可能会诱导它这样做。',
  ],
  publicOnly: ['Public addresses only', '仅限公网地址'],
  privateToo: ['Private addresses allowed', '已允许内网地址'],
  provider: ['Provider', '搜索服务'],
  tavily: ['Tavily', 'Tavily'],
  tavilyHint: [
    'Get one at app.tavily.com. It is kept in the keychain.',
    '可在 app.tavily.com 获取，将保存在钥匙串中。',
  ],
  bocha: ['Bocha', '博查'],
  bochaHint: [
    'Get one at open.bochaai.com. It is kept in the keychain.',
    '可在 open.bochaai.com 获取，将保存在钥匙串中。',
  ],
  searxng: ['SearXNG', 'SearXNG'],
  searxngHint: [
    'Starts with http:// or https://. The instance must list json under search.formats in its settings.yml.',
    '以 http:// 或 https:// 开头。该实例的 settings.yml 中，search.formats 必须包含 json。',
  ],
  key: ['API key', 'API 密钥'],
  address: ['Address', '地址'],
} satisfies Phrases
