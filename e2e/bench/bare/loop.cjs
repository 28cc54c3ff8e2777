// The yardstick for the loop: Chromium's network stack and a stdio call, with no window and nothing checked or saved.
const { once } = require('node:events')
const { text } = require('node:stream/consumers')
const { app, net } = require('electron')
const { connect } = require('./client.cjs')

async function ask(body) {
  const request = net.request({ url: `${process.env.BENCH_MODEL}/chat/completions`, method: 'POST' })
  request.end(JSON.stringify(body))
  const [response] = await once(request, 'response')
  const [event] = (await text(response)).split('\n')
  return JSON.parse(event.slice('data: '.length)).choices[0].delta
}

async function run() {
  const server = await connect(JSON.parse(process.env.BENCH_SERVER))
  const messages = []
  for (;;) {
    const answer = await ask({ messages, tools: server.tools })
    if (!answer.tool_calls) break
    const input = JSON.parse(answer.tool_calls[0].function.arguments)
    messages.push(answer, await server.request('tools/call', { name: 'echo', arguments: input }))
  }
  await server.close()
  app.exit()
}

app.setPath('userData', process.env.PARLEY_HOME)
void app.whenReady().then(run)
