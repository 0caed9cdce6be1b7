.PHONY: test-cpus

test-cpus: ## solve on emulated x86 processors that lack a feature of the vector kernel
ifeq ($(shell uname -m)$(with_avx2),x86_64yes)
	@.scripts/need $(packages) qemu-user
	@$(MAKE) --no-print-directory $(BUILD)/min-hp
	tests/cpus/run.sh $(BUILD)/min-hp
else
	@echo "test-cpus is skipped: it needs an x86-64 machine and a build with the vector kernel."
endif
