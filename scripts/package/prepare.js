// npm runs `prepare` when it packs this folder or installs it from git, and also after every install inside it.
// Only the first two need the package built.
const { npm_command: command, npm_config_local_prefix: project } = process.env;
const installsHere =
  project === process.cwd() && !['pack', 'publish', 'link', 'run', 'run-script'].includes(command);

if (!installsHere) {
  await import('../ensure-installed.js');
  await import('./build.js');
}
