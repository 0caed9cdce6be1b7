# The tests in C, and the fuzzer.

support_objects := $(patsubst %.c,$(BUILD)/%.o,$(addprefix tests/support/, \
	ask.c failing.c grids.c leniency.c reference.c))
test_objects := $(patsubst %.c,$(BUILD)/%.o,tests/support/main.c tests/support/process.c \
	tests/support/client.c $(sort $(wildcard tests/*/*_test.c)))
core_objects := $(filter-out $(BUILD)/src/cli/main.o,$(objects))
wrap_allocation := $(foreach name,malloc calloc realloc mmap mremap arena_allocate,-Wl,--wrap=$(name))
rigged_functions := job_run is_cheap_to_answer cutoff_stalled socket_since_received clock_gettime poll

# Tables of cases leave out what they do not need.
test_flags = -Itests -Wno-missing-field-initializers \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags check 2>/dev/null))
$(BUILD)/tests/%.o: extra_flags = $(test_flags)

.PHONY: test test-programs fuzz

# With `make -j all test`, the two would otherwise link the program at the same time.
test: $(filter all,$(MAKECMDGOALS)) ## install what is missing, build, and run the tests
	@.scripts/need $(packages) check
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc)) test-programs
	$(BUILD)/tests/run

test-programs: $(BUILD)/tests/run $(BUILD)/tests/min-hp-rigged $(BUILD)/min-hp

$(BUILD)/tests/run: $(test_objects) $(support_objects) $(core_objects)
	@echo "  LINK $@"
	@$(link) $(wrap_allocation) -o $@ $^ $(libraries) $(shell $(PKG_CONFIG) --libs check)

$(BUILD)/tests/min-hp-rigged: $(objects) $(addprefix $(BUILD)/tests/support/,rig.o failing.o)
	@echo "  LINK $@"
	@$(link) $(wrap_allocation) $(rigged_functions:%=-Wl,--wrap=%) -o $@ $^ $(libraries)

FUZZ_FLAGS ?= -seed=1 -runs=150000

fuzz: ## fuzz the job call under sanitizers; FUZZ_FLAGS=-max_total_time=600 goes on longer
	@.scripts/need $(packages) clang libclang-rt-dev
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang $(BUILD)/fuzz/job_fuzz \
		CFLAGS='-O2 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	tests/fuzz/seed.sh $(BUILD)/fuzz/corpus
	$(BUILD)/fuzz/job_fuzz -verbosity=0 tests/fuzz/seeds/*
	$(BUILD)/fuzz/job_fuzz -dict=tests/fuzz/job.dict -max_len=2048 -verbosity=0 -print_final_stats=1 \
		-artifact_prefix=$(BUILD)/fuzz/ $(FUZZ_FLAGS) $(BUILD)/fuzz/corpus tests/fuzz/seeds

$(BUILD)/job_fuzz: $(addprefix $(BUILD)/tests/fuzz/,job_fuzz.o pump.o) $(support_objects) $(core_objects)
	@echo "  LINK $@"
	@$(link) -fsanitize=fuzzer $(wrap_allocation) -o $@ $^ $(libraries)

-include $(wildcard $(BUILD)/tests/*/*.d)
