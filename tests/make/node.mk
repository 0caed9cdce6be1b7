# The tools of tests/package.json. A target that uses them depends on $(node_tools).
node_tools := tests/node_modules/.package-lock.json
node_bin := tests/node_modules/.bin
chromium = $(if $(shell command -v chromium),,chromium fonts-liberation)

$(node_tools): tests/package-lock.json
	@.scripts/need nodejs npm
	@[ "$$(node -p 'parseInt(process.versions.node)')" -ge 20 ] || \
		{ echo "These checks need Node 20 or later; .ci/run shows one way to get it." >&2; exit 1; }
	cd tests && npm ci --no-audit --no-fund --loglevel=error
	@touch $@
