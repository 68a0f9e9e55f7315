# shellcheck shell=bash disable=SC2154 # Sourced by ../stack.sh, which sets the folders and ports.

# The version is pinned in pom.xml.

kafka_ports() { printf '%s\n' "$kafka_port" "$controller_port"; }

kafka_prepare() {
	cat >server.properties <<-EOF
		process.roles=broker,controller
		node.id=1
		controller.quorum.voters=1@127.0.0.1:$controller_port
		controller.listener.names=CONTROLLER
		listeners=PLAINTEXT://127.0.0.1:$kafka_port,CONTROLLER://127.0.0.1:$controller_port
		log.dirs=data
		auto.create.topics.enable=false
		group.initial.rebalance.delay.ms=0
		offsets.topic.num.partitions=4
		offsets.topic.replication.factor=1
		transaction.state.log.replication.factor=1
		transaction.state.log.min.isr=1
		log.cleaner.dedupe.buffer.size=16777216
	EOF
	[[ ! -f data/meta.properties ]] || return 0
	java -XX:TieredStopAtLevel=1 -cp "$programs/kafka/*" kafka.tools.StorageTool format \
		--config server.properties --cluster-id ParklockLocalStack000A
}

kafka_exec() {
	exec java -Xms128m -Xmx512m -Djava.net.preferIPv4Stack=true \
		-Dorg.slf4j.simpleLogger.showDateTime=true \
		-Dorg.slf4j.simpleLogger.defaultLogLevel=warn \
		-cp "$programs/kafka/*" kafka.Kafka "$PWD/server.properties"
}

# The port opens before consumer groups work: the broker makes its offsets topic only when first asked
# for a coordinator. So ask (FindCoordinator v0, group "x") until the answer's error code is zero.
kafka_ready() (
	exec 3<>"/dev/tcp/127.0.0.1/$kafka_port" || exit
	printf '\0\0\0\x0d''\0\x0a\0\0''\0\0\0\x01''\xff\xff''\0\x01x' >&3
	read -r -t 5 -n 1 -d '' _ <&3 || exit # The first byte of the length, for read's timeout.
	[[ $(head -c 9 <&3 | od -An -j7 -tx1 | tr -d ' \n') == 0000 ]]
)
