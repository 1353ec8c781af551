#!/usr/bin/env bash
# Runs a command beside a throwaway PostgreSQL on loopback, whose address it gets as ASKTAB_POSTGRES_URL.
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "usage: $0 COMMAND [ARGUMENT...]" >&2
  exit 2
fi

# Debian keeps the server's programs off the PATH.
for folder in /usr/lib/postgresql/*/bin; do PATH="$folder:$PATH"; done
if ! command -v initdb >/dev/null; then
  echo "PostgreSQL's initdb was not found. On Debian: apt-get install postgresql" >&2
  exit 1
fi

work=$(mktemp -d)
# The server refuses to run as root.
as_owner=()
if [ "$(id -u)" -eq 0 ]; then
  chown nobody "$work"
  as_owner=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi
server() { (cd "$work" && ${as_owner[@]+"${as_owner[@]}"} "$@"); }

stop() {
  server pg_ctl stop --pgdata data --mode immediate >/dev/null 2>&1 || true
  rm -rf "$work"
}
trap stop EXIT

port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })")
password=$(node -p "crypto.randomUUID()")
echo "$password" | server tee password >/dev/null

# The C locale orders text by its bytes, as SQLite and DuckDB do.
server initdb --pgdata data --username asktab --pwfile password --auth scram-sha-256 \
  --locale C --encoding UTF8 --no-sync >/dev/null
server pg_ctl start --pgdata data --log log --wait \
  --options "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off -c jit=off" >/dev/null ||
  { cat "$work/log" >&2; exit 1; }

ASKTAB_POSTGRES_URL="postgres://asktab:$password@127.0.0.1:$port/postgres" "$@"
