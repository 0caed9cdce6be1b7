# The playground's tests, and the linters for JavaScript.
.PHONY: test-web screenshot lint-js

test-web: $(node_tools) ## test the playground in Chromium, Firefox and WebKit; screenshots go to build/screenshots
	@.scripts/need $(packages) curl firefox-esr webkit2gtk-driver xvfb \
		$(chromium)
	@$(MAKE) --no-print-directory $(BUILD)/min-hp
	BINARY=$(abspath $(BUILD)/min-hp) SCREENSHOTS=$(abspath $(BUILD)/screenshots) \
		node --test --test-concurrency=2 --test-reporter=spec tests/web/*.test.js

screenshot: $(node_tools) ## take the README's picture of the playground again
	@.scripts/need $(packages) $(chromium)
	@$(MAKE) --no-print-directory $(BUILD)/min-hp
	BINARY=$(abspath $(BUILD)/min-hp) node tests/web/screenshot.js docs/playground.png

lint-js: $(node_tools) ## lint all JavaScript, and check the playground's types
	$(node_bin)/eslint --config tests/lint/eslint.config.js --max-warnings 0 src tests
	$(node_bin)/tsc --project tests/lint/tsconfig.json
