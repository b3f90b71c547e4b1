# The compiler's dependency files do not know what the assembler embeds.
$(BUILD)/obj/src/render/html/assets.o: src/render/html/report.css src/render/html/report.js

# Link-time optimisation loses track of the symbols that the assembler defines.
$(BUILD)/obj/src/render/html/assets.o: private ALL_CFLAGS += -fno-lto
