# The tests of the OpenAPI file and the manual.
.PHONY: test-api

test-api: $(node_tools) ## hold the API description, the docs and their examples to the program
	@.scripts/need $(packages) nodejs npm binutils curl jq tiled python3 python3-numpy python3-requests \
		python3-pandas sqlite3 golang-go
	@$(MAKE) --no-print-directory $(BUILD)/min-hp $(BUILD)/libminhp.so.$(VERSION)
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true \
		$(node_bin)/redocly lint --config api/redocly.yaml api/openapi.yaml
	BINARY=$(abspath $(BUILD)/min-hp) node --test --test-reporter=spec tests/api/*.test.js
