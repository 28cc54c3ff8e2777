import { spawn } from 'node:child_process'
import { once } from 'node:events'
import type { Environment } from './environment'

/*
 * A watchdog is a shell that waits for its stdin to end, which happens however the app goes away. It then notes
 * the server's tree, prints a line, gives the tree a moment to leave by itself, and ends what is left.
 */

// The server leads a process group, whose number cannot be reused while it has a member. A group that has
// emptied is dropped for good. Descendants in groups of their own, such as browsers, are found by ancestry.
const POSIX_SCRIPT = `
trap '' HUP INT TERM PIPE
read -r _
groups="$1 $(ps -A -o pid= -o ppid= -o pgid= | awk -v root="$1" '
  { parent[$1] = $2; group[$1] = $3 }
  END {
    ours[root] = 1
    do {
      grew = 0
      for (p in group) if (!(group[p] in ours) && (parent[p] in group) && (group[parent[p]] in ours)) {
        ours[group[p]] = 1; grew = 1
      }
    } while (grew)
    for (g in ours) if (g != root) print g
  }')"
echo
for signal in TERM KILL 0; do
  for pause in 0.02 0.03 0.05 0.1 0.2 0.2 0.2 0.2; do
    alive=
    for group in $groups; do kill -0 "-$group" && alive="$alive $group"; done
    groups=$alive
    [ -z "$groups" ] && exit
    sleep $pause
  done
  for group in $groups; do kill "-$signal" "-$group"; done
done`

// Windows reuses process ids quickly, so a process counts as a child only if it was created during its
// parent's life. Opening a handle keeps an id from being reused before the kill.
const WINDOWS_SCRIPT = `
$ErrorActionPreference = 'SilentlyContinue'
$all = @(Get-CimInstance Win32_Process)
function Find-Tree($id, $born, $died) {
  $holder = $all | Where-Object { $_.ProcessId -eq $id }
  if ($holder -and $holder.CreationDate -gt $born[1]) { $died = @($died, $holder.CreationDate | Sort-Object)[0] }
  elseif ($holder) { $holder }
  $all | Where-Object { $_.ParentProcessId -eq $id -and $_.CreationDate -gt $born[0] -and $_.CreationDate -lt $died } |
    ForEach-Object { Find-Tree $_.ProcessId @($_.CreationDate, $_.CreationDate) (Get-Date) }
}
$born = $env:PARLEY_BORN.Split(' ') | ForEach-Object { [DateTimeOffset]::FromUnixTimeMilliseconds($_).LocalDateTime }
$tree = @(Find-Tree $env:PARLEY_ROOT $born (Get-Process -Id $PID).StartTime | ForEach-Object {
  $found = Get-Process -Id $_.ProcessId
  if ($found.Handle -and [Math]::Abs(($found.StartTime - $_.CreationDate).TotalMilliseconds) -lt 1) { $found }
})
''
$tree | Wait-Process -Timeout 1
$tree | Stop-Process -Force`

/** The slack allows for the coarse clock that stamps processes on Windows. */
const CLOCK_SLACK = 20

export interface Root {
  pid: number
  /** The moments just before and just after it was spawned. */
  born: [number, number]
}

export function watchdogCommand(platform: NodeJS.Platform, { pid, born }: Root, host: NodeJS.ProcessEnv) {
  if (platform !== 'win32') {
    const env: Environment = { PATH: `/usr/bin:/bin:${host.PATH ?? ''}` }
    return {
      file: '/bin/sh',
      args: ['-c', POSIX_SCRIPT, 'parley-watchdog', String(pid)],
      env,
      detached: true,
    }
  }
  const root = host.SystemRoot ?? 'C:\\Windows'
  const env: Environment = {
    SystemRoot: root,
    PATH: `${root}\\System32;${root}\\System32\\WindowsPowerShell\\v1.0`,
    PARLEY_ROOT: String(pid),
    PARLEY_BORN: `${born[0] - CLOCK_SLACK} ${born[1] + CLOCK_SLACK}`,
    PARLEY_SWEEP: WINDOWS_SCRIPT,
  }
  // Windows ends the app's direct children with it, so the inner cmd.exe does the waiting. PowerShell is large
  // and starts only when there is work to do.
  const wait =
    'set /p _=& powershell.exe -NoProfile -NonInteractive -Command Invoke-Expression $env:PARLEY_SWEEP'
  const args = ['/d', '/s', '/c', `"cmd.exe /d /s /c "${wait}""`]
  return { file: `${root}\\System32\\cmd.exe`, args, env, detached: false }
}

/** Starts a watchdog, and returns the function that sets it off and waits until the tree is gone. */
export function watchTree(root: Root): (askToLeave?: () => void) => Promise<void> {
  const { file, args, ...options } = watchdogCommand(process.platform, root, process.env)
  const watchdog = spawn(file, args, {
    ...options,
    cwd: '/',
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
    windowsVerbatimArguments: true,
  })
  const finished = once(watchdog, 'close').catch(() => {})
  watchdog.stdin.on('error', () => {})
  return async (askToLeave) => {
    // Only once the tree is noted: a server that leaves first takes the trail to its children with it.
    watchdog.stdout.once('data', () => askToLeave?.())
    watchdog.stdin.end()
    await finished
  }
}
