# The benchmark, and the other servers that it compares with.
bun := $(BUILD)/bench/node_modules/.bin/bun

.PHONY: bench

# BENCH_FLAGS takes --quick or --smoke, and the names of sections: see tests/bench/bench.js.
bench: ## compare with simdjson, Bun, Node and two C yardsticks; about 10 minutes on an idle machine
	@.scripts/need $(packages) g++ libsimdjson-dev nodejs npm wrk util-linux iproute2 python3-numpy
	@$(MAKE) --no-print-directory $(BUILD)/min-hp $(bun) \
		$(addprefix $(BUILD)/bench/,yardstick simdjson cells)
	@node tests/bench/bench.js $(BUILD) $(BENCH_FLAGS)

# On-Demand picks its instruction set when it is compiled, so the peer needs -march=native.
$(BUILD)/bench/simdjson: tests/bench/simdjson.cpp
	@mkdir -p $(@D)
	@echo "  CXX $<"
	@$(CXX) -std=c++17 -O3 -march=native -DNDEBUG $(filter-out %-prototypes,$(warnings)) -o $@ $< \
		$$($(PKG_CONFIG) --cflags --libs simdjson libmicrohttpd)

$(bun):
	npm install --no-save --no-audit --no-fund --loglevel=error --prefix $(BUILD)/bench bun@1.4.4

bench_objects := $(BUILD)/tests/support/grids.o $(filter $(BUILD)/src/base/%,$(objects))

$(BUILD)/bench/yardstick: $(BUILD)/tests/bench/yardstick.o $(BUILD)/src/server/net/listener.o
$(BUILD)/bench/cells: $(BUILD)/tests/bench/cells.o $(solver_objects) \
	$(filter $(addprefix $(BUILD)/src/input/,json/run.o cells/%),$(objects))
$(BUILD)/bench/yardstick $(BUILD)/bench/cells: $(bench_objects)
	@mkdir -p $(@D)
	@echo "  LINK $@"
	@$(link) -o $@ $^ $(libraries)
