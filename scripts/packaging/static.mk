# `make static`: one file that needs no library. ARCH=aarch64 builds it for that machine.

HOST_ARCH := $(shell uname -m)
ARCH ?= $(HOST_ARCH)
TRIPLET = $(ARCH)-linux-gnu
STATIC_BUILD = $(BUILD)/static$(if $(filter-out $(HOST_ARCH),$(ARCH)),-$(ARCH))

# STATIC_PREFIX names libraries of your own, in place of the pinned ones.
FIND_PREFIX = prefix=$(or $(STATIC_PREFIX),$$(scripts/packaging/static-libraries $(TRIPLET)))

.PHONY: static static-notices

static:
	+$(FIND_PREFIX) && PKG_CONFIG_LIBDIR="$$prefix/lib/pkgconfig:/usr/lib/$(TRIPLET)/pkgconfig" \
		$(MAKE) BUILD=$(STATIC_BUILD) CC=$(TRIPLET)-gcc PKG_CONFIG='pkg-config --static' SANITIZE= \
		CPPFLAGS=-DWHL_STATIC CFLAGS='-O2 -flto=auto' \
		LDFLAGS='-static -s -Wl,--gc-sections,--wrap=xdl_hash_record,--wrap=mktime' $(STATIC_BUILD)/git-whl

static-notices: static
	$(FIND_PREFIX) && scripts/packaging/static-notices "$$prefix" $(STATIC_BUILD)/licenses
