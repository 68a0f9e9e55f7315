// A module of its own, so that the product does not depend on its peers or on the fault tools.
module parklock/cmd/parkbench

go 1.26.8

require parklock v0.0.0

require (
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/spf13/cobra v1.10.2 // indirect
	github.com/spf13/pflag v1.0.9 // indirect
)

replace parklock => ../..
