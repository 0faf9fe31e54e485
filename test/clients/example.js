import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Runs a program of examples/clients the way that its README says, until the test ends. */
export function runExample(t, script, env) {
  const program = spawn('npm', ['run', script], {
    cwd: new URL('../../examples/clients', import.meta.url),
    env: { ...process.env, NO_COLOR: '1', ...env },
    stdio: ['pipe', 'pipe', 'pipe'],
    // npm passes no signal on, so the program gets a process group to be stopped by.
    detached: true,
  });
  let complaints = '';
  program.stderr.on('data', (text) => {
    complaints += text;
  });
  const exited = once(program, 'close');
  t.after(async () => {
    if (program.exitCode === null) process.kill(-program.pid, 'SIGKILL');
    await exited;
  });
  const lines = createInterface(program.stdout)[Symbol.asyncIterator]();

  return {
    exitCode: async () => (await exited)[0],
    /** Waits for the next line that matches, and returns the first group. */
    async prints(pattern) {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const match = pattern.exec(line.value);
        if (match) return match[1];
      }
      throw new Error(`${script} ended without printing ${pattern}:\n${complaints}`);
    },
  };
}
