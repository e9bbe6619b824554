# SPDX-License-Identifier: MIT

PREFIX ?= /usr/local
# /etc and the initramfs generators know no prefix, so a system-wide install uses their own places.
SYSTEM_ROOT := $(if $(filter /usr /usr/local,$(PREFIX:/=)),,$(PREFIX))
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
CONVERTERDIR ?= $(PREFIX)/libexec/scanout
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
UNITDIR ?= $(PREFIX)/lib/systemd/system
SYSCONFDIR ?= $(SYSTEM_ROOT)/etc
INITDIR ?= $(SYSCONFDIR)/init.d
INITRAMFSDIR ?= $(if $(filter /usr,$(PREFIX:/=)),/usr/share,$(SYSCONFDIR))/initramfs-tools
DRACUTDIR ?= $(or $(SYSTEM_ROOT),/usr)/lib/dracut/modules.d

# Each manual page is made from a header, or from these pages of docs/. MAN_PAGES= installs none.
HEADERS := $(wildcard include/scanout/*.h)
HEADER_PAGES := $(filter-out scanout-scanout.3,$(HEADERS:include/scanout/%.h=scanout-%.3))
MAN_PAGES ?= scanout.1 libscanout.3 scanout-scene.5 scanout-splash.conf.5 scanout-splash.7 \
	$(HEADER_PAGES)
$(foreach page,$(HEADER_PAGES),$(eval $(BUILD)/man/$(page): $(page:scanout-%.3=include/scanout/%.h)))
$(BUILD)/man/scanout.1: $(patsubst %,docs/%.md,command viewer pictures control data terminal window)
$(BUILD)/man/libscanout.3: docs/library.md
$(BUILD)/man/scanout-scene.5: $(patsubst %,docs/%.md,scenes shapes text motion)
$(BUILD)/man/scanout-splash.conf.5: docs/splash-conf.md
$(BUILD)/man/scanout-splash.7: docs/splash.md docs/kiosk.md docs/plymouth.md

$(MAN_PAGES:%=$(BUILD)/man/%): packaging/make-man $(wildcard packaging/man/*)
	$(call step,MAN)
	$(Q)packaging/make-man $(@F) $(VERSION) $(filter docs/% include/%,$^) >$@

# PAGE:LINK, so that each function has a page of its own name.
MAN_LINKS = $(if $(MAN_PAGES),$(shell grep -oP '^(SCANOUT_API .*?)?\b\Kscanout_\w+(?=\x28)' $(HEADERS) | \
	sed 's|.*/\(.*\).h:\(.*\)|scanout-\1.3:$(MANDIR)/man3/\2.3|'))

PRIVATE_LIBS := $(strip $(PLAIN_LIBS) -lm -pthread)

$(BUILD)/scanout.pc: FORCE
	@mkdir -p $(@D)
	$(Q)printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' '' 'Name: scanout' \
		"Description: Draws straight into a Linux display's scanout memory" \
		'Version: $(VERSION)' 'Requires.private: $(PACKAGES)' 'Cflags: -I$${includedir}' \
		'Libs: -L$${libdir} -lscanout' 'Libs.private: $(PRIVATE_LIBS)' >$@

CMAKE_FILES := $(BUILD)/scanout-config.cmake $(BUILD)/scanout-config-version.cmake
LIBDIR_TO_INCLUDEDIR = $(shell realpath -ms --relative-to='$(LIBDIR)' '$(INCLUDEDIR)')

$(CMAKE_FILES): $(BUILD)/%: packaging/cmake/%.in FORCE
	@mkdir -p $(@D)
	$(Q)rm -f $@
	$(Q)sed $(foreach name,VERSION SONAME PACKAGES PRIVATE_LIBS LIBDIR INCLUDEDIR LIBDIR_TO_INCLUDEDIR, \
		-e 's|@$(name)@|$(strip $($(name)))|g') $< >$@

# What is installed is linked again, to look for the converters and the window where they will be.
RELINKED := $(BUILD)/installed
$(RELINKED)/folder: FORCE
	@mkdir -p $(@D)
	@test '$(CONVERTERDIR)' = "$$(cat $@ 2>/dev/null)" || echo '$(CONVERTERDIR)' >$@

$(RELINKED)/obj/programs.o: base/programs.c $(RELINKED)/folder $(BUILD)/flags
	$(call step,CC)
	$(Q)$(COMPILE) -DCONVERTER_FOLDER='"$(CONVERTERDIR)"' -DWINDOW_FOLDER='"$(CONVERTERDIR)"' -c -o $@ $<

$(eval $(call link_rules,$(RELINKED), \
	$(filter-out %/base/programs.o,$(LIBRARY_OBJECTS)) $(RELINKED)/obj/programs.o))

# SOURCE:TARGET pairs, copied as they are.
INSTALLED_FILES := \
	$(RELINKED)/scanout:$(BINDIR)/scanout \
	$(RELINKED)/libscanout.a:$(LIBDIR)/libscanout.a \
	$(call if_shared,$(RELINKED)/$(SONAME):$(LIBDIR)/$(SONAME)) \
	$(foreach file,$(CONVERTERS) $(WINDOW_PROGRAM),$(file):$(CONVERTERDIR)/$(notdir $(file))) \
	$(BUILD)/scanout.pc:$(LIBDIR)/pkgconfig/scanout.pc \
	$(foreach file,$(CMAKE_FILES),$(file):$(LIBDIR)/cmake/scanout/$(notdir $(file))) \
	$(foreach file,$(HEADERS),$(file):$(file:include/%=$(INCLUDEDIR)/%)) \
	$(foreach page,$(MAN_PAGES), \
		$(BUILD)/man/$(page):$(MANDIR)/man$(subst .,,$(suffix $(page)))/$(page)) \
	$(foreach file,$(wildcard systemd/themes/*.* systemd/themes/*/*.png), \
		$(file):$(file:systemd/themes/%=$(PREFIX)/share/scanout/%)) \
	packaging/completion.bash:$(PREFIX)/share/bash-completion/completions/scanout
INSTALLED_LINKS = $(call if_shared,$(SONAME):$(LIBDIR)/libscanout.so) $(MAN_LINKS)
# SOURCE:TARGET pairs whose paths under /usr are rewritten by RELOCATE.
INSTALLED_TEXTS := \
	$(foreach unit,$(notdir $(wildcard systemd/*.service)),systemd/$(unit):$(UNITDIR)/$(unit) \
		systemd/sandbox.conf:$(UNITDIR)/$(unit).d/sandbox.conf) \
	$(foreach unit,splash initrd shutdown@, \
		systemd/screen.conf:$(UNITDIR)/scanout-$(unit).service.d/screen.conf) \
	systemd/signage/scanout-show@.service:$(UNITDIR)/scanout-show@.service \
	systemd/firstboot.conf:$(UNITDIR)/systemd-firstboot.service.d/scanout.conf \
	systemd/firstboot.conf:$(UNITDIR)/systemd-homed-firstboot.service.d/scanout.conf \
	systemd/soft-reboot.conf:$(UNITDIR)/systemd-soft-reboot.service.d/scanout.conf \
	systemd/console-agent.conf:$(UNITDIR)/systemd-ask-password-console.service.d/scanout.conf \
	systemd/splash-helper:$(PREFIX)/lib/scanout/splash-helper \
	systemd/initramfs-tools/hook:$(INITRAMFSDIR)/hooks/scanout \
	$(foreach stage,init-top init-premount local-bottom panic, \
		systemd/initramfs-tools/script:$(INITRAMFSDIR)/scripts/$(stage)/scanout) \
	systemd/dracut/module-setup.sh:$(DRACUTDIR)/50scanout/module-setup.sh
# These would clash with Plymouth's own, so they are installed apart.
PLYMOUTH_TEXTS := \
	$(foreach unit,$(notdir $(wildcard systemd/plymouth/*.service)), \
		systemd/plymouth/$(unit):$(UNITDIR)/$(unit) \
		systemd/sandbox.conf:$(UNITDIR)/$(unit).d/sandbox.conf) \
	$(foreach type,path service, \
		systemd/plymouth/console-agent.conf:$(UNITDIR)/systemd-ask-password-console.$(type).d/scanout-plymouth.conf) \
	systemd/plymouth/plymouth:$(BINDIR)/plymouth \
	systemd/plymouth/on-request.conf:$(PREFIX)/lib/scanout/on-request.conf \
	systemd/plymouth/generator:$(UNITDIR)-generators/scanout-plymouth
PLYMOUTH_WANTS := sysinit.target.wants/plymouth-start.service \
	multi-user.target.wants/plymouth-quit.service multi-user.target.wants/plymouth-quit-wait.service
ifeq ($(filter SYSTEMD,$(ENABLED)),)
# dracut's module does its work through the units.
without_systemd = $(foreach pair,$(1),$(if $(findstring :$(UNITDIR),$(pair)),,$(pair)))
INSTALLED_TEXTS := $(filter-out systemd/dracut/%,$(call without_systemd,$(INSTALLED_TEXTS)))
INSTALLED_TEXTS += $(foreach name,scanout scanout-finish,packaging/init/$(name):$(INITDIR)/$(name))
PLYMOUTH_TEXTS := $(call without_systemd,$(PLYMOUTH_TEXTS))
PLYMOUTH_WANTS :=
endif
RELOCATE := sed -e 's|/usr/bin/scanout|$(BINDIR)/scanout|g' \
	-e 's|/usr/lib/systemd/system|$(UNITDIR)|g' -e 's|/etc/init\.d|$(INITDIR)|g' \
	-e 's,/usr/\(lib\|share\)/scanout,$(PREFIX)/\1/scanout,g'
INSTALLED_CONFIG = $(DESTDIR)$(SYSCONFDIR)/scanout/splash.conf
# Only the real system has a cache of its libraries.
LDCONFIG ?= $(if $(DESTDIR)$(SYSTEM_ROOT),:,-ldconfig)

# $(call install_each,PAIRS,FILTER)
install_each = set -e; for pair in $(1); do \
		source=$${pair%%:*} target="$(DESTDIR)$${pair\#*:}"; \
		install -D -m "$$([ -x $$source ] && echo 755 || echo 644)" /dev/null "$$target"; \
		$(2) $$source >"$$target"; \
	done

.PHONY: man install install-plymouth uninstall deb dist

man: $(MAN_PAGES:%=$(BUILD)/man/%) ## the manual pages, from docs/

install: $(RELINKED)/scanout $(RELINKED)/libscanout.a $(call if_shared,$(RELINKED)/$(SONAME))
install: all man $(BUILD)/scanout.pc $(CMAKE_FILES) ## everything, under PREFIX and DESTDIR
	$(Q)$(call install_each,$(INSTALLED_FILES),cat)
	$(Q)$(call install_each,$(INSTALLED_TEXTS),$(RELOCATE))
	$(Q)set -e; for pair in $(INSTALLED_LINKS); do ln -sf $${pair%%:*} "$(DESTDIR)$${pair#*:}"; done
	$(Q)[ -e "$(INSTALLED_CONFIG)" ] || [ -L "$(INSTALLED_CONFIG)" ] || \
		install -D -m 644 systemd/splash.conf "$(INSTALLED_CONFIG)"
	$(Q)$(LDCONFIG)

install-plymouth: ## after that, and with Plymouth removed: take its place
	$(if $(wildcard $(DESTDIR)/usr/sbin/plymouthd),$(error Plymouth is installed. Remove it first))
	$(Q)$(call install_each,$(PLYMOUTH_TEXTS),$(RELOCATE))
	$(Q)set -e; for link in $(PLYMOUTH_WANTS); do mkdir -p "$(DESTDIR)$(UNITDIR)/$${link%/*}"; \
		ln -sf "../$${link#*/}" "$(DESTDIR)$(UNITDIR)/$$link"; done

# Plymouth's file names are removed only if install-plymouth made them.
OUR_PLYMOUTH = $(if $(wildcard $(DESTDIR)$(PREFIX)/lib/scanout/on-request.conf), \
	$(PLYMOUTH_TEXTS) $(PLYMOUTH_WANTS:%=:$(UNITDIR)/%))

uninstall: ## remove it, but for a config file that has been changed
	$(Q)! cmp -s systemd/splash.conf "$(INSTALLED_CONFIG)" || rm "$(INSTALLED_CONFIG)"
	$(Q)for pair in $(OUR_PLYMOUTH) $(INSTALLED_FILES) $(INSTALLED_TEXTS) $(INSTALLED_LINKS) \
			:$(SYSCONFDIR)/scanout/; do \
		target="$(DESTDIR)$${pair#*:}"; \
		[ -d "$$target" ] || rm -f "$$target"; \
		case $${target%/*} in *.service.d | *.path.d | *scanout) rmdir "$${target%/*}" 2>/dev/null || :;; \
		*/throbber) rmdir "$${target%/*}" "$${target%/*/*}" 2>/dev/null || :;; esac; \
	done
	$(Q)$(LDCONFIG)

deb: $(BUILD)/deb/made ## Debian packages, in build/deb

SHIPPED := Makefile LICENSE README.md CHANGELOG.md $(ROOMS) cli docs examples include packaging systemd

dist: $(BUILD)/scanout-$(VERSION).tar.gz ## a tarball of the source, as it was last committed

$(BUILD)/scanout-$(VERSION).tar.gz: FORCE
	$(call step,TAR)
	$(Q)git archive --prefix=scanout-$(VERSION)/ -o $@ HEAD

# Whoever builds a package answers for it. These are the variables of Debian's own tools.
DEBFULLNAME ?= $(shell git config user.name || git log -1 --format=%an 2>/dev/null)
DEBEMAIL ?= $(shell git config user.email || git log -1 --format=%ae 2>/dev/null)

# From a copy, since dpkg-buildpackage wants debian/ at the top and writes beside it.
$(BUILD)/deb/made: $(shell find $(SHIPPED) -type f) | $(AFTER_SETUP)
	$(if $(DEBEMAIL),,$(error The packages need a maintainer. Set DEBFULLNAME and DEBEMAIL))
	$(Q)rm -rf $(@D)
	$(call step,DEB)
	$(Q)mkdir $(@D)/source && cp -R $(SHIPPED) packaging/debian $(@D)/source
	$(Q)cat /usr/share/doc/fonts-dejavu-core/copyright >>$(@D)/source/debian/copyright
	$(Q){ head -n 1 packaging/debian/control; echo "Maintainer: $(or $(DEBFULLNAME),scanout) <$(DEBEMAIL)>"; \
		tail -n +2 packaging/debian/control; } >$(@D)/source/debian/control
	$(Q)printf 'scanout (%s) unstable; urgency=medium\n\n  * Built from source.\n\n -- %s  %s\n' \
		$(VERSION) "$$(sed -n 's/^Maintainer: //p' $(@D)/source/debian/control)" \
		"$$(date -R)" >$(@D)/source/debian/changelog
	$(Q)cd $(@D)/source && env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u CC -u CFLAGS \
		dpkg-buildpackage --build=binary --no-sign >../log 2>&1 || { tail -n 40 ../log; exit 1; }
	$(Q)touch $@
