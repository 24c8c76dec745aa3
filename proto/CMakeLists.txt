scoot_folder(scoot_base base USES m)

# Clocks, files, sockets and the log. The engine does not link this.
find_package(Threads REQUIRED)
scoot_folder(scoot_os os USES scoot_base Threads::Threads)

scoot_folder(scoot_stream stream USES scoot_base)

scoot_require(lcms2 libexif libjpeg libpng)
scoot_folder(scoot_image image USES scoot_base PkgConfig::lcms2 PkgConfig::libexif PkgConfig::libjpeg PkgConfig::libpng)

if(SCOOT_SERVER)
    scoot_require(libzstd)
    scoot_folder(scoot_record record USES scoot_stream PkgConfig::libzstd)
endif()
if(SCOOT_SERVER OR SCOOT_SENSE)
    scoot_require(jansson liblo libxml-2.0)
    scoot_folder(scoot_wire wire USES scoot_base PkgConfig::jansson PkgConfig::liblo PkgConfig::libxml-2.0)
endif()
