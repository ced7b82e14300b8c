# Targets: install, uninstall, dist and deb. See docs/install.md.
PREFIX ?= /usr/local
PACKAGE := pmu-advise
PROGRAM = $(BUILD)/advise
INSTALL_ROOT = $(DESTDIR)$(PREFIX)
DOC_FOLDER := share/doc/$(PACKAGE)
DOCS := $(wildcard README.md LICENSE docs/*.* docs/*/*.* models/README.md)
MAN_PAGE := share/man/man1/advise.1
BASH_COMPLETION := share/bash-completion/completions/advise
ZSH_FOLDER ?= share/zsh/site-functions
# What the program prints about itself, at its place under the prefix.
GENERATED := $(MAN_PAGE) $(BASH_COMPLETION) $(ZSH_FOLDER)/_advise
COPIED := include/advise/kernel.h $(GENERATED)

.PHONY: install uninstall dist deb
all: $(addprefix $(BUILD)/,$(COPIED))

$(BUILD)/include/advise/kernel.h: kernels/kernel.h
	@install -D -m 644 $< $@

$(BUILD)/$(MAN_PAGE): PRINT = manual
$(BUILD)/$(BASH_COMPLETION): PRINT = completion bash
$(BUILD)/$(ZSH_FOLDER)/_advise: PRINT = completion zsh
$(addprefix $(BUILD)/,$(GENERATED)): $(BUILD)/advise
	@mkdir -p $(@D)
	@$< $(PRINT) >$@

install: all
	install -D -m 755 $(INSTALL_FLAGS) $(PROGRAM) "$(INSTALL_ROOT)/bin/advise"
	@for file in $(COPIED); do install -D -m 644 $(BUILD)/$$file "$(INSTALL_ROOT)/$$file" || exit; done
	@for file in $(DOCS); do install -D -m 644 $$file "$(INSTALL_ROOT)/$(DOC_FOLDER)/$$file" || exit; done

uninstall:
	rm -f $(foreach file,bin/advise $(COPIED),"$(INSTALL_ROOT)/$(file)")
	rm -rf "$(INSTALL_ROOT)/$(DOC_FOLDER)"
	@[ ! -d "$(INSTALL_ROOT)/include/advise" ] || rmdir --ignore-fail-on-non-empty "$(INSTALL_ROOT)/include/advise"

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=$(PACKAGE)-$(VERSION)/ -o $(BUILD)/$(PACKAGE)-$(VERSION).tar.gz HEAD

# dpkg-shlibdeps wants to run beside debian/control, with the program in debian/PACKAGE.
DEB_WORK := $(BUILD)/deb
DEB_ROOT := $(DEB_WORK)/debian/$(PACKAGE)
DEB_MAINTAINER ?= The pmu-advise developers <pmu-advise@example.invalid>
deb: all
	@rm -rf $(DEB_WORK)
	@install -d -m 755 $(DEB_ROOT) $(DEB_ROOT)/DEBIAN
	+@$(MAKE) install DESTDIR=$(DEB_ROOT) PREFIX=/usr INSTALL_FLAGS=-s ZSH_FOLDER=share/zsh/vendor-completions
	@gzip -9n $(DEB_ROOT)/usr/$(MAN_PAGE)
	@install -m 644 LICENSE $(DEB_ROOT)/usr/$(DOC_FOLDER)/copyright
	@printf 'Source: %s\n\nPackage: %s\nArchitecture: any\n' $(PACKAGE) $(PACKAGE) >$(DEB_WORK)/debian/control
	@cd $(DEB_WORK) && dpkg-shlibdeps debian/$(PACKAGE)/usr/bin/advise
	@printf '%s\n' 'Package: $(PACKAGE)' 'Version: $(VERSION)' \
		"Architecture: $$(dpkg --print-architecture)" 'Maintainer: $(DEB_MAINTAINER)' \
		"Installed-Size: $$(du -sk $(DEB_ROOT)/usr | cut -f1)" \
		"Depends: $$(sed -n 's/^shlibs:Depends=//p' $(DEB_WORK)/debian/substvars)" \
		'Section: devel' 'Priority: optional' \
		'Description: performance advice learned from counters' \
		' Runs a program once, then names its performance faults, the lines to edit' \
		' and the gain to expect. It needs no hardware counters and no privilege.' \
		>$(DEB_ROOT)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB_ROOT) $(BUILD)
