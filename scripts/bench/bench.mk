# Included by the Makefile. BENCH picks parts: make bench BENCH='pairs history'

.PHONY: bench

bench: $(BUILD)/git-whl
	scripts/install-deps bench
	/usr/bin/python3 -uB scripts/bench/bench.py $(BUILD) $(BENCH)
