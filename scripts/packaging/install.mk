# Installing and packaging. Included by the Makefile.

BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
BASH_COMPLETION_DIR ?= $(PREFIX)/share/bash-completion/completions
ZSH_COMPLETION_DIR ?= $(PREFIX)/share/zsh/site-functions
DIST ?= dist
INSTALL ?= install
PYTHON ?= python3

.PHONY: install install-support uninstall wheel deb print-version

# $(call destination,PATH) is one word of the shell, whatever DESTDIR and PATH hold.
destination = '$(subst ','\'',$(DESTDIR)$(1))'

# $(call put,MODE,FILE,FOLDER,NAME). `install -d` would reset the mode of a folder that is there.
put = (umask 022 && mkdir -p $(call destination,$(3))) && \
	$(INSTALL) -m $(1) $(2) $(call destination,$(3)/$(4))

install: $(BUILD)/git-whl install-support
	$(call put,755,$<,$(BINDIR),git-whl)

install-support:
	$(call put,644,docs/git-whl.1,$(MANDIR)/man1,git-whl.1)
	$(call put,644,scripts/completion/git-whl.bash,$(BASH_COMPLETION_DIR),git-whl)
	$(call put,644,scripts/completion/git-whl.zsh,$(ZSH_COMPLETION_DIR),_git-whl)

uninstall:
	rm -f $(call destination,$(BINDIR)/git-whl) $(call destination,$(MANDIR)/man1/git-whl.1) \
		$(call destination,$(BASH_COMPLETION_DIR)/git-whl) \
		$(call destination,$(ZSH_COMPLETION_DIR)/_git-whl)

print-version:
	@echo $(VERSION)

wheel: static-notices
	+$(PYTHON) -B scripts/packaging/whl_backend.py $(DIST) $(ARCH) $(STATIC_BUILD)

deb:
	+scripts/packaging/build-deb $(DIST)
