# SPDX-License-Identifier: MIT
SUMMARY = "Boot splash, picture viewer and C library for DRM/KMS"
DESCRIPTION = "Puts pictures, shapes and text on a screen with no X, Wayland or GPU."
SECTION = "graphics"
LICENSE = "MIT${@bb.utils.contains('PACKAGECONFIG', 'text', ' AND Bitstream-Vera', '', d)}"
LIC_FILES_CHKSUM = "file://LICENSE;md5=469ce0287b5b61afb3f5ec94b9f4422b"

def scanout_version(d):
    import re

    header = d.expand("${SCANOUT_SOURCE}/include/scanout/base.h")
    bb.parse.mark_dependency(d, header)
    with open(header) as text:
        return re.search(r'SCANOUT_VERSION "(.*)"', text.read())[1]

PV = "${@scanout_version(d)}"

DEPENDS = "libdrm"

inherit externalsrc pkgconfig systemd update-rc.d

EXTERNALSRC = "${SCANOUT_SOURCE}"
EXTERNALSRC_SYMLINKS = ""

# gif, lcms, qr and text need meta-oe, and heif and avif meta-multimedia. text also needs a recipe
# for libunibreak, which none of those layers has, and terminal needs text and a libvterm.
PACKAGECONFIG ??= "png jpeg ${@bb.utils.filter('DISTRO_FEATURES', 'systemd', d)}"
PACKAGECONFIG[png] = "WITH_PNG=1,WITH_PNG=0,libpng"
PACKAGECONFIG[jpeg] = "WITH_JPEG=1,WITH_JPEG=0,libjpeg-turbo"
PACKAGECONFIG[gif] = "WITH_GIF=1,WITH_GIF=0,giflib"
PACKAGECONFIG[webp] = "WITH_WEBP=1,WITH_WEBP=0,libwebp"
PACKAGECONFIG[lcms] = "WITH_LCMS=1,WITH_LCMS=0,lcms"
PACKAGECONFIG[json] = "WITH_JSON=1,WITH_JSON=0,json-c"
PACKAGECONFIG[qr] = "WITH_QR=1,WITH_QR=0,qrencode"
PACKAGECONFIG[touch] = "WITH_TOUCH=1,WITH_TOUCH=0,libevdev"
PACKAGECONFIG[text] = "WITH_TEXT=1 FONT=${SCANOUT_FONT},WITH_TEXT=0,freetype harfbuzz fribidi libunibreak ttf-dejavu"
PACKAGECONFIG[fontconfig] = "WITH_FONTCONFIG=1,WITH_FONTCONFIG=0,fontconfig"
PACKAGECONFIG[terminal] = "WITH_TERMINAL=1,WITH_TERMINAL=0,libvterm"
PACKAGECONFIG[systemd] = "WITH_SYSTEMD=1,WITH_SYSTEMD=0,systemd"
PACKAGECONFIG[svg] = "WITH_SVG=1,WITH_SVG=0,librsvg libxml2 fontconfig libseccomp"
PACKAGECONFIG[heif] = "WITH_HEIF=1,WITH_HEIF=0,libheif libseccomp"
PACKAGECONFIG[avif] = "WITH_AVIF=1,WITH_AVIF=0,libavif libseccomp"
PACKAGECONFIG[tiff] = "WITH_TIFF=1,WITH_TIFF=0,tiff libseccomp"

SCANOUT_FONT ?= "${STAGING_DATADIR}/fonts/truetype/DejaVuSans.ttf"

EXTRA_OEMAKE = "-C ${S} BUILD=${B} MAN_PAGES= WITH_WINDOW=0 ${PACKAGECONFIG_CONFARGS} \
    PREFIX=${prefix} BINDIR=${bindir} LIBDIR=${libdir} INCLUDEDIR=${includedir} \
    CONVERTERDIR=${libexecdir}/scanout SYSCONFDIR=${sysconfdir} INITDIR=${INIT_D_DIR} \
    UNITDIR=${systemd_system_unitdir} INITRAMFSDIR=/.scanout-hooks DRACUTDIR=/.scanout-hooks"

do_configure[noexec] = "1"

do_compile() {
    oe_runmake all
}

# The hooks for initramfs-tools and dracut are for a system that builds its own initramfs.
do_install() {
    oe_runmake install DESTDIR=${D}
    rm -rf ${D}/.scanout-hooks
}

# update-rc.d takes one script from each package.
PACKAGES =+ "${PN}-finish"
FILES:${PN}-finish = "${INIT_D_DIR}/scanout-finish"
FILES:${PN} += "${systemd_system_unitdir} ${nonarch_libdir}/scanout ${datadir}/bash-completion"
CONFFILES:${PN} = "${sysconfdir}/scanout/splash.conf"
RDEPENDS:${PN} += "${@bb.utils.contains('PACKAGECONFIG', 'systemd', '', '${PN}-finish', d)}"

SYSTEMD_PACKAGES = "${@bb.utils.contains('PACKAGECONFIG', 'systemd', '${PN}', '', d)}"
SYSTEMD_SERVICE:${PN} = "scanout-splash.service"

INHIBIT_UPDATERCD_BBCLASS = "${@bb.utils.contains('PACKAGECONFIG', 'systemd', '1', '', d)}"
INITSCRIPT_PACKAGES = "${PN} ${PN}-finish"
INITSCRIPT_NAME:${PN} = "scanout"
# The script needs /proc, /sys, /dev and /run, and mountall.sh is number 3.
INITSCRIPT_PARAMS:${PN} = "start 04 S ."
INITSCRIPT_NAME:${PN}-finish = "scanout-finish"
INITSCRIPT_PARAMS:${PN}-finish = "start 99 2 3 4 5 . stop 01 0 6 ."
