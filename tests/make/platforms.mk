# The program on other systems and processors than this machine's.

.PHONY: test-debian13 arm-program test-arm test-cpus

# It also stands in for debian:trixie-slim when the image is tested.
$(BUILD)/debian13.tar:
	@.scripts/need mmdebstrap
	@mkdir -p $(@D)
	mmdebstrap --quiet --variant=minbase trixie $@

test-debian13: $(BUILD)/debian13.tar dist ## the README's two commands in a fresh Debian 13; needs root
	@.scripts/need curl util-linux
	unshare --mount --pid --fork --kill-child \
		tests/platforms/debian13.sh $< $(BUILD)/min-hp-$(VERSION).tar.gz

# The cross compiler brings a libc of its own. So the libraries must be of the same Debian, and
# their headers must come first, or those of two revisions of libc would mix.
arm_root := $(abspath $(BUILD)/arm-root)
on_arm := qemu-aarch64 -L $(arm_root)

$(arm_root)/ready:
	@.scripts/need mmdebstrap
	tests/platforms/unpack.sh $(@D) "$$(. /etc/os-release && echo "$$VERSION_CODENAME")" arm64 \
		libc6-dev,libmicrohttpd-dev,libcjson-dev,zlib1g-dev,check
	@touch $@

make_for_arm = PKG_CONFIG_SYSROOT_DIR=$(arm_root) \
	PKG_CONFIG_LIBDIR=$(arm_root)/usr/lib/aarch64-linux-gnu/pkgconfig \
	$(MAKE) --no-print-directory -j$$(nproc) BUILD=$(BUILD)/arm \
	CC='aarch64-linux-gnu-gcc --sysroot=$(arm_root)' AR=aarch64-linux-gnu-ar \
	CPPFLAGS='-isystem $(arm_root)/usr/include/aarch64-linux-gnu -isystem $(arm_root)/usr/include'

arm-program: $(arm_root)/ready
	@.scripts/need gcc-aarch64-linux-gnu libc6-dev-arm64-cross pkg-config qemu-user curl
	@+$(make_for_arm) all

test-arm: arm-program ## build for 64-bit ARM, and test the solver, input, job and a request in qemu
	@+$(make_for_arm) $(BUILD)/arm/tests/run
	for folder in solver input job; do \
		CK_RUN_CASE=tests/$$folder/ $(on_arm) $(BUILD)/arm/tests/run || exit; \
	done
	tests/platforms/ask.sh $(on_arm) $(BUILD)/arm/min-hp serve --port 0

test-cpus: ## solve on emulated x86 processors that lack a feature of the vector kernel
ifeq ($(shell uname -m) $(kernels),x86_64 avx2)
	@.scripts/need $(packages) qemu-user
	@$(MAKE) --no-print-directory $(BUILD)/min-hp
	tests/platforms/x86.sh $(BUILD)/min-hp
else
	@echo "test-cpus is skipped: it needs an x86-64 machine and a build with the vector kernel."
endif
