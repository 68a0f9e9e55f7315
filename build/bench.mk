# cmd/parkbench is a Go module of its own, so ./... does not reach it.
PARKBENCH = . .stack/env && cd cmd/parkbench &&

.PHONY: bench soak test-parkbench test-stack-parkbench lint-parkbench

bench: stack-status ## Measure Parklock beside its peers (BENCH='throughput --runs 1' narrows it)
	$(PARKBENCH) go run . bench $(BENCH)

soak: stack-status ## Run a steady load for 30 minutes, and check that nothing grows
	$(PARKBENCH) go run . bench soak $(BENCH)

# A narrowed PKGS leaves the module out.
ifeq ($(PKGS),./...)
test: test-parkbench
test-stack: test-stack-parkbench
lint-go: lint-parkbench
endif

test-parkbench:
	cd cmd/parkbench && $(GO_TEST) ./...

test-stack-parkbench: stack-status
	$(PARKBENCH) $(GO_TEST) -tags stack -p 1 -count=1 -timeout 30m ./...

lint-parkbench: $(GOLANGCI)
	cd cmd/parkbench && $(abspath $(GOLANGCI)) run ./...
