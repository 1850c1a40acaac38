pkg_check_modules(image_codecs REQUIRED IMPORTED_TARGET lcms2 libdeflate libjpeg libtiff-4>=4.5 OpenColorIO OpenEXR spng)
# Public so that the tests can make files with the libraries themselves.
gloam_library(io PUBLIC gloam_color PkgConfig::image_codecs)
