# The linters for C, C++ and shell, and the tests under each compiler and sanitizer.

c_files := $(wildcard include/*.h src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch])
cpp_files := $(wildcard tests/*/*.cpp)
shell_files := .ci/run .scripts/need $(wildcard deploy/*.sh src/*/*/*.sh tests/*/*.sh)
sanitize = -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all -fsanitize=$(1)

.PHONY: lint lint-c lint-shell format test-asan test-tsan test-portable

lint: lint-c lint-js lint-shell ## run every linter

lint-shell:
	@.scripts/need shellcheck
	shellcheck $(shell_files)
	tests/lint/layers.sh

lint-c:
	@.scripts/need $(packages) check g++ libsimdjson-dev clang-format clang-tidy libc6-dev-arm64-cross
	@echo "  clang-format, clang-tidy"
	@clang-format --dry-run --Werror $(c_files) $(cpp_files)
	@printf '%s\n' $(filter-out %_neon.c,$(filter %.c,$(c_files))) | xargs -P "$$(nproc)" -I{} \
		clang-tidy --quiet {} -- $(source_flags) $(test_flags) $(avx2_flags) -fno-caret-diagnostics
	@clang-tidy --quiet $(filter %_neon.c,$(c_files)) -- --target=aarch64-linux-gnu -std=c11 \
		-D_GNU_SOURCE -Iinclude -Isrc -isystem /usr/aarch64-linux-gnu/include -fno-caret-diagnostics
	@clang-tidy --quiet $(cpp_files) -- -std=c++17 $(module_cflags) -fno-caret-diagnostics

format: ## reformat the C and C++ files
	@.scripts/need clang-format
	clang-format -i $(c_files) $(cpp_files)

test-asan: ## the tests under AddressSanitizer and UBSan, built by clang
	@.scripts/need clang libclang-rt-dev
	$(MAKE) test BUILD=$(BUILD)/asan CC=clang CFLAGS='$(call sanitize,address) -fsanitize=undefined'

test-tsan: ## the tests under ThreadSanitizer
	$(MAKE) test BUILD=$(BUILD)/tsan CFLAGS='$(call sanitize,thread)'

# char is unsigned on ARM.
test-portable: ## the tests on the build with no vector kernel, by clang
	@.scripts/need clang binutils
	$(MAKE) test BUILD=$(BUILD)/portable CC=clang PORTABLE=1 CFLAGS='-O2 -funsigned-char'
	objdump -d $(BUILD)/portable/min-hp >$(BUILD)/portable/min-hp.s
	! grep -q -e ymm -e cpuid $(BUILD)/portable/min-hp.s
