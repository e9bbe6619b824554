# SPDX-License-Identifier: MIT

PREFIX ?= /usr/local
# /etc and the initramfs generators know no prefix, so a system-wide install uses their own places.
SYSTEM_ROOT := $(if $(filter /usr /usr/local,$(PREFIX:/=)),,$(PREFIX))
BINDIR ?= $(PREFIX)/bin
UNITDIR ?= $(PREFIX)/lib/systemd/system
SYSCONFDIR ?= $(SYSTEM_ROOT)/etc
INITRAMFSDIR ?= $(if $(filter /usr,$(PREFIX:/=)),/usr/share,$(SYSCONFDIR))/initramfs-tools
DRACUTDIR ?= $(or $(SYSTEM_ROOT),/usr)/lib/dracut/modules.d

UNITS := $(notdir $(wildcard systemd/*.service))
# SOURCE:TARGET. The sources name their paths as they are under /usr.
INSTALLED_TEXTS := \
	$(foreach unit,$(UNITS),systemd/$(unit):$(UNITDIR)/$(unit) \
		systemd/sandbox.conf:$(UNITDIR)/$(unit).d/sandbox.conf) \
	systemd/console-agent.conf:$(UNITDIR)/systemd-ask-password-console.service.d/scanout.conf \
	systemd/splash-helper:$(PREFIX)/lib/scanout/splash-helper \
	systemd/themes/ring.scene:$(PREFIX)/share/scanout/ring.scene \
	systemd/initramfs-tools/hook:$(INITRAMFSDIR)/hooks/scanout \
	$(foreach stage,init-premount local-bottom panic, \
		systemd/initramfs-tools/script:$(INITRAMFSDIR)/scripts/$(stage)/scanout) \
	systemd/dracut/module-setup.sh:$(DRACUTDIR)/50scanout/module-setup.sh
RELOCATE := sed -e 's|/usr/bin/scanout|$(BINDIR)/scanout|g' \
	-e 's|/usr/lib/systemd/system|$(UNITDIR)|g' \
	-e 's,/usr/\(lib\|share\)/scanout,$(PREFIX)/\1/scanout,g'
INSTALLED_CONFIG = $(DESTDIR)$(SYSCONFDIR)/scanout/splash.conf

.PHONY: install uninstall

install: $(BUILD)/scanout ## the command and the boot splash, under PREFIX and DESTDIR
	$(Q)install -D -m 755 $< "$(DESTDIR)$(BINDIR)/scanout"
	$(Q)set -e; for pair in $(INSTALLED_TEXTS); do \
		source=$${pair%%:*} target="$(DESTDIR)$${pair#*:}"; \
		install -D -m "$$([ -x $$source ] && echo 755 || echo 644)" /dev/null "$$target"; \
		$(RELOCATE) $$source >"$$target"; \
	done
	$(Q)[ -e "$(INSTALLED_CONFIG)" ] || [ -L "$(INSTALLED_CONFIG)" ] || \
		install -D -m 644 systemd/splash.conf "$(INSTALLED_CONFIG)"

uninstall: ## remove them, but for a config file that has been changed
	$(Q)rm -f "$(DESTDIR)$(BINDIR)/scanout"
	$(Q)! cmp -s systemd/splash.conf "$(INSTALLED_CONFIG)" || rm "$(INSTALLED_CONFIG)"
	$(Q)for pair in $(INSTALLED_TEXTS) :$(SYSCONFDIR)/scanout/; do \
		target="$(DESTDIR)$${pair#*:}"; \
		[ -d "$$target" ] || rm -f "$$target"; \
		case $${target%/*} in *.service.d | *scanout) rmdir "$${target%/*}" 2>/dev/null || :;; esac; \
	done
