.PHONY: faults

faults: ## Break a three-node cluster and check the promises (ARGS='mixed --faults 10' narrows it)
	$(call need,go,build the server and the fault tool)
	cd cmd/parkbench && go run . faults $(ARGS)
