# The test of `make install`.
.PHONY: test-install

test-install: ## install from the tarball and from a clone, and use what was installed
	@.scripts/need $(packages) g++ binutils curl git
	@$(MAKE) --no-print-directory dist
	tests/install/run.sh $(BUILD)/min-hp-$(VERSION).tar.gz
