# make            build build/git-whl          make test       unit, git and Python tests
# make install    PREFIX and DESTDIR apply     make test-real  oracles on real wheels (downloads)
# make lint       formatters and linters       make fuzz       every fuzz target, FUZZ_SECONDS each
# make bench      time us beside the peers     make static     build/static/git-whl, one file
# make wheel      that file, for pip           make test-static  it, its wheel and aarch64
#
# BUILD=dir keeps a variant apart; SANITIZE=address,undefined, WERROR=1 and LIBDEFLATE=0 make one.

VERSION := 0.1.0

BUILD ?= build
PREFIX ?= /usr/local
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

SYSTEM := $(if $(filter Darwin,$(shell uname -s)),darwin,linux)
ifeq ($(SYSTEM),darwin)
# Homebrew keeps the libraries that macOS also has out of pkg-config's sight.
PKG_CONFIG := env PKG_CONFIG_PATH="$(PKG_CONFIG_PATH):$(shell brew --prefix zlib 2>/dev/null)/lib/pkgconfig" $(PKG_CONFIG)
endif

PACKAGES := libgit2 libzip zlib liblzma nettle libutf8proc
LIBDEFLATE ?= $(shell $(PKG_CONFIG) --exists libdeflate 2>/dev/null && echo 1 || echo 0)
ifeq ($(LIBDEFLATE),1)
PACKAGES += libdeflate
FEATURES += -DHAVE_LIBDEFLATE
endif

ifneq ($(filter-out clean uninstall static static-notices wheel install-support,$(or $(MAKECMDGOALS),all)),)
ifeq ($(shell command -v $(firstword $(PKG_CONFIG))),)
$(error $(PKG_CONFIG) is missing; on Debian or Ubuntu, scripts/install-deps installs it)
endif
PACKAGE_LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES) 2>/dev/null)
ifeq ($(PACKAGE_LIBS),)
MISSING := $(strip $(foreach p,$(PACKAGES),$(shell $(PKG_CONFIG) --exists $(p) || echo $(p))))
$(error development files are missing for: $(MISSING); on Debian or Ubuntu, scripts/install-deps installs them)
endif
PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
endif

WARNINGS := -Wall -Wextra -Wno-missing-field-initializers -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
	-Wwrite-strings -Wundef -Wpointer-arith $(if $(WERROR),-Werror)
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
ALL_CPPFLAGS := -std=gnu11 -Isrc -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DWHL_VERSION='"$(VERSION)"' \
	$(FEATURES) $(PACKAGE_CFLAGS) $(CPPFLAGS)
ALL_CFLAGS := -pthread -fstack-protector-strong $(WARNINGS) $(SANITIZER_FLAGS) $(CFLAGS)
ALL_LDLIBS := $(PACKAGE_LIBS) -lbz2 $(LDLIBS)
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(ALL_LDLIBS)

SOURCES := $(sort $(filter-out src/os/%,$(wildcard src/*/*.c src/*/*/*.c)) src/os/$(SYSTEM).c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o)

.PHONY: all objects clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/git-whl $(BUILD)/includes-checked

objects: $(OBJECTS)

$(BUILD)/git-whl: $(OBJECTS)
	$(LINK)

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/includes-checked: $(OBJECTS) scripts/check-includes
	scripts/check-includes $(CC) $(ALL_CPPFLAGS)
	@touch $@

# Rewritten only when the flags change, so that a change of flags rebuilds everything.
FLAGS := $(subst ',,$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) $(LDFLAGS) $(ALL_LDLIBS))
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(FLAGS)' | cmp -s - $@ || echo '$(FLAGS)' >$@

clean:
	rm -rf $(BUILD)

include $(wildcard tests/*.mk scripts/*.mk scripts/*/*.mk)
-include $(wildcard $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
