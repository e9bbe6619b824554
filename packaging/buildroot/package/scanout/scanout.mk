################################################################################
#
# scanout
#
################################################################################

# The source is the tree that this file is in.
SCANOUT_VERSION = local
SCANOUT_SITE = $(BR2_EXTERNAL_SCANOUT_PATH)/../..
SCANOUT_SITE_METHOD = local
SCANOUT_OVERRIDE_SRCDIR_RSYNC_EXCLUSIONS = --exclude '/build*'
SCANOUT_LICENSE = MIT
SCANOUT_LICENSE_FILES = LICENSE
SCANOUT_INSTALL_STAGING = YES
SCANOUT_DEPENDENCIES = host-pkgconf libdrm

SCANOUT_MAKE_OPTS = \
	$(TARGET_CONFIGURE_OPTS) \
	PREFIX=/usr \
	MAN_PAGES= \
	WITH_WINDOW=0 \
	WITH_SHARED=$(if $(BR2_STATIC_LIBS),0,1)

# The optional parts, and the packages that each needs.
SCANOUT_PARTS = PNG JPEG GIF WEBP LCMS QR JSON TOUCH TEXT FONTCONFIG TERMINAL SVG HEIF AVIF TIFF
SCANOUT_PNG_NEEDS = libpng
SCANOUT_JPEG_NEEDS = jpeg-turbo
SCANOUT_GIF_NEEDS = giflib
SCANOUT_WEBP_NEEDS = webp
SCANOUT_LCMS_NEEDS = lcms2
SCANOUT_QR_NEEDS = libqrencode
SCANOUT_JSON_NEEDS = json-c
SCANOUT_TOUCH_NEEDS = libevdev
SCANOUT_TEXT_NEEDS = freetype harfbuzz libfribidi libunibreak
SCANOUT_FONTCONFIG_NEEDS = fontconfig
SCANOUT_TERMINAL_NEEDS = libvterm
SCANOUT_SVG_NEEDS = fontconfig librsvg libseccomp libxml2
SCANOUT_HEIF_NEEDS = libheif libseccomp
SCANOUT_AVIF_NEEDS = libavif libseccomp
SCANOUT_TIFF_NEEDS = libseccomp tiff

SCANOUT_MAKE_OPTS += $(foreach part,$(SCANOUT_PARTS), \
	WITH_$(part)=$(if $(BR2_PACKAGE_SCANOUT_$(part)),1,0))
SCANOUT_DEPENDENCIES += $(foreach part,$(SCANOUT_PARTS), \
	$(if $(BR2_PACKAGE_SCANOUT_$(part)),$(SCANOUT_$(part)_NEEDS)))

ifeq ($(BR2_PACKAGE_SCANOUT_TEXT),y)
SCANOUT_FONT = $(call qstrip,$(BR2_PACKAGE_SCANOUT_FONT))
ifeq ($(SCANOUT_FONT),)
SCANOUT_FONT = $(DEJAVU_DIR)/ttf/DejaVuSans.ttf
SCANOUT_DEPENDENCIES += dejavu
SCANOUT_LICENSE += , Bitstream-Vera (built-in font)
endif
SCANOUT_MAKE_OPTS += FONT=$(SCANOUT_FONT)
endif

# Buildroot enables the units that are installed.
ifeq ($(BR2_INIT_SYSTEMD),y)
SCANOUT_MAKE_OPTS += WITH_SYSTEMD=1
SCANOUT_DEPENDENCIES += systemd
else
SCANOUT_MAKE_OPTS += WITH_SYSTEMD=0
endif

define SCANOUT_BUILD_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(SCANOUT_MAKE_OPTS) all
endef

define SCANOUT_INSTALL_STAGING_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(SCANOUT_MAKE_OPTS) DESTDIR=$(STAGING_DIR) install
endef

# The hooks for initramfs-tools and dracut are for a system that builds its own initramfs.
define SCANOUT_INSTALL_TARGET_CMDS
	$(TARGET_MAKE_ENV) $(MAKE) -C $(@D) $(SCANOUT_MAKE_OPTS) DESTDIR=$(TARGET_DIR) \
		INITRAMFSDIR=/.scanout-hooks DRACUTDIR=/.scanout-hooks install
	rm -rf $(TARGET_DIR)/.scanout-hooks
endef

define SCANOUT_INSTALL_INIT_SYSV
	ln -sf scanout $(TARGET_DIR)/etc/init.d/S01scanout
	ln -sf scanout-finish $(TARGET_DIR)/etc/init.d/S99scanout-finish
endef

$(eval $(generic-package))
