bun := $(BUILD)/bench/node_modules/.bin/bun

.PHONY: bench

bench: ## compare with Bun, Node and two C yardsticks; about 8 minutes on an idle machine
	@.scripts/need $(packages) nodejs npm wrk util-linux
	@$(MAKE) --no-print-directory $(BUILD)/min-hp $(BUILD)/bench/yardstick $(BUILD)/bench/cells $(bun)
	@node tests/bench/bench.js $(BUILD) $(BENCH_FLAGS)
	@$(BUILD)/bench/cells

$(bun):
	npm install --no-save --no-audit --no-fund --loglevel=error --prefix $(BUILD)/bench bun@1.4.4

bench_objects := $(BUILD)/tests/support/grids.o $(filter $(BUILD)/src/base/%,$(objects))

$(BUILD)/bench/yardstick: $(BUILD)/tests/bench/yardstick.o $(BUILD)/src/server/listener.o
$(BUILD)/bench/cells: $(BUILD)/tests/bench/cells.o $(solver_objects) \
	$(filter $(addprefix $(BUILD)/src/input/,run.o number.o scanner_%),$(objects))
$(BUILD)/bench/yardstick $(BUILD)/bench/cells: $(bench_objects)
	@mkdir -p $(@D)
	@echo "  LINK $@"
	@$(link) -o $@ $^ $(libraries)
