// Loaded into the main process before the app. It notes each way in which Node starts to reach the network.
const { createHook } = require('node:async_hooks')

globalThis.socketsOpened = []
createHook({
  init(_id, type) {
    if (/^(TCPCONNECT|UDP|GETADDRINFOREQ|GETNAMEINFOREQ|QUERY)WRAP$/.test(type))
      globalThis.socketsOpened.push(type)
  },
}).enable()
