import type { Problem } from '@shared/problem'

interface Runtime {
  name: string
  programs: RegExp
  install: Record<'win32' | 'darwin' | 'linux', string>
}

const RUNTIMES: Runtime[] = [
  {
    name: 'Node.js',
    programs: /^(node|npm|npx)$/,
    install: {
      win32: 'winget install OpenJS.NodeJS.LTS',
      darwin: 'brew install node',
      linux: 'https://nodejs.org/en/download',
    },
  },
  {
    name: 'uv',
    programs: /^uvx?$/,
    install: {
      win32: 'winget install astral-sh.uv',
      darwin: 'brew install uv',
      linux: 'curl -LsSf https://astral.sh/uv/install.sh | sh',
    },
  },
  {
    name: 'Python',
    programs: /^(py|python[\d.]*|pip3?)$/,
    install: {
      win32: 'winget install Python.Python.3.13',
      darwin: 'brew install python',
      linux: 'sudo apt install python3',
    },
  },
  {
    name: 'Docker',
    programs: /^docker$/,
    install: {
      win32: 'winget install Docker.DockerDesktop',
      darwin: 'brew install --cask docker-desktop',
      linux: 'https://docs.docker.com/engine/install',
    },
  },
  {
    name: 'Bun',
    programs: /^bunx?$/,
    install: {
      win32: 'winget install Oven-sh.Bun',
      darwin: 'brew install oven-sh/bun/bun',
      linux: 'npm install -g bun',
    },
  },
  {
    name: 'Java',
    programs: /^java$/,
    install: {
      win32: 'winget install Microsoft.OpenJDK.21',
      darwin: 'brew install --cask temurin',
      linux: 'sudo apt install default-jre',
    },
  },
]

export function runtimeMissing(command: string, platform: NodeJS.Platform): Problem {
  const program = command.toLowerCase().replace(/\.(exe|cmd|bat)$/, '')
  const runtime = RUNTIMES.find(({ programs }) => programs.test(program))
  if (!runtime) return { code: 'server-command-missing', values: { command } }
  const install = runtime.install[platform === 'win32' || platform === 'darwin' ? platform : 'linux']
  return { code: 'server-runtime-missing', values: { command, runtime: runtime.name, install } }
}
