# Test programs and the targets that run them. Included by the Makefile.

LIBRARY := $(filter-out %/cli/main.o,$(OBJECTS))
UNIT_TESTS := $(patsubst tests/%.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
TEST_TOOLS := $(patsubst tests/%.c,$(BUILD)/%,$(wildcard tests/tools/*.c))
FUZZ_TARGETS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_REPLAYS := $(FUZZ_TARGETS:%=$(BUILD)/replay/%)
FUZZ_SECONDS ?= 600

.PHONY: test test-programs test-real test-static fuzz fuzzers lint

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -lcmocka

$(BUILD)/tools/%: $(BUILD)/obj/tests/tools/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

COUNTED := content_read content_read_bytes member_stream python_tokenizer_start
$(BUILD)/tools/count_reads: $(filter %/cli/main.o,$(OBJECTS))
$(BUILD)/tools/count_reads: private LINK += $(COUNTED:%=-Wl,--wrap=%)

$(BUILD)/replay/%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(BUILD)/obj/tests/fuzz/replay.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer

test-programs: all $(UNIT_TESTS) $(TEST_TOOLS) $(FUZZ_REPLAYS)

test: test-programs
	WHL_BUILD=$(BUILD) tests/run unit git python

test-real: test-programs
	WHL_BUILD=$(BUILD) tests/run real

test-static: all
	$(MAKE) wheel DIST=$(BUILD)/dist
	$(MAKE) static ARCH=aarch64
	WHL_BUILD=$(BUILD) tests/run static

fuzzers: $(FUZZ_TARGETS:%=$(BUILD)/fuzzers/%)

fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g' SANITIZE=fuzzer-no-link,address,undefined fuzzers
	tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# FILES narrows it: make lint FILES='src/base/buf.c tests/run'
lint:
	scripts/lint $(FILES) -- $(ALL_CPPFLAGS)
