// The official suite, unchanged but for where its mock servers listen: on loopback, not on every interface.
import dns from 'node:dns'
import { Server } from 'node:net'

const LOOPBACK = '127.0.0.1'
const { listen } = Server.prototype
const { lookup } = dns

Server.prototype.listen = function (port, ...rest) {
  // The suite reads the port straight after this call. Given a host, Node binds only once it has looked it up.
  dns.lookup = (_host, _options, found) => found(null, [{ address: LOOPBACK, family: 4 }])
  try {
    listen.call(this, port, LOOPBACK, ...rest.filter((argument) => typeof argument === 'function'))
  } finally {
    dns.lookup = lookup
  }
  if (this.address()?.address !== LOOPBACK) throw new Error('A mock server is not on loopback.')
  return this
}

// Or its argument parser, seeing Electron, takes the script's own path for a command.
process.defaultApp = true
await import('@modelcontextprotocol/conformance/dist/index.js')
