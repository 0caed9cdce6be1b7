# The tools of tests/package.json. A target that uses them depends on $(node_tools).
node_tools := tests/node_modules/.package-lock.json
node_bin := tests/node_modules/.bin

$(node_tools): tests/package-lock.json
	@.scripts/need nodejs npm
	cd tests && npm ci --no-audit --no-fund --loglevel=error
	@touch $@
