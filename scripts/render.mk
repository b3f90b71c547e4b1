# The compiler's dependency files do not know what the assembler embeds.
$(BUILD)/obj/src/render/html/assets.o: src/render/html/report.css src/render/html/report.js
