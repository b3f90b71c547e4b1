# Included by the Makefile. BENCH picks parts: make bench BENCH='pairs history'
# BASE names a revision of this repository, which is built and timed beside the present one.

.PHONY: bench

bench: $(BUILD)/git-whl
	scripts/install-deps bench static
	$(MAKE) static
ifdef BASE
	rm -rf $(BUILD)/base && mkdir $(BUILD)/base && git archive $(BASE) | tar -x -C $(BUILD)/base
	$(MAKE) -C $(BUILD)/base BUILD=build
endif
	$(if $(BASE),WHL_BASE=$(abspath $(BUILD))/base/build) \
		/usr/bin/python3 -uB scripts/bench/bench.py $(BUILD) $(BENCH)
