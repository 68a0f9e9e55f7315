# shellcheck shell=bash disable=SC2034,SC2154 # Sourced by ../stack.sh, which sets the folders and ports.

readonly redis_version=8.8.0

redis_ports() { echo "$redis_port"; }

redis_prepare() { mkdir -p data; }

# Nothing is saved: Parklock rebuilds all that it keeps in Redis, and a restart should test that.
redis_exec() {
	exec "$programs/bin/redis-server" --dir "$PWD/data" --bind 127.0.0.1 --port "$redis_port" \
		--save '' --appendonly no --set-proc-title no
}

redis_ready() { [[ $("$programs/bin/redis-cli" -t 5 -h 127.0.0.1 -p "$redis_port" ping) == PONG ]]; }
