# `make help` lists the targets.

VERSION := $(shell sed -n 's/^.define MINHP_VERSION "\(.*\)"/\1/p' include/minhp.h)
# The number changes only with a break of minhp.h, and not with the program's version.
SONAME := libminhp.so.1

BUILD ?= build
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g
export CC CPPFLAGS CFLAGS PKG_CONFIG

# The vector kernels for each kind of processor. A kernel's files end in _NAME.c, and only they get
# its NAME_flags. PORTABLE=1 leaves them all out.
x86_64_kernels := avx2
aarch64_kernels := neon
avx2_flags := -mavx2 -mbmi -mbmi2 -mpopcnt

processor := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null)))
kernels := $(if $(filter 1,$(PORTABLE)),,$($(processor)_kernels))
other_kernels := $(filter-out $(kernels),$(x86_64_kernels) $(aarch64_kernels))

packages := gcc libc6-dev pkg-config libmicrohttpd-dev libcjson-dev zlib1g-dev
modules := libmicrohttpd libcjson zlib
module_cflags := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(modules) 2>/dev/null))
libraries := $(shell $(PKG_CONFIG) --libs $(modules) 2>/dev/null || \
	echo -lmicrohttpd -lcjson -lz)

warnings := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes $(if $(filter 1,$(WERROR)),-Werror)
# Fortifying needs optimisation, gets in the sanitizers' way, and yields to the user's own level.
fortify := $(and $(filter-out -O0,$(filter -O%,$(CFLAGS))), \
	$(if $(findstring FORTIFY,$(CPPFLAGS) $(CFLAGS))$(findstring -fsanitize,$(CFLAGS)),,yes), \
	-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
hardening := $(fortify) -fstack-protector-strong -fstack-clash-protection \
	$(if $(filter x86_64,$(processor)),-fcf-protection)
source_flags := -std=c11 -D_GNU_SOURCE $(kernels:%=-DWITH_%) -Iinclude -Isrc \
	$(module_cflags)
compile = $(CC) $(source_flags) $(warnings) $(hardening) -pthread -fPIC -fvisibility=hidden \
	$(CPPFLAGS) $(CFLAGS)
link = $(CC) -pthread $(CFLAGS) -Wl,-z,relro,-z,now,-z,noexecstack $(LDFLAGS)

sources := $(sort $(filter-out $(foreach name,$(other_kernels),%_$(name).c),$(wildcard src/*/*.c src/*/*/*.c)))
assets := api/openapi.yaml $(sort $(wildcard src/web/*.html src/web/*.css src/web/*.js))
objects := $(sources:%.c=$(BUILD)/%.o) $(BUILD)/assets.o
solver_objects := $(filter $(BUILD)/src/solver/%,$(objects))

.DELETE_ON_ERROR:
.PHONY: all run install uninstall dist clean help always

all: $(BUILD)/min-hp $(BUILD)/libminhp.a $(BUILD)/libminhp.so.$(VERSION) ## build the program and the libraries (the default)

run: ## install what is missing, build, and serve; settings go in ARGS
	@.scripts/need $(packages)
	@$(MAKE) --no-print-directory $(BUILD)/min-hp
	@exec $(BUILD)/min-hp serve $(ARGS)

$(BUILD)/min-hp: $(objects)
	@echo "  LINK $@"
	@$(link) -pie -o $@ $^ $(libraries) $(LDLIBS)

$(BUILD)/libminhp.a: $(solver_objects)
	@echo "  AR $@"
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/libminhp.so.$(VERSION): $(solver_objects)
	@echo "  LINK $@"
	@$(link) -shared -Wl,-soname,$(SONAME) -o $@ $^

kernel_flags = $(foreach name,$(kernels),$(if $(filter %_$(name).c,$<),$($(name)_flags)))

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(compile) $(kernel_flags) $(extra_flags) -MMD -MP -c -o $@ $<

$(BUILD)/assets.o: src/server/http/embed.sh src/server/http/routes.h $(assets) $(BUILD)/flags
	@echo "  EMBED api/ src/web/"
	@sh $< $(assets) >$(BUILD)/assets.c
	@$(compile) -c -o $@ $(BUILD)/assets.c

# Changes when the flags or the list of files do, so that everything is then built again.
$(BUILD)/flags: export FLAGS = $(compile) $(link) $(libraries) $(LDLIBS) $(sources) $(assets)
$(BUILD)/flags: always
	@mkdir -p $(@D)
	@echo "$$FLAGS" | cmp -s - $@ || echo "$$FLAGS" >$@

install: all ## install the program, header, libraries and minhp.pc; takes PREFIX and DESTDIR
	install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig"
	install -m 755 $(BUILD)/min-hp "$(DESTDIR)$(BINDIR)"
	install -m 644 include/minhp.h "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 $(BUILD)/libminhp.a $(BUILD)/libminhp.so.$(VERSION) "$(DESTDIR)$(LIBDIR)"
	ln -sf libminhp.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libminhp.so"
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
		-e 's|@VERSION@|$(VERSION)|' src/solver/minhp.pc.in >"$(DESTDIR)$(LIBDIR)/pkgconfig/minhp.pc"
	chmod 644 "$(DESTDIR)$(LIBDIR)/pkgconfig/minhp.pc"
	@if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" -eq 0 ]; then ldconfig || true; fi

uninstall: ## remove what install put there
	rm -f "$(DESTDIR)$(BINDIR)/min-hp" "$(DESTDIR)$(INCLUDEDIR)/minhp.h" \
		$(foreach file,libminhp.a libminhp.so $(SONAME) libminhp.so.$(VERSION) pkgconfig/minhp.pc, \
		"$(DESTDIR)$(LIBDIR)/$(file)")

# Only tracked files, so that no local secret slips in; an unpacked tarball has nothing else.
dist: ## make the source tarball in build/
	@mkdir -p $(BUILD)
	if [ -e .git ]; then git ls-files; else \
		find . -name node_modules -prune -o -path './$(BUILD)' -prune -o -type f -printf '%P\n' | sort; \
	fi >$(BUILD)/dist-files
	tar -czf $(BUILD)/min-hp-$(VERSION).tar.gz --transform 's,^,min-hp-$(VERSION)/,' \
		--owner=0 --group=0 --numeric-owner -T $(BUILD)/dist-files

clean: ## remove build/
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		awk -F'|' '{ printf "  make %-13s %s\n", $$1, $$2 }'
	@echo "Variables: CC, CPPFLAGS, CFLAGS, LDFLAGS, BUILD, PORTABLE=1, WERROR=1"

# The image is built without the tests.
-include tests/make/node.mk $(filter-out tests/make/node.mk,$(sort $(wildcard tests/make/*.mk)))
-include $(objects:.o=.d)
